import { distinctBy, groupBy, tally } from "../../collections.js";
import { commentKey } from "../../skill/count-evidence.js";
import type { Rule } from "../../skill/skill-schema.js";
import { CONCERNS } from "../../vocabulary.js";

/** A folder that holds more of the comments than this is shown as its subfolders. */
const MAX_SHARE = 0.25;
/** How many shades the style sheet has. */
const LEVELS = 5;
/** Deeper folders count as part of the one at this depth. */
const MAX_DEPTH = 12;

/** `a/` and `a/b/` for `a/b/c.py`. */
export function foldersOf(path: string): string[] {
  const names = path.split("/").slice(0, -1).slice(0, MAX_DEPTH);
  return names.map((_, index) => `${names.slice(0, index + 1).join("/")}/`);
}

/** Names each path's folder: deep where the feedback is dense, shallow elsewhere. A `*` is a folder's own files. */
export function folderNamer(paths: string[]): (path: string) => string {
  const counts = new Map(tally(paths.flatMap(foldersOf)));
  return (path) => {
    const folders = foldersOf(path);
    const shallowest = folders.find((folder) => (counts.get(folder) ?? 0) <= MAX_SHARE * paths.length);
    return shallowest ?? `${folders.at(-1) ?? "/"}*`;
  };
}

/** The inline comments behind the rules, by folder. Each counts once, under the concern of the first rule that cites it. */
export function mapFolders(rules: Rule[]) {
  const cited = rules.flatMap(({ concern, evidence }) =>
    evidence.flatMap(({ path, ...comment }) => (path ? { key: commentKey(comment), concern, path } : [])),
  );
  const comments = distinctBy(cited, ({ key }) => key);
  const folderOf = folderNamer(comments.map(({ path }) => path));
  const concerns = CONCERNS.filter((concern) => comments.some((comment) => comment.concern === concern));
  const rows = [...groupBy(comments, ({ path }) => folderOf(path))]
    .map(([folder, here]) => ({
      folder,
      total: here.length,
      counts: concerns.map((concern) => here.filter((comment) => comment.concern === concern).length),
    }))
    .sort((a, b) => b.total - a.total || (a.folder < b.folder ? -1 : 1));
  const peak = rows.reduce((most, { counts }) => Math.max(most, ...counts), 1);
  return {
    concerns,
    comments: comments.length,
    unshown: 0,
    rows: rows.map(({ counts, ...row }) => ({
      ...row,
      parts: row.folder.split(/(?<=\/)/),
      cells: counts.map((count) => ({ count, level: Math.ceil((count / peak) * LEVELS) })),
    })),
  };
}
