import type { ChangedFile } from "../../change/change.js";
import { InputError } from "../../errors.js";
import { matchesAny } from "../../paths/match-paths.js";
import type { Mode } from "../review.js";
import type { Lens } from "./load-lenses.js";

/** The lenses that the user allows in this mode. Those named with --lens apply whatever the change is. */
export function allowedLenses(all: Lens[], mode: Mode, only: string[], skip: string[]): Lens[] {
  const idsOf = (names: string[]) => names.map((name) => name.trim().toLowerCase());
  const unknown = idsOf([...only, ...skip]).find((id) => !all.some((lens) => lens.id === id));
  if (unknown !== undefined) {
    throw new InputError(`There is no lens "${unknown}". Choose from ${all.map(({ id }) => id).join(", ")}.`);
  }
  if (only.length === 0) return all.filter(({ id, modes }) => modes.includes(mode) && !idsOf(skip).includes(id));
  return all.filter(({ id }) => idsOf(only).includes(id)).map((lens) => ({ ...lens, paths: [], words: [] }));
}

/** Whether a change shows one of a lens's signs, in a path or in a hunk. A lens without signs is for every change. */
export function signMatcher(files: ChangedFile[]): (lens: Lens) => boolean {
  const text = files
    .flatMap(({ path, hunks }) => [path, ...hunks.flatMap(({ lines }) => lines.map((line) => line.text))])
    .join("\n")
    .toLowerCase();
  return ({ paths, words }) =>
    paths.length + words.length === 0 ||
    files.some(({ path }) => matchesAny(paths, path)) ||
    words.some((word) => text.includes(word.toLowerCase()));
}
