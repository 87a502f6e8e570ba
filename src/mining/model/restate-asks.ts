import { z } from "zod";
import { tokensOf } from "../../llm/count-tokens.js";
import { digest } from "../../llm/digest.js";
import { BadReply } from "../../llm/failures.js";
import type { CostEstimate, Survey } from "../../llm/model.js";
import type { ThreadComment } from "../../store/records.js";
import { CONCERNS } from "../../vocabulary.js";
import type { Feedback } from "../types.js";
import { nearestOf } from "./find-nearest.js";
import { modelText, QUOTE_LENGTH, shownHunk, shownText } from "./prepare-text.js";
import { oneForEach, type Run, type Statement } from "./statement.js";

const answerSchema = z.object({
  comments: z.array(z.object({ id: z.int(), concern: z.enum([...CONCERNS, "none"]), asks: z.array(z.string()) })),
});
type Answer = z.infer<typeof answerSchema>;
type Restated = Omit<Answer["comments"][number], "id">;

const COMMENT_LENGTH = 6000;
const REPLY_LENGTH = 300;
const SENTENCE_LENGTH = 240;
const MAX_ASKS = 8;

/** A comment this short may only point at something else, as "ditto" does. */
const POINTER_LENGTH = 50;

/** What the later steps spend on a comment, as measured on vLLM's history. It only feeds the first estimate. */
const LATER_TOKENS = 80;
const LATER_STEPS = 3;

interface Item {
  feedback: Feedback;
  shown: ReturnType<typeof show>;
}

/** Has the model state each ask as one general sentence. Corrects each feedback's concern, and empties the chatter. */
export async function restateAsks(feedback: Feedback[], run: Run): Promise<Statement[]> {
  const length = Math.min(COMMENT_LENGTH, Math.floor(run.model.dataTokens / 2));
  const isSkipped = ({ comment }: Feedback) => run.model.skipComments.includes(comment.url);
  for (const skipped of feedback.filter(isSkipped)) skipped.asks = [];
  const items = feedback
    .filter((each) => !isSkipped(each))
    .sort(oldestFirst)
    .map((feedback) => ({ feedback, shown: show(feedback, length) }));
  const survey = surveyOf(items, run);
  run.model.announce(`Mining ${run.scope[0]}`, estimateRun(survey, run));
  const results = await run.model.survey(survey).catch(withWayOn);
  return items.flatMap((item, index) => apply(item, results[index] as Restated));
}

function withWayOn(error: unknown): never {
  if (error instanceof BadReply)
    error.message += " To go on without a comment, list its address under llm.skipComments.";
  throw error;
}

function timeOf({ pull, thread, comment }: Feedback): string {
  return [pull.mergedAt ?? "", comment.createdAt, ...thread.map((other) => other.createdAt)].sort().at(-1) as string;
}

/** By merge, so that a batch spans a short time and its answers serve a run with an earlier --until too. */
function oldestFirst(a: Feedback, b: Feedback): number {
  const [first, second] = [a.pull.mergedAt ?? "", b.pull.mergedAt ?? ""];
  return Number(first > second) - Number(first < second);
}

function show({ pull, comment, thread, asks }: Feedback, length: number) {
  const at = thread.findIndex(({ commentId }) => commentId === comment.commentId);
  const turns = (others: ThreadComment[]) => {
    const said = others
      .filter((other) => !other.isBot && !other.minimized && [pull.author, comment.author].includes(other.author))
      .map(({ author, body }) => `${author === pull.author ? "author" : "reviewer"}: ${shownText(body, REPLY_LENGTH)}`);
    return said.length > 0 ? said : undefined;
  };
  const meaning = comment.body.length < POINTER_LENGTH ? asks[0]?.text : undefined;
  return {
    pull: shownText(pull.title ?? "", 120),
    file: comment.path ?? undefined,
    code: shownHunk(comment.hunk),
    before: turns(thread.slice(Math.max(0, at - 2), at)),
    comment: shownText(comment.body, length),
    refersTo: meaning && meaning.length > POINTER_LENGTH ? shownText(meaning, REPLY_LENGTH) : undefined,
    after: turns(thread.slice(at + 1, at + 3)),
  };
}

function surveyOf(items: Item[], { until }: Run): Survey<Item, Answer, Restated> {
  return {
    template: "mining/restate",
    schema: answerSchema,
    items,
    until,
    keyOf: ({ shown }) => shown,
    timeOf: ({ feedback }) => timeOf(feedback),
    describe: ({ feedback }) => feedback.comment.url,
    sizeOf: ({ shown }) => ({ data: tokensOf(shown) + 3, answer: 40 + Math.min(200, tokensOf(shown.comment) / 8) }),
    present: (batch) => ({
      data: {
        comments: batch.map(({ shown }, index) => ({
          id: index + 1,
          ...shown,
          pull: shown.pull === batch[index - 1]?.shown.pull ? undefined : shown.pull,
        })),
      },
      read: ({ comments }) => oneForEach(batch, comments, "comment").map(({ concern, asks }) => ({ concern, asks })),
    }),
  };
}

function estimateRun(survey: Survey<Item, Answer, Restated>, { model }: Run): CostEstimate {
  const { calls, tokens } = model.estimateSurvey(survey);
  if (calls === 0) return { calls, tokens };
  const later = LATER_TOKENS * model.recall(survey).filter((result) => result === undefined).length;
  return { calls: calls + LATER_STEPS + Math.floor((1.5 * later) / model.dataTokens), tokens: tokens + later };
}

/**
 * A rule quotes the reviewer's own words, so each sentence is tied to the passage that is most like it. A general sentence
 * may share no word with its passage, so a short comment is quoted with all of them.
 */
function apply({ feedback, shown }: Item, { concern, asks }: Restated): Statement[] {
  const sentences = [...new Set(asks.map((ask) => modelText(ask, SENTENCE_LENGTH)))].filter(Boolean).slice(0, MAX_ASKS);
  const [first] = feedback.asks;
  if (concern === "none" || sentences.length === 0 || !first) {
    feedback.asks = [];
    return [];
  }
  feedback.concern = concern;
  const nearest = nearestOf(feedback.asks, (ask) => ask.text);
  const whole = feedback.asks.map((ask) => ask.quote ?? ask.text).join(" ");
  if (feedback.asks.length > 1 && whole.length <= QUOTE_LENGTH) for (const ask of feedback.asks) ask.quote = whole;
  return sentences.map((sentence) => ({
    id: digest([feedback.comment.url, feedback.comment.commentId, shown.comment, sentence]).slice(0, 16),
    sentence,
    ask: nearest(sentence)[0] ?? first,
  }));
}
