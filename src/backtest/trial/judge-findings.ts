import { z } from "zod";
import { digest } from "../../llm/digest.js";
import type { Model } from "../../llm/model.js";
import type { Finding } from "../../review/review.js";
import type { Comment } from "../../store/records.js";
import { redactSecrets } from "../../text/sanitise/redact-secrets.js";

const TEXT_LENGTH = 1500;

const answerSchema = z.object({
  matches: z.array(z.object({ comment: z.string(), findings: z.array(z.string()), reason: z.string() })),
});

/** Only a review that had the skill can appeal to the history. */
const APPEAL =
  /\b(reviewers?|maintainers?|precedents?|(earlier|past|merged) (pulls?|threads?|feedback|reviews?))\b|\brule\.\w/i;

/** What the judge sees of a finding: no rule, source, link or appeal, which would tell the reviews apart. */
function blinded({ path, line, title, problem, fix, source, quote }: Finding) {
  // A question from a past thread makes its point only in the quote.
  const parts = source === "precedent" && quote ? [quote.text] : [title, problem, fix];
  const sentences = parts.flatMap((part) => part.replace(/https?:\/\/\S+/g, "").split(/(?<=[.?!])\s/));
  return { path, line, text: shown(sentences.filter((sentence) => !APPEAL.test(sentence)).join(" ")) };
}

function shown(text: string): string {
  return redactSecrets(text).slice(0, TEXT_LENGTH);
}

/**
 * How many of a pull's human comments each review matched. The judge gets the findings of all reviews in one list,
 * in an order that depends only on their content, with a finding that several made shown once.
 */
export async function judgeFindings(model: Model, comments: Comment[], reviews: Finding[][]): Promise<number[]> {
  const keyOf = (finding: Finding) => digest(blinded(finding));
  const pool = [...new Map(reviews.flat().map((finding) => [keyOf(finding), blinded(finding)]))]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, finding], index) => ({ key, id: `finding-${index + 1}`, finding }));
  if (pool.length === 0) return reviews.map(() => 0);

  const asked = comments.map(({ path, line, body }, index) => ({
    id: `comment-${index + 1}`,
    path,
    line,
    text: shown(body),
  }));
  const { matches } = await model.ask({
    template: "backtest/judge",
    tier: "verifier",
    schema: answerSchema,
    data: { comments: asked, findings: pool.map(({ id, finding }) => ({ id, ...finding })) },
    check({ matches }) {
      const unknown = matches.flatMap(({ findings }) => findings).find((id) => !pool.some((each) => each.id === id));
      if (unknown !== undefined) return `there is no ${unknown}`;
      const onceEach =
        matches.length === asked.length && asked.every(({ id }) => matches.some(({ comment }) => comment === id));
      return onceEach ? undefined : "give exactly one entry for each comment";
    },
  });

  return reviews.map((findings) => {
    const keys = new Set(findings.map(keyOf));
    const own = new Set(pool.filter(({ key }) => keys.has(key)).map(({ id }) => id));
    return matches.filter((match) => match.findings.some((id) => own.has(id))).length;
  });
}
