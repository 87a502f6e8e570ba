import { z } from "zod";
import { digest } from "../../llm/digest.js";
import type { Model } from "../../llm/model.js";
import type { Finding } from "../../review/review.js";
import type { Comment } from "../../store/records.js";
import { redactSecrets } from "../../text/sanitise/redact-secrets.js";

const TEXT_LENGTH = 1500;
const CODE_LINES = 4;

const answerSchema = z.object({
  matches: z.array(z.object({ comment: z.string(), findings: z.array(z.string()), reason: z.string() })),
});

/** Only a review that had the skill can appeal to the history. */
const APPEAL =
  /\b(reviewers?|maintainers?|precedents?|(earlier|past|merged) (pulls?|threads?|feedback|reviews?)|the brief)\b|\brule\.\w/i;

/** What the judge sees of a finding: no rule, source, link or appeal, which would tell the reviews apart. */
function blinded({ path, line, evidence = "", title, problem, fix, source, quote }: Finding) {
  // A question from a past thread makes its point only in the quote.
  const parts = source === "precedent" && quote ? [quote.text] : [title, problem, fix];
  const sentences = parts.flatMap((part) => part.replace(/https?:\/\/\S+/g, "").split(/(?<=[.?!])\s/));
  return {
    path,
    line,
    code: shown(evidence),
    text: shown(sentences.filter((sentence) => !APPEAL.test(sentence)).join(" ")),
  };
}

function commentId(index: number): string {
  return `comment-${index + 1}`;
}

/** A comment is about the last line of its hunk. */
export function presentComment({ path, line, hunk, body }: Comment, index: number) {
  const code = hunk?.trimEnd().split("\n").slice(-CODE_LINES).join("\n") ?? "";
  return { id: commentId(index), path, line, code: shown(code), text: shown(body) };
}

function shown(text: string): string {
  return redactSecrets(text).slice(0, TEXT_LENGTH);
}

/**
 * Which of a pull's human comments each review matched. The judge gets the findings of all reviews in one list,
 * in an order that depends only on their content, with a finding that several made shown once.
 */
export async function judgeFindings(model: Model, comments: Comment[], reviews: Finding[][]): Promise<Comment[][]> {
  const keyOf = (finding: Finding) => digest(blinded(finding));
  const pool = [...new Map(reviews.flat().map((finding) => [keyOf(finding), blinded(finding)]))]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, finding], index) => ({ key, id: `finding-${index + 1}`, finding }));
  if (pool.length === 0) return reviews.map(() => []);

  const asked = comments.map(presentComment);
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
    const hit = matches.filter((match) => match.findings.some((id) => own.has(id))).map(({ comment }) => comment);
    return comments.filter((_, index) => hit.includes(commentId(index)));
  });
}
