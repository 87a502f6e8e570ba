import { tally } from "../../collections.js";
import { termsOf } from "../../text/extract-terms.js";
import { splitWords } from "../../text/words.js";
import type { Catalogue, Role } from "../load-catalogue.js";
import type { RuleSubject } from "./read-role.js";
import type { SharedRequest } from "./test-request.js";
import { wordTitle } from "./word-title.js";

/** How many of the most typical asks are tried. */
const WORDINGS = 30;
const MAX_LENGTH = 140;

const UNIVERSAL = /\b(?:all|every|always|never|must|have to)\b/i;
/** Words that point at the diff, which the reader of a rule does not have. */
const DEICTIC = /\b(?:this|that|these|those|here|above|below|it|them|I|my|your)\b/gi;

/** The merit that a sentence needs: to be preferred to a fallback, to be used at all, and to carry a rule with no symbol. */
const MERIT = { good: 2, bearable: 0, unaided: 3.5 };

const FALLBACKS: Record<Role, (name: string) => string> = {
  use: (name) => `Use ${name} wherever it applies.`,
  avoid: (name) => `Avoid ${name}.`,
  update: (name) => `Update ${name} along with the change.`,
  move: (name) => `Put code that belongs in ${name} there.`,
};

/** The reviewers' own most typical sentence, as an instruction that reads well away from its diff. */
export function chooseTitle(subject: RuleSubject, request: SharedRequest, catalogue: Catalogue): string | undefined {
  const { role, mentions } = request;
  const [best] = wordings(subject, request, catalogue).sort((a, b) => b.merit - a.merit);
  const atLeast = (merit: number) => (best && best.merit >= merit ? best.title : undefined);
  if (!subject.symbol) return atLeast(MERIT.unaided);
  const unanimous = mentions.filter((mention) => mention.role === role).length >= Math.max(4, 0.6 * mentions.length);
  return (
    atLeast(MERIT.good) ?? (role && unanimous ? FALLBACKS[role](`\`${subject.symbol}\``) : atLeast(MERIT.bearable))
  );
}

function wordings(subject: RuleSubject, { role, mentions, asks }: SharedRequest, catalogue: Catalogue) {
  const opensWithVerb = (text: string) =>
    catalogue.label(splitWords(text)).some((label) => "signal" in label && label.signal === "imperative");
  const typical = new Set(asks.slice(0, WORDINGS));
  const usage = new Map(tally([...typical].flatMap(({ text }) => [...new Set(termsOf(text))])));
  return mentions.flatMap(({ ask, sentence, role: own }) => {
    const title = typical.has(ask) ? wordTitle(sentence.text, opensWithVerb) : undefined;
    if (!title || title.length > MAX_LENGTH) return [];
    const terms = new Set(termsOf(title));
    // A word that several asks use belongs to the rule; one that only this ask uses belongs to its pull.
    const gain = [...terms].reduce((sum, term) => sum + ((usage.get(term) ?? 0) > 1 ? 1 : -0.7), 0);
    const merit = gain + Number(own === role) + Number(UNIVERSAL.test(title)) - 2 * (title.match(DEICTIC)?.length ?? 0);
    return terms.has(subject.term) ? { title, merit } : [];
  });
}
