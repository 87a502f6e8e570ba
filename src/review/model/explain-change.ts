import { z } from "zod";
import type { ChangedFile } from "../../change/change.js";
import { allAnswers } from "../../llm/failures.js";
import type { ChangeReader } from "./change-reader.js";
import { sentence } from "./find-candidates.js";
import { firstThatFit } from "./fit-context.js";
import { type Inquiry, investigate } from "./investigate.js";

const explanationSchema = z.object({
  purpose: z.string().trim(),
  background: z.string().trim(),
  walkthrough: z.array(z.object({ path: z.string(), change: sentence })),
  behaviour: z.array(sentence),
});
export type Explanation = z.infer<typeof explanationSchema>;

/** Changed lines up to which a change is small, and then medium. */
const SIZES = { small: 40, medium: 400 };

/** How much a prompt asks for, so that the report is in proportion to the diff. */
export function proportionOf(files: ChangedFile[]): { small: boolean; sentences: number } {
  const lines = files.reduce((sum, { added, deleted }) => sum + (added ?? 0) + (deleted ?? 0), 0);
  if (lines <= SIZES.small) return { small: true, sentences: 1 };
  return { small: false, sentences: lines <= SIZES.medium ? 2 : 4 };
}

/** Not a part of the schema, because an answer that only asks for files has no purpose yet. */
export function lacksPurpose({ purpose }: { purpose: string }): string | undefined {
  return purpose ? undefined : "purpose is empty";
}

export async function explainChange(reader: ChangeReader): Promise<Explanation> {
  const { material, parts } = await wholeChange(reader);
  const whole = await explain(reader, material);
  return parts.length > 0 ? { ...whole, walkthrough: parts.flatMap(({ walkthrough }) => walkthrough) } : whole;
}

type Material = Pick<Inquiry<unknown>, "part" | "data">;

/** The material for a question about all of the change: the diff if it fits, or else notes on each of its parts. */
export async function wholeChange(reader: ChangeReader): Promise<{ material: Material; parts: Explanation[] }> {
  if (reader.parts.length <= 1) return { material: { part: reader.parts[0], data: {} }, parts: [] };
  const parts = await allAnswers(
    reader.parts.map((part) => explain({ ...reader, lookUpRounds: 0 }, { part, data: {} })),
  );
  const notes = [
    ...parts.map(({ purpose }) => purpose),
    ...parts.flatMap(({ behaviour }) => behaviour),
    ...parts.flatMap(({ walkthrough }) => walkthrough.map(({ path, change }) => `${path}: ${change}`)),
  ];
  const shown = firstThatFit(notes, reader.room.diff + reader.room.known);
  const cut = shown.length < notes.length ? [`[${notes.length - shown.length} more did not fit]`] : [];
  return { material: { data: { notesOnTheDiff: [...shown, ...cut] } }, parts };
}

async function explain(reader: ChangeReader, material: Material): Promise<Explanation> {
  const values = proportionOf(reader.files);
  const { answer } = await investigate<Explanation>(reader, {
    template: "review/explain",
    values,
    schema: explanationSchema,
    check: lacksPurpose,
    ...material,
  });
  return answer;
}
