import Bottleneck from "bottleneck";
import type { AnswerCache } from "../store/answers.js";
import type { ModelCall } from "./backend.js";
import { tokensOf } from "./count-tokens.js";
import { digest } from "./digest.js";
import { allAnswers, BadReply } from "./failures.js";
import type { Attempt } from "./make-calls.js";
import type { CostEstimate, Survey } from "./model.js";
import { parseReply } from "./parse-reply.js";
import { planBatches, type Size } from "./plan-batches.js";
import { presentData } from "./render-prompt.js";

/** Sorts after every timestamp. */
const END_OF_TIME = "9999";

/** A failed batch is halved this many times at most. A rerun goes on from the parts that still lack an answer. */
const MAX_HALVINGS = 3;

export interface SurveyContext {
  call: Omit<ModelCall, "data">;
  /** What answers depend on besides the prompt and the item. */
  source: string;
  cache: AnswerCache;
  room: Size;
  attempt: Attempt;
  concurrency: number;
  /**
   * Saves nothing until every batch is answered. Handoff's files keep the answers meanwhile, and each run asks the very
   * same questions, so that tasks which are being worked on stay valid.
   */
  saveTogether: boolean;
}

/** Looks the items up in the cache, and plans batches for the rest. Nothing is sent until `run`. */
export function planSurvey<Item, Answer, Result>(survey: Survey<Item, Answer, Result>, context: SurveyContext) {
  const { call, cache, room, attempt } = context;
  const until = survey.until ?? END_OF_TIME;
  const prompt = digest([context.source, call]);
  const entries = survey.items.map((item) => {
    const key = digest([prompt, survey.keyOf(item)]);
    // The oldest result that holds, so that nothing saved later changes what a rerun gives.
    const result = (cache.find(key, until) as Result[]).find((known) => survey.holds?.(item, known) ?? true);
    return { item, key, result };
  });
  type Entry = (typeof entries)[number];

  const missing = [...new Map(entries.filter((e) => e.result === undefined).map((e) => [e.key, e])).values()];
  const sharedTokens =
    (survey.sharedTokens ?? 0) + (call.shared ? tokensOf(call.shared.preamble + call.shared.data) : 0);
  const batches = () => planBatches(missing, (e) => survey.sizeOf(e.item), { ...room, data: room.data - sharedTokens });
  const total = (batch: Entry[], part: keyof Size) => batch.reduce((sum, e) => sum + survey.sizeOf(e.item)[part], 0);
  const answered = new Map<string, Result>();
  const unsaved: { answers: { key: string; answer: Result }[]; seenUntil: string }[] = [];

  async function askOnce(batch: Entry[], earlierProblem?: string): Promise<void> {
    const items = batch.map((entry) => entry.item);
    const { data, read } = survey.present(items);
    const results = await attempt(
      { ...call, data: presentData({ ...data, problemWithYourLastReply: earlierProblem }) },
      total(batch, "answer"),
      (text) => read(parseReply(text, survey.schema)),
    );
    const answers = batch.map(({ key }, index) => ({ key, answer: results[index] as Result }));
    const seenUntil = (survey.timeOf && items.map(survey.timeOf).sort().at(-1)) || until;
    if (context.saveTogether) unsaved.push({ answers, seenUntil });
    else cache.save(answers, seenUntil);
    for (const { key, answer } of answers) answered.set(key, answer);
  }

  async function ask(batch: Entry[], halvings: number, earlierProblem?: string): Promise<void> {
    try {
      await askOnce(batch, earlierProblem);
    } catch (error) {
      if (!(error instanceof BadReply)) throw error;
      if (batch.length === 1 && earlierProblem === undefined) return ask(batch, halvings, error.problem);
      if (batch.length === 1 || halvings === MAX_HALVINGS) {
        throw new BadReply(
          error.problem,
          batch.map((entry) => survey.describe(entry.item)),
        );
      }
      const middle = Math.ceil(batch.length / 2);
      await allAnswers([batch.slice(0, middle), batch.slice(middle)].map((half) => ask(half, halvings + 1)));
    }
  }

  return {
    known: entries.map((entry) => entry.result),
    estimate(): CostEstimate {
      const calls = batches().length;
      const overhead = tokensOf(call.instructions) + sharedTokens;
      return { calls, tokens: calls * overhead + total(missing, "data") + total(missing, "answer") };
    },
    async run(onBatch: (done: number, all: number) => void): Promise<Result[]> {
      const all = batches();
      let done = 0;
      // A batch keeps its place through its retries, so that a hopeless model is found out before all have been sent.
      const start = new Bottleneck({ maxConcurrent: context.concurrency }).wrap((batch: Entry[]) => ask(batch, 0));
      await allAnswers(all.map((batch) => start(batch).then(() => onBatch(++done, all.length))));
      for (const { answers, seenUntil } of unsaved) cache.save(answers, seenUntil);
      return entries.map(({ key, result }) => (result === undefined ? (answered.get(key) as Result) : result));
    },
  };
}
