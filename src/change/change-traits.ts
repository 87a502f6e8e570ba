import { extensionOf, roleOf } from "../paths/file-kind.js";
import { prefixStems } from "../text/words.js";

const FILE_COUNTS = [1, 2, 4, 8, 16];

/** A sweeping change is known well enough by this many of its files. */
const MAX_FILES = 200;
const MAX_DEPTH = 20;

/**
 * What can be said of a change from its title and paths, each from 0 to 1. A trait of its files counts by the root of
 * the share that have it. The names are stored in rules.json, as the keys of a rule's `triggers`.
 */
export function changeTraits(title: string | null, paths: readonly string[]): Map<string, number> {
  const traits = new Map<string, number>();
  const counted = paths.slice(0, MAX_FILES);
  for (const trait of counted.flatMap(fileTraits)) traits.set(trait, (traits.get(trait) ?? 0) + 1);
  for (const [trait, files] of traits) traits.set(trait, Math.sqrt(files / counted.length));
  for (const stem of prefixStems(title ?? "")) traits.set(`word:${stem}`, 1);
  if (paths.length === 0) return traits;
  for (const count of FILE_COUNTS) traits.set(`files:${paths.length > count ? ">" : "<="}${count}`, 1);
  return traits;
}

function fileTraits(path: string): string[] {
  const folders = path.split("/");
  const name = folders.pop() ?? "";
  return [
    `type:${extensionOf(path)}`,
    `role:${roleOf(path)}`,
    ...folders.slice(0, MAX_DEPTH).map((_folder, depth) => `folder:${folders.slice(0, depth + 1).join("/")}`),
    ...new Set(prefixStems(name.replace(/\.\w{1,10}$/, "")).map((stem) => `word:${stem}`)),
  ];
}
