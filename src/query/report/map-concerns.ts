import type { Rule } from "../../skill/skill-schema.js";
import { CONCERNS } from "../../vocabulary.js";

const MAX_FOLDERS = 12;
/** A folder that holds more of the comments than this is shown as its subfolders. */
const MAX_SHARE = 0.25;
/** How many shades the style sheet has. */
const LEVELS = 5;

/** Names each path's folder: deep where the feedback is dense, shallow elsewhere. A `*` is a folder's own files. */
export function folderNamer(paths: string[]): (path: string) => string {
  const ancestors = (path: string) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));
  const counts = new Map<string, number>();
  for (const folder of paths.flatMap(ancestors)) counts.set(folder, (counts.get(folder) ?? 0) + 1);
  return (path) => {
    const folders = ancestors(path);
    const shallowest = folders.find((folder) => (counts.get(folder) ?? 0) <= MAX_SHARE * paths.length);
    return shallowest ?? `${folders.at(-1) ?? "/"}*`;
  };
}

/** The comments behind the rules, counted by the folder of their file and the concern of their rule. */
export function mapConcerns(rules: Rule[], folderOf: (path: string) => string) {
  const comments = new Map(
    rules.flatMap(({ concern, evidence }) =>
      evidence.flatMap(({ repo, commentId, path }) =>
        path ? [[`${repo} ${commentId} ${concern}`, { concern, folder: folderOf(path) }] as const] : [],
      ),
    ),
  );
  const placed = [...comments.values()];
  const concerns = CONCERNS.filter((concern) => placed.some((comment) => comment.concern === concern));
  const rows = [...new Set(placed.map(({ folder }) => folder))].sort().map((folder) => {
    const here = placed.filter((comment) => comment.folder === folder);
    const counts = concerns.map((concern) => here.filter((comment) => comment.concern === concern).length);
    return { folder, total: here.length, counts };
  });
  const shown = rows.sort((a, b) => b.total - a.total).slice(0, MAX_FOLDERS);
  const peak = Math.max(...shown.flatMap(({ counts }) => counts));
  return {
    concerns,
    unshown: rows.length - shown.length,
    rows: shown.map(({ counts, ...row }) => ({
      ...row,
      parts: row.folder.split(/(?<=\/)/),
      cells: counts.map((count) => ({ count, level: Math.ceil((count / peak) * LEVELS) })),
    })),
  };
}
