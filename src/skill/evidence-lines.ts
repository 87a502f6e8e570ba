import { type Skill, skillSchema } from "./skill-schema.js";

/**
 * Evidence is most of a rules.json, so each entry has one line. A new comment is then one line of a diff, and a reader
 * in a hurry can pass over the lines without parsing them.
 */

/** The text of rules.json. Parsing puts the keys in the schema's order, whatever steps the skill has been through. */
export function skillText(skill: Skill): string {
  const lists: unknown[][] = [];
  const takeEvidence = (key: string, value: unknown) => {
    if (key !== "evidence" || !Array.isArray(value)) return value;
    lists.push(value);
    return [];
  };
  const outline = JSON.stringify(skillSchema.parse(skill), takeEvidence, 2);
  return `${outline}\n`.replace(/^( +)"evidence": \[\]/gm, (empty, indent: string) => {
    const lines = (lists.shift() ?? []).map((entry) => `${indent}  ${JSON.stringify(entry)}`);
    return lines.length > 0 ? `${indent}"evidence": [\n${lines.join(",\n")}\n${indent}]` : empty;
  });
}

const OPENING = '"evidence": [';
const ENTRY_LINE = /^ +\{"repo":.*\},\r?$/;

/** rules.json with each list of evidence cut to its first `count` entries. A list in any other layout stays whole. */
export function cutEvidence(bytes: Buffer, count: number): Buffer {
  const kept: Buffer[] = [];
  let done = 0;
  for (let at = bytes.indexOf(OPENING); at >= 0; at = bytes.indexOf(OPENING, Math.max(at + 1, done))) {
    const cut = endOfEntries(bytes, at, count);
    if (cut === undefined) continue;
    kept.push(bytes.subarray(done, cut));
    done = closingBracket(bytes, cut);
  }
  return Buffer.concat([...kept, bytes.subarray(done)]);
}

/** Where the comma stands that follows the list's first `count` lines, if they are all entries. */
function endOfEntries(bytes: Buffer, opening: number, count: number): number | undefined {
  let end = bytes.indexOf("\n", opening);
  for (let line = 0; line < count; line++) {
    const start = end + 1;
    end = bytes.indexOf("\n", start);
    if (end < 0 || !ENTRY_LINE.test(bytes.toString("latin1", start, end))) return undefined;
  }
  return bytes.lastIndexOf(",", end);
}

/** A bracket in a path does not count: only the closing one starts its line. */
function closingBracket(bytes: Buffer, from: number): number {
  for (let at = bytes.indexOf("]", from); at >= 0; at = bytes.indexOf("]", at + 1)) {
    if (bytes.toString("latin1", bytes.lastIndexOf("\n", at), at).trim() === "") return at;
  }
  return from;
}
