import type { ChangedFile, DiffLine } from "../change.js";

type Hunks = Pick<ChangedFile, "hunks">;

export function diffLines({ hunks }: Hunks): DiffLine[] {
  return hunks.flatMap(({ lines }) => lines);
}

export function addedLines(file: Hunks): DiffLine[] {
  return diffLines(file).filter(({ kind }) => kind === "added");
}

export function deletedLines(file: Hunks): DiffLine[] {
  return diffLines(file).filter(({ kind }) => kind === "deleted");
}

/** What the diff shows of the file after the change: the added lines and their context. */
export function newSide(file: Hunks): DiffLine[] {
  return diffLines(file).filter(({ kind }) => kind !== "deleted");
}

export function addedText(file: Hunks): string {
  return addedLines(file)
    .map(({ text }) => text)
    .join("\n");
}
