import type { Comment } from "../store/records.js";
import { colors, oneLine } from "../terminal/output.js";

/** Where on its pull a comment stands. */
export function describePlace({ kind, path, line }: Pick<Comment, "kind" | "path" | "line">): string {
  return oneLine(path ? path + (line ? `:${line}` : "") : kind);
}

export function byline({ author, createdAt }: Pick<Comment, "author" | "createdAt">): string {
  return oneLine(`${author ?? "a deleted account"}, ${createdAt.slice(0, 10)}`);
}

export function pullHeading({ repo, pull, title }: { repo: string; pull: number; title: string | null }): string {
  return `${colors.bold(oneLine(`${repo}#${pull}`))} ${oneLine(title ?? "")}`.trimEnd();
}
