import { tally } from "../../collections.js";
import { clipWithin } from "../../text/clip.js";
import { findSymbols } from "../../text/find-symbols.js";
import { scrubCode } from "../../text/sanitise/scrub-text.js";
import { splitSpans } from "../../text/sanitise/split-code.js";
import { slug } from "../../text/slug.js";
import { wordsOf } from "../../text/words.js";
import type { Check } from "../load-catalogue.js";
import { sentencesIn } from "../quote-comment.js";
import { minPullsFor } from "../rank-rules.js";
import type { Ask, Feedback, Pattern } from "../types.js";
import type { ChosenThread } from "./choose-threads.js";
import { nearestOf } from "./find-nearest.js";
import { type DraftGroup, modelText, type RuleDraft } from "./rule-draft.js";

const ID_WORDS = 6;
const CONTRAST_LENGTH = 300;

/** Turns groups into patterns. A name that none of the `threads` shows is in none of them. */
export function finishPatterns(
  groups: DraftGroup[],
  threads: ChosenThread[],
  checks: Check[],
  model: string,
): Pattern[] {
  const isShown = nameTest(threads);
  const isGrounded = (prose: string) => namesIn(prose).every(isShown);
  const grounded = (prose: string) => (isGrounded(prose) ? prose : sentencesIn(prose).filter(isGrounded).join(" "));
  const onceMakesRule = minPullsFor(new Set(threads.map(({ feedback }) => feedback.pull)).size) === 1;
  // A check goes to its best-supported rule alone, or its detectors would report each line twice.
  const unclaimed = new Map(checks.map((check) => [check.id, check]));

  return groups.flatMap((group): Pattern[] => {
    const feedback = group.threads.map((thread) => thread.feedback);
    const [{ concern, severity, approval }] = group.drafts;
    const nature = natureOfGroup(group, feedback, onceMakesRule);
    const asks = feedback.map((item) => nearestAsk(item, group));
    // The model's judgement of what recurs still stands, so the clearest thread speaks for the rule.
    const title = grounded(group.title) || modelText(asks[0]?.text ?? "", 200);
    if (!title || (nature === "lesson" && feedback.every(({ comment }) => !comment.path))) return [];
    const check = nature === "general" ? unclaimed.get(prevailingCheck(asks)) : undefined;
    if (check) unclaimed.delete(check.id);
    return [
      {
        id: idOf(group.id) || idOf(title) || "rule",
        title,
        why: grounded(group.why),
        ...{ nature, concern, severity, model, asks },
        kind: approval ? "approval" : nature === "general" ? "issue" : "domain",
        area: grounded(group.area) || undefined,
        symbols: symbolsOf(group, nature === "lesson"),
        contrast: group.drafts.flatMap((draft) => contrastOf(draft, isShown) ?? [])[0],
        lookFor: [],
        detectors: check?.detectors ?? [],
        check: check?.id,
        origin: "model",
      },
    ];
  });
}

/** A fact that had to be stated on a second pull is a convention. A convention seen on one holds at least for that place. */
function natureOfGroup({ nature, drafts }: DraftGroup, feedback: Feedback[], onceMakesRule: boolean) {
  const isOnce = new Set(feedback.map(({ pull }) => pull)).size === 1;
  if (isOnce && drafts.some((draft) => draft.nature === "lesson")) return "lesson";
  if (isOnce && nature === "convention" && !onceMakesRule) return "lesson";
  return nature === "lesson" ? "convention" : nature;
}

function nearestAsk({ asks }: Feedback, { title, why }: DraftGroup): Ask {
  return nearestOf(asks, ({ text }) => text)(`${title} ${why}`)[0] ?? (asks[0] as Ask);
}

/** The catalogue's check that most of the asks raise, or "". It ties the rule to its like in a skill made with no model. */
function prevailingCheck(asks: Ask[]): string {
  const [commonest] = tally(asks.flatMap(({ checks }) => checks.map((check) => check.id)));
  const [id, count] = commonest ?? ["", 0];
  return count * 2 > asks.length ? id : "";
}

function idOf(text: string): string {
  return slug(text, { ascii: true }).split("-").slice(0, ID_WORDS).join("-");
}

/** A lesson's are the names in the code that it was said of: when those are gone, so is its place. */
function symbolsOf({ title, drafts, threads }: DraftGroup, isLesson: boolean): string[] {
  if (isLesson) return findSymbols(title).filter((name) => threads[0]?.feedback.comment.hunk?.includes(name));
  const isOwn = nameTest(threads);
  const names = drafts.flatMap(({ names }) => names.flatMap((name) => findSymbols(`\`${name.replaceAll("`", "")}\``)));
  return [...new Set(names)].filter(isOwn);
}

function contrastOf({ wrong, right }: RuleDraft, isShown: (name: string) => boolean): Pattern["contrast"] {
  const [before = "", after = ""] = [wrong, right].map((code) => clipWithin(scrubCode(code).trim(), CONTRAST_LENGTH));
  const isUsable = before && after && before !== after && wordsOf(`${wrong} ${right}`).every(isShown);
  return isUsable ? { wrong: before, right: after } : undefined;
}

/** The words in backticks, and those elsewhere that an underscore marks as code. */
function namesIn(prose: string): string[] {
  return splitSpans(prose).flatMap(({ code, text }) => wordsOf(text).filter((word) => code || word.includes("_")));
}

/** A part of a longer name counts, as reviewers and rules leave out prefixes. So does a name that was typed as words. */
function nameTest(threads: ChosenThread[]): (name: string) => boolean {
  const texts = threads.flatMap(({ line, feedback: { comment } }) => [
    ...line,
    comment.body,
    comment.hunk,
    comment.path,
  ]);
  const unjointed = (text: string) => text.toLowerCase().replace(/[_ -]/g, "");
  const shown = unjointed(texts.join("\n"));
  return (name) => wordsOf(name).every((word) => shown.includes(unjointed(word)));
}
