import { z } from "zod";
import { tokensOf } from "../../llm/count-tokens.js";
import { digest } from "../../llm/digest.js";
import type { Survey } from "../../llm/model.js";
import { CONCERNS, type Concern, NATURES } from "../../vocabulary.js";
import type { ChosenThread } from "./choose-threads.js";
import { nearestOf, takeInTurns } from "./find-nearest.js";
import {
  byShownNumber,
  type DraftGroup,
  LONG_INDEX,
  type ModelRun,
  type RuleDraft,
  readArea,
  readWording,
} from "./rule-draft.js";

const numbers = z.array(z.int());
const text = z.string();
const concern = z.enum(CONCERNS);

const answerSchema = z.object({
  rules: z.array(
    z.object({
      title: text,
      why: text,
      threads: numbers,
      nature: z.enum(["convention", "general"]),
      id: text,
      area: text,
      names: z.array(text),
      wrong: text,
      right: text,
      approval: z.boolean(),
      concern,
      severity: z.enum(["critical", "high", "medium", "low"]),
    }),
  ),
  known: z.array(z.object({ rule: z.int(), threads: numbers })),
  singles: z.array(z.object({ thread: z.int(), title: text, why: text, nature: z.enum(NATURES), concern })),
  rest: z.array(z.object({ concern: z.enum([...CONCERNS, "none"]), threads: numbers })),
});
type ReadingAnswer = z.infer<typeof answerSchema>;

/** What the model made of one thread. */
export interface ThreadVerdict {
  /** Absent when the model passed the thread over. */
  concern?: Concern | "none";
  /** `place` is 0 for the clearest of a draft's threads. */
  cites: { draft: RuleDraft; place: number }[];
}

/** What is known before the threads are read. */
export interface EarlierReading {
  rules: DraftGroup[];
  /** The keys of all the threads that the history has now. */
  keys: Set<string>;
  /** How many of them this run is to have read in the end. */
  chosen: number;
}

/** A rule takes about 150 tokens and a single 60, and there is one of each for every twelve threads or so. */
const ANSWER_TOKENS = 20;
const THREADS_PER_SINGLE = 10;
const MIN_SINGLES = 10;

/** By how much this prompt and its schema pass the room that every question leaves for instructions. */
const LONG_PROMPT_TOKENS = 200;

const SOURCES = 3;
const NEAREST_RULES = 3;

/** What the model is not asked about a request that one thread made. */
const SINGLE = { id: "", area: "", severity: "medium", approval: false, wrong: "", right: "" } as const;

const showKnown = ({ title }: DraftGroup, index = LONG_INDEX) => [index + 1, title];

/** Asks what recurs in each batch of threads. A thread's verdict stands however the history grows later. */
export function readingSurvey(
  threads: ChosenThread[],
  earlier: EarlierReading,
  { model, scope, until }: ModelRun,
): Survey<ChosenThread, ReadingAnswer, ThreadVerdict> {
  const knownTokens = Math.min(model.dataTokens / 3, tokensOf(earlier.rules.map(showKnown)) + 2 * earlier.rules.length);
  const nearest = nearestOf(earlier.rules, ({ title, why }) => `${title} ${why}`);
  return {
    template: "mining/read",
    schema: answerSchema,
    items: threads,
    until,
    sharedTokens: knownTokens + LONG_PROMPT_TOKENS,
    keyOf: ({ key }) => [scope, key],
    describe: ({ feedback }) => feedback.comment.url,
    sizeOf: ({ tokens }) => ({ data: tokens, answer: ANSWER_TOKENS }),
    // Words that came from a comment go with it when it is edited or deleted, or its writer is denied.
    holds: (_thread, { cites }) => cites.every(({ draft }) => draft.sources.every((key) => earlier.keys.has(key))),
    present(batch) {
      const near = batch.map(({ line }) => nearest(line.join(" ")).slice(0, NEAREST_RULES));
      const known = takeInTurns([earlier.rules, ...near], showKnown, knownTokens);
      return {
        data: {
          maxSingles: Math.max(MIN_SINGLES, Math.round(batch.length / THREADS_PER_SINGLE)),
          knownRules: known.map(showKnown),
          threads: batch.map(({ line }, index) => [index + 1, ...line]),
        },
        read: (answer) => readVerdicts(answer, batch, known, batch.length === earlier.chosen),
      };
    },
  };
}

function readVerdicts(answer: ReadingAnswer, batch: ChosenThread[], known: DraftGroup[], sawAll: boolean) {
  const verdicts = batch.map((): ThreadVerdict => ({ cites: [] }));
  const cite = (draft: RuleDraft, threads: number[], firstPlace = 0) => {
    for (const [at, number] of [...new Set(threads)].entries()) {
      const verdict = byShownNumber(verdicts, number, "thread");
      verdict.concern ??= draft.concern;
      verdict.cites.push({ draft, place: firstPlace + at });
    }
  };

  const singles = answer.singles.map(({ thread, ...single }) => ({
    ...SINGLE,
    names: [],
    ...single,
    threads: [thread],
  }));
  for (const { threads, ...written } of [...answer.rules, ...singles]) {
    const sources = threads.slice(0, SOURCES).map((number) => byShownNumber(batch, number, "thread").key);
    const key = digest([written, sources]).slice(0, 16);
    cite({ ...written, ...readWording(written), area: readArea(written.area), key, sources, sawAll }, threads);
  }
  // The threads that a rule was worded from stay its clearest.
  for (const { rule, threads } of answer.known)
    cite(byShownNumber(known, rule, "known rule").drafts[0], threads, SOURCES);
  for (const { concern, threads } of answer.rest) {
    for (const number of threads) byShownNumber(verdicts, number, "thread").concern ??= concern;
  }
  return verdicts;
}
