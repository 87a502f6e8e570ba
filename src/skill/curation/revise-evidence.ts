import { squeezeSpace } from "../../text/clip.js";
import { withFactor } from "../adjust-score.js";
import { commentKey, countCitedPulls } from "../count-evidence.js";
import type { Evidence, Example, Rule } from "../skill-schema.js";
import type { Pin } from "./curation-schema.js";

/** `name` is the comment's id, or an address of it: GitHub gives an inline comment one on each tab of its pull. */
export function isNamed({ url, commentId }: Evidence, name: string): boolean {
  return name === url || commentId === (/#[a-z_-]+(\d+)$/.exec(name)?.[1] ?? name);
}

/** The rule without the dropped comments, counted again, and with the pinned one as its first example. */
export function reviseEvidence(rule: Rule, dropped: string[] = [], pin?: Pin): Rule {
  const trimmed = withoutComments(rule, dropped);
  const example = pin && exampleOf(trimmed, pin);
  if (!example) return trimmed;
  const others = trimmed.examples.filter((other) => commentKey(other) !== commentKey(example));
  return { ...trimmed, examples: [example, ...others], decisions: [...(trimmed.decisions ?? []), "pinned"] };
}

function exampleOf({ examples, evidence }: Rule, { comment, quote }: Pin): Example | undefined {
  const quoted = examples.find((entry) => isNamed(entry, comment));
  if (quoted) return { ...quoted, quote: quote ?? quoted.quote };
  const entry = evidence.find((each) => isNamed(each, comment));
  return entry && quote !== undefined ? { ...entry, quote } : undefined;
}

function withoutComments(rule: Rule, dropped: string[]): Rule {
  const stays = (entry: Evidence) => !dropped.some((name) => isNamed(entry, name));
  const evidence = rule.evidence.filter(stays);
  const gone = rule.evidence.length - evidence.length;
  if (gone === 0) return rule;
  const pullCount = countCitedPulls(evidence);
  const trimmed: Rule = {
    ...rule,
    why: withoutQuotes(
      rule.why,
      rule.examples.filter((example) => !stays(example)),
    ),
    examples: rule.examples.filter(stays),
    evidence,
    pullCount,
    // rules.json names no reviewer, so all that is certain is that each wrote a comment.
    reviewerCount: Math.min(rule.reviewerCount, evidence.length),
    decisions: [...(rule.decisions ?? []), "trimmed"],
  };
  const note = `${gone} of its ${rule.evidence.length} comments dropped in curation.yaml`;
  return withFactor(trimmed, "dropped", pullCount / countCitedPulls(rule.evidence), note);
}

/** Without a model, a rule's reason is its reviewers' own sentences. */
function withoutQuotes(why: string, dropped: Example[]): string {
  const isDropped = (words: string) => dropped.some(({ quote }) => squeezeSpace(quote).includes(words));
  const rest = why.replace(/ ?“([^“”]+)”/g, (quoted, words: string) => (isDropped(words) ? "" : quoted));
  return rest.replace(/ ?From the reviews:$/, "");
}
