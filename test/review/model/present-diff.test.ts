import fc from "fast-check";
import { expect, test } from "vitest";
import { tokensOfRows } from "../../../src/review/model/fit-context.js";
import { presentDiff } from "../../../src/review/model/present-diff.js";
import { changeOf } from "./support.js";

const edit = fc.constantFrom("add", "delete", ...Array(30).fill("keep"));

test("every changed line is shown once, and every numbered row is that line of the file", async () => {
  const edits = fc.array(edit, { minLength: 1, maxLength: 500, size: "max" });
  const property = fc.asyncProperty(edits, fc.integer({ min: 60, max: 5000 }), async (edits, room) => {
    const without = (kind) => edits.flatMap((each, index) => (each === kind ? [] : `${each} ${index}\n`));
    const [before, after] = [without("add"), without("delete")];
    const { files, snapshots } = changeOf({ f: before.join("") }, { f: after.join("") });
    const parts = await presentDiff(files, room, snapshots.head);
    const rows = parts.flatMap((part) => part.rows);
    const numbered = rows.flatMap((row) => (/^[+ ]\d/.test(row) ? [row.slice(1).split("| ")] : []));

    expect(rows.filter((row) => /^[+-]/.test(row))).toHaveLength(edits.filter((each) => each !== "keep").length);
    expect(numbered.map(([line]) => after[line - 1])).toEqual(numbered.map(([, text]) => `${text}\n`));
    expect(new Set(numbered.map(([line]) => line)).size).toBe(numbered.length);
    expect(parts.every((part) => tokensOfRows(part.rows) <= room && part.rows[0].startsWith("FILE f"))).toBe(true);
  });
  await fc.assert(property, { seed: 6, numRuns: 80 });
});

test("a very long line is wrapped, and none of it is lost", async () => {
  const line = "é😀x".repeat(3000);
  const parts = await presentDiff(changeOf({}, { f: `${line}\n` }).files, 1000);
  const pieces = parts.flatMap(({ rows }) => rows.slice(1)).map((row) => row.slice("+1| ".length));
  expect(pieces.join("")).toBe(line);
});
