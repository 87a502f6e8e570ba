import type { AnswerCache } from "../store/answers.js";
import { plural } from "../terminal/output.js";
import type { Backend, Limits } from "./backend.js";
import { tokensOf } from "./count-tokens.js";
import { describeEstimate } from "./describe-usage.js";
import { BadReply } from "./failures.js";
import { makeCalls } from "./make-calls.js";
import { memoryCache } from "./memory-cache.js";
import type { Model, Question, Survey, Tier, Usage } from "./model.js";
import { renderPrompt } from "./render-prompt.js";
import { planSurvey } from "./run-survey.js";

/** Room for the longest of our prompts with its schema. */
const INSTRUCTION_TOKENS = 1900;

/** What a lone question's answer is taken to cost, for estimates and the budget. */
const TYPICAL_ANSWER_TOKENS = 600;

/** Batches are planned to fill this share of an answer's tokens. Reasoning models think in the rest. */
const ANSWER_SHARE = 0.5;

export interface ModelSetup extends Partial<Limits> {
  model?: string;
  verifierModel?: string;
  /** The most tokens that this run may use. */
  budget?: number;
  skipComments?: string[];
  cache?: AnswerCache;
  /** The user's folder of templates. */
  templates?: string;
  onNote?(text: string): void;
  onProgress?(status: string): void;
}

export function createModel(backend: Backend, setup: ModelSetup = {}): Model {
  const limits = limitsOf(backend, setup);
  const usage: Usage = { calls: 0, inputTokens: 0, outputTokens: 0, cached: 0, rejected: 0, estimated: false };
  const room = {
    data: limits.contextTokens - limits.answerTokens - INSTRUCTION_TOKENS,
    answer: limits.answerTokens * ANSWER_SHARE,
  };
  const attempt = makeCalls(backend, limits, setup.budget ?? Number.POSITIVE_INFINITY, usage);
  const cache = setup.cache ?? memoryCache();
  const modelOf = (tier?: Tier) => (tier === "verifier" && setup.verifierModel) || setup.model || backend.defaultModel;
  const nameOf = (tier?: Tier) => modelOf(tier) ?? backend.name;

  function plan<Item, Answer, Result>(survey: Survey<Item, Answer, Result>) {
    const name = survey.template.replace(/\W+/g, "-");
    const call = { name, model: modelOf(survey.tier), ...renderPrompt(survey, setup.templates) };
    return planSurvey(survey, {
      call,
      source: backend.name,
      cache,
      room,
      attempt,
      concurrency: limits.concurrency,
      saveTogether: "sendBack" in backend,
    });
  }

  async function survey<Item, Answer, Result>(survey: Survey<Item, Answer, Result>): Promise<Result[]> {
    const { known, run } = plan(survey);
    usage.cached += known.filter((result) => result !== undefined).length;
    return run((done, all) => setup.onProgress?.(`${survey.template}: ${done} of ${plural(all, "call")} answered`));
  }

  return {
    nameOf,
    dataTokens: room.data,
    skipComments: setup.skipComments ?? [],
    survey,
    ask: async <T>(question: Question<T>) => (await survey(surveyOf(question)))[0] as T,
    recall: (survey) => plan(survey).known,
    estimateSurvey: (survey) => plan(survey).estimate(),
    estimate: (questions) =>
      questions
        .map((question) => plan(surveyOf(question)).estimate())
        .reduce((a, b) => ({ calls: a.calls + b.calls, tokens: a.tokens + b.tokens }), { calls: 0, tokens: 0 }),
    announce(work, estimate) {
      if (estimate.calls === 0) return;
      const budget = setup.budget ? `; the budget is ${plural(setup.budget, "token")}` : "";
      setup.onNote?.(`${work} with ${nameOf()}: ${describeEstimate([estimate])}${budget}.`);
    },
    usage: () => ({ ...usage }),
  };
}

function limitsOf({ limits }: Backend, setup: Partial<Limits>): Limits {
  const contextTokens = setup.contextTokens ?? limits.contextTokens;
  const answerTokens = setup.answerTokens ?? Math.min(limits.answerTokens, contextTokens / 4);
  return {
    contextTokens,
    answerTokens: Math.floor(Math.min(answerTokens, contextTokens / 2)),
    concurrency: setup.concurrency ?? limits.concurrency,
  };
}

function surveyOf<T>({ data, check, ...prompt }: Question<T>): Survey<typeof data, T, T> {
  return {
    ...prompt,
    items: [data],
    keyOf: () => data,
    sizeOf: () => ({ data: tokensOf(data), answer: TYPICAL_ANSWER_TOKENS }),
    describe: () => prompt.template,
    present: () => ({
      data,
      read(answer) {
        const problem = check?.(answer);
        if (problem) throw new BadReply(problem);
        return [answer];
      },
    }),
  };
}
