import type { PassContext } from "../pass.js";
import type { ReportedCheck } from "../review.js";
import { briefedSubjects } from "./briefed-subjects.js";
import type { ChangeReader } from "./change-reader.js";
import type { Hunt } from "./find-candidates.js";
import { clipRow, groupToFit, tokensOfRows } from "./fit-context.js";
import type { Lens } from "./load-lenses.js";
import type { Guide } from "./read-guides.js";
import type { Intent } from "./read-intent.js";
import { signMatcher } from "./select-lenses.js";
import { guideSubjects, lensSubject, ruleSubject, type Subject, threadSubjects } from "./subjects.js";

/** A finder must account for each rule, and does so less carefully in a longer list. */
const RULES_PER_CALL = 40;

const MAX_EXTRA_ASKS = 6;

/**
 * A lens is left out when the change shows none of its signs. A dimension is left out only when the model also says
 * that it cannot apply: a list of words misses cases, and a model can be talked round by the change.
 */
export function chooseLenses(lenses: Lens[], { files, mode }: PassContext, plan?: Intent) {
  const showsSign = signMatcher(files);
  const ruledOut = (lens: Lens) => plan?.cannotApply?.find(({ id }) => id === lens.id)?.reason;
  const left = lenses.filter((lens) => !showsSign(lens) && (mode !== "deep" || ruledOut(lens)));
  const chosen = lenses.filter((lens) => !left.includes(lens)).map(lensSubject);
  const skipped: ReportedCheck[] =
    mode === "deep" || left.length === 0
      ? left.map((lens) => ({ name: `lens ${lens.id}`, detail: ruledOut(lens) ?? "" }))
      : [
          {
            name: `lens ${left.map(({ id }) => id).join(", ")}`,
            detail: `the change has none of ${left.length > 1 ? "their" : "its"} words or paths`,
          },
        ];
  const [extra] = plan?.extraDimensions ?? [];
  if (extra) {
    const asks = extra.asks.slice(0, MAX_EXTRA_ASKS).map((ask) => clipRow(ask));
    chosen.push(lensSubject({ id: "suggested", title: clipRow(extra.title), asks }));
  }
  return { chosen, skipped };
}

export function lensHunts(reader: ChangeReader, lenses: Subject[], perCall: number): Hunt[] {
  return huntsOf(reader, "lenses", lenses, perCall);
}

/** A standard review asks everything at once, unless the context or `perCall` is too small for that. */
export function briefedHunts(
  reader: ChangeReader,
  context: PassContext,
  lenses: Subject[],
  perCall = lenses.length,
): Hunt[] {
  const lastCall = Math.floor((lenses.length - 1) / perCall) * perCall || 0;
  const together = [...lenses.slice(lastCall), ...briefedSubjects(context, reader.room.subjects)];
  return [...lensHunts(reader, lenses.slice(0, lastCall), perCall), ...lensHunts(reader, together, together.length)];
}

/** In self and deep, what the project itself asks for gets questions of its own, where it does not compete with the hunt for bugs. */
export function ruleHunts(reader: ChangeReader, { rules, found }: PassContext, guides: Guide[]): Hunt[] {
  const room = reader.room.subjects;
  const mined = [...rules.map((rule) => ruleSubject(rule, room)), ...threadSubjects(found)];
  return [mined, guideSubjects(guides, room)].flatMap((subjects) => huntsOf(reader, "rules", subjects, RULES_PER_CALL));
}

function huntsOf({ parts, room }: ChangeReader, kind: Hunt["kind"], subjects: Subject[], most: number): Hunt[] {
  const groups = groupToFit(subjects, ({ rows }) => tokensOfRows(rows), room.subjects, most);
  return parts.flatMap((part) => groups.map((group) => ({ kind, subjects: group, part })));
}
