import { z } from "zod";
import { oneOf } from "../../config/fields.js";
import type { ChangeReader } from "./change-reader.js";
import { lacksPurpose, proportionOf, wholeChange } from "./explain-change.js";
import { type Candidate, sentence, unverified } from "./find-candidates.js";
import { investigate } from "./investigate.js";
import type { Lens } from "./load-lenses.js";
import { locateQuote } from "./locate-quote.js";
import type { LookUp } from "./look-up.js";
import { lensSubject } from "./subjects.js";

const GAP_TITLES = {
  "unmet-requirement": "Unmet requirement",
  "changed-default": "Changed default",
  "unrelated-edit": "Unrelated edit",
  "docs-disagree": "Docs disagree",
};

const gapSchema = z.object({
  kind: oneOf(["unmet-requirement", "changed-default", "unrelated-edit", "docs-disagree"]),
  path: z.string(),
  quote: z.string(),
  title: sentence,
  detail: sentence,
});

const intentSchema = z.object({
  purpose: z.string().trim(),
  background: z.string().trim(),
  gaps: z.array(gapSchema),
  risks: z.array(sentence),
});

const planSchema = intentSchema.extend({
  cannotApply: z.array(z.object({ id: z.string(), reason: sentence })),
  extraDimensions: z.array(z.object({ title: sentence, asks: z.array(sentence) })),
});

type Answer = z.infer<typeof intentSchema> & Partial<z.infer<typeof planSchema>>;

/** What the change is for, and where it departs from that. In deep, also which dimensions it calls for. */
export type Intent = Answer & { lookedUp: LookUp[] };

export async function readIntent(reader: ChangeReader, dimensions?: Lens[]): Promise<Intent> {
  const { material } = await wholeChange(reader);
  const { answer, lookedUp } = await investigate<Answer>(reader, {
    template: "review/intake",
    values: { ...proportionOf(reader.files), plan: dimensions !== undefined },
    schema: dimensions ? planSchema : intentSchema,
    check: lacksPurpose,
    part: material.part,
    data: { dimensions: dimensions?.flatMap((lens) => lensSubject(lens).rows), ...material.data },
  });
  return { ...answer, lookedUp };
}

const SCOPE = lensSubject({ id: "scope", title: "Scope and intent", asks: [] });

/** A gap between the description and the diff is the author's to settle, so it starts as a question. */
export async function gapCandidates(reader: ChangeReader, { gaps, lookedUp }: Intent): Promise<Candidate[]> {
  const candidates: Candidate[] = [];
  for (const { kind, title, detail, ...claim } of gaps) {
    const { misquoted, ...place } = await locateQuote(
      { ...claim, line: 0 },
      reader.files,
      reader.change.snapshots?.head,
    );
    const finding = unverified({
      ...SCOPE.cite(place.path),
      severity: "question",
      ...place,
      title: `${GAP_TITLES[kind]}: ${title}`,
      problem: detail,
      impact: "The change is not what its description or its docs lead a reader to expect.",
      fix: "Mend the code, or say in the description why it is so.",
    });
    const part = reader.parts.find(({ paths }) => paths.includes(place.path ?? claim.path)) ?? reader.parts[0];
    if (part) candidates.push({ finding, subject: SCOPE, part, misquoted, lookedUp });
  }
  return candidates;
}
