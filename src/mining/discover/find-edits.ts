import { groupBy } from "../../collections.js";
import { detectorFromEdit } from "../../detect/detector-from-edit.js";
import { isProse } from "../../paths/file-kind.js";
import { stemOf } from "../../text/extract-terms.js";
import { asksOf, countPulls } from "../count-pulls.js";
import type { Catalogue } from "../load-catalogue.js";
import { isCodeComment } from "../read/describe-suggestion.js";
import type { SuggestedEdit } from "../read/read-edits.js";
import type { Ask } from "../types.js";
import { asksToUse } from "./find-names.js";
import { underReview } from "./read-ask.js";
import { placeOf, roleIn } from "./read-role.js";
import type { Discovered, Discovery } from "./to-pattern.js";
import { wordRule } from "./word-rule.js";

interface Suggested extends SuggestedEdit {
  ask: Ask;
}

/** An edit is a habit when it is made this many times as often as its reverse. */
const ONE_WAY = 3;
/** Each takes some milliseconds. */
const MAX_PARSED = 12;

/** What suggestion blocks keep replacing, adding or removing, in whatever language they are explained. */
export function findEdits({ index, catalogue, recurs }: Discovery): Discovered[] {
  const suggested = index.asks.flatMap((ask) => (ask.edits ?? []).map((edit) => ({ ...edit, ask }))).filter(isTelling);
  const groups = groupBy(suggested, ({ from, to }) => `${from}\n${to}`);

  return [...groups.values()].flatMap((edits) => {
    const [{ from, to }] = edits as [Suggested];
    const pulls = countPulls(asksOf(edits));
    if (pulls < 2 || pulls < ONE_WAY * countPulls(asksOf(groups.get(`${to}\n${from}`) ?? []))) return [];
    const naming = (index.postings[index.vocabulary.indexOf(to.toLowerCase())] ?? []).map(
      (at) => index.asks[at] as Ask,
    );
    const inWords = asksToUse(to, naming, catalogue).filter((ask) => underReview(ask).includes(from));
    const asks = [...new Set([...asksOf(edits), ...inWords])];
    return recurs(asks) ? toDiscovered(edits, asks, catalogue) : [];
  });
}

/** Not punctuation, a number or a filler word, and not a word put into or taken out of prose. */
function isTelling({ from, to, right, ask }: Suggested): boolean {
  if (`${from}${to}`.includes("`")) return false;
  const hasWord = (code: string) => /\p{L}{2}/u.test(code);
  if (isProse(ask.feedback.comment.path ?? "") || isCodeComment(right)) {
    return [from, to].every((text) => hasWord(text) && stemOf(text.toLowerCase()) !== "");
  }
  return hasWord(from + to) || [from, to].every((code) => /^[=!<>&|?:+-]{2,3}$/.test(code));
}

function toDiscovered(edits: Suggested[], asks: Ask[], catalogue: Catalogue): Discovered {
  const [{ from, to, wrong, right, ask }] = edits.toSorted((a, b) => a.wrong.length - b.wrong.length) as [Suggested];
  const { id, statement } = wordEdit(from, to);
  const mentions = asks
    .flatMap(({ sentences }) => sentences.filter(({ text }) => placeOf(to || from, text) >= 0))
    .map((sentence) => ({ sentence, role: roleIn(sentence, to || from, catalogue) }));
  return {
    id,
    ...wordRule([...new Set([ask, ...asks])], mentions, statement, catalogue),
    symbols: [to, from].filter((code) => /^[\w.:-]+$/.test(code)),
    contrast: { wrong, right },
    detectors: detectorsFor(edits),
    confidence: 1,
  };
}

function wordEdit(from: string, to: string): { id: string; statement: string } {
  if (!from) return { id: `add ${to}`, statement: `Add \`${to}\` where it applies` };
  if (!to) return { id: `remove ${from}`, statement: `Leave out \`${from}\`` };
  return { id: `replace ${from} with ${to}`, statement: `Write \`${to}\`, not \`${from}\`` };
}

/** The detectors, with their fixes, that suggestions on more than one pull give. */
function detectorsFor(edits: Suggested[]): Discovered["detectors"] {
  const made = edits.slice(-MAX_PARSED).flatMap(({ ask, wrong, right }) => {
    const detector = detectorFromEdit(ask.feedback.comment.path ?? "", wrong, right);
    return detector ? { detector, ask } : [];
  });
  return [...groupBy(made, ({ detector }) => JSON.stringify(detector)).values()]
    .filter((same) => countPulls(asksOf(same)) > 1)
    .flatMap(([first]) => first?.detector ?? []);
}
