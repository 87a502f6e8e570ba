import { InputError } from "../errors.js";

/** The three versions in a file that git could not merge. Only the diff3 styles record the base's lines. */
export interface ConflictSides {
  ours: string;
  base: string;
  theirs: string;
}

const MARKER = /^\ufeff?(<{7}|\|{7}|={7}|>{7})(?: |\r?$)/m;

/** The side whose lines follow each marker, and the sides that the marker can end. */
const STEPS: Record<string, { side?: keyof ConflictSides; after: (keyof ConflictSides | undefined)[] }> = {
  "<": { side: "ours", after: [undefined] },
  "|": { side: "base", after: ["ours"] },
  "=": { side: "theirs", after: ["ours", "base"] },
  ">": { after: ["theirs"] },
};

/** Undefined for a text with no conflict. */
export function splitConflict(text: string): ConflictSides | undefined {
  if (!text.includes("<<<<<<<")) return undefined;
  const sides: ConflictSides = { ours: "", base: "", theirs: "" };
  let side: keyof ConflictSides | undefined;
  let conflicts = 0;
  for (const line of text.split(/(?<=\n)/)) {
    const step = STEPS[MARKER.exec(line)?.[1]?.charAt(0) ?? ""];
    if (step?.after.includes(side)) {
      side = step.side;
      if (!side) conflicts++;
    } else {
      for (const each of side ? [side] : (["ours", "base", "theirs"] as const)) sides[each] += line;
    }
  }
  return conflicts > 0 ? sides : undefined;
}

export function firstSide(text: string): string {
  return splitConflict(text)?.ours ?? text;
}

export function refuseConflict(text: string, file: string, nextStep: string): void {
  if (splitConflict(text)) throw new InputError(`${file} has a merge conflict. ${nextStep}.`);
}
