import type { Change } from "../../change/change.js";
import { writeBrief } from "../brief/write-brief.js";
import type { PassContext } from "../pass.js";
import { locationOf } from "../report/outline.js";
import { firstThatFit } from "./fit-context.js";
import { lensSubject, ruleSubject, type Subject, threadSubjects } from "./subjects.js";

/** About the 12 KB of a brief. */
const BRIEF_TOKENS = 4500;

const SCOPE = lensSubject({
  id: "scope",
  title: "Scope and intent",
  asks: [
    "Does the change do all that its description and issue promise, and nothing unrelated?",
    "Does a doc, docstring or example now say otherwise than the code?",
  ],
});

/** What a standard review asks besides its lenses: the rules that the change's brief holds, as briefly as it does. */
export function briefedSubjects(context: PassContext, room: number): Subject[] {
  const { conventions, lessons, otherConventions, oftenAsked } = writeBrief(context, []);
  const heads = [
    ...[...lessons, ...conventions].map(({ id, title, why, contrast, places }) => ({
      id,
      rule: title,
      why: why || undefined,
      ...contrast,
      lookAt: places.map(locationOf),
    })),
    ...[...oftenAsked, ...otherConventions].map(({ id, title }) => ({ id, rule: title })),
  ];
  const rules = firstThatFit(heads, BRIEF_TOKENS).flatMap((head) => {
    const entry = context.rules.find(({ rule }) => rule.id === head.id);
    if (!entry) return [];
    const subject = ruleSubject(entry, room, 1);
    return { ...subject, rows: [{ ...head, id: subject.id }], basis: subject.rows };
  });
  return [...(isDescribed(context.change) ? [SCOPE] : []), ...rules, ...threadSubjects(context.found)];
}

function isDescribed({ description, linkedIssue }: Change): boolean {
  return Boolean(description?.trim() || linkedIssue);
}
