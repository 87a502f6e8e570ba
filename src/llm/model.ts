import type { z } from "zod";

/** The finder does the bulk of the work. The verifier judges findings, and is the finder unless the user names another. */
export type Tier = "finder" | "verifier";

export interface Prompt<T> {
  /** `review/find` is templates/prompts/review/find.hbs. It holds the instructions. */
  template: string;
  /** What the template may print. Our own text only: anything that others wrote goes in `data`. */
  values?: Record<string, unknown>;
  /** An object with every property required and no unions, which is what all back ends can enforce. */
  schema: z.ZodType<T>;
  tier?: Tier;
  /**
   * Material that several calls have in common, such as a review's diff. It is shown like `data`, but before the
   * instructions, where a vendor's prefix cache makes it cheap from the second call on. It counts against `dataTokens`.
   * Anthropic and OpenAI put the schema in front of it, so only calls with the same schema and model gain there.
   */
  shared?: Record<string, unknown>;
}

export interface Question<T> extends Prompt<T> {
  /** Shown as JSON, apart from the instructions, with each element of a top-level list on its own line. */
  data: Record<string, unknown>;
  /** Says what is wrong with an answer that fits the schema, such as an id that was not shown. */
  check?(answer: T): string | undefined;
}

/** The same question about many items, asked in batches and remembered item by item. */
export interface Survey<Item, Answer, Result> extends Prompt<Answer> {
  items: Item[];
  /** What the results depend on. An item with a remembered result under this key is not asked about. */
  keyOf(item: Item): unknown;
  /** The tokens that an item adds to a question and to its answer. */
  sizeOf(item: Item): { data: number; answer: number };
  /** The tokens of data that each batch has besides its items and `shared`. */
  sharedTokens?: number;
  /** `read` gives one JSON result for each item, in order, or throws `BadReply`. */
  present(batch: Item[]): { data: Record<string, unknown>; read(answer: Answer): Result[] };
  /** Names an item in the report of what failed. */
  describe(item: Item): string;
  /** Whether a remembered result still serves. */
  holds?(item: Item, result: Result): boolean;
  /** The end of the history that may be read. Results that were given in sight of anything later are not reused. */
  until?: string;
  /** The time of the newest thing that an item shows. Without it, a batch counts as having seen all up to `until`. */
  timeOf?(item: Item): string;
}

export interface CostEstimate {
  calls: number;
  tokens: number;
}

export interface Usage {
  calls: number;
  inputTokens: number;
  outputTokens: number;
  /** Questions and items that the cache answered. */
  cached: number;
  /** Replies that were truncated, refused or malformed. */
  rejected: number;
  /** Some of the tokens were counted by us, because the back end did not say. */
  estimated: boolean;
}

/**
 * `ask` and `survey` reject with an `ExpectedError`: `AnswersPending` when a handoff task awaits its answer, `BadReply`
 * when retries did not help. Gather concurrent questions with `allAnswers`, so that a stage writes all its tasks at once.
 * The same input must give the same question, because a handoff answer is found by the question's content.
 */
export interface Model {
  nameOf(tier?: Tier): string;
  /** How much data fits in one question, by `tokensOf`. */
  readonly dataTokens: number;
  /** Addresses of the comments that the user keeps from this model. */
  readonly skipComments: readonly string[];
  ask<T>(question: Question<T>): Promise<T>;
  survey<Item, Answer, Result>(survey: Survey<Item, Answer, Result>): Promise<Result[]>;
  /** The results that need no call, with undefined for the other items. */
  recall<Item, Answer, Result>(survey: Survey<Item, Answer, Result>): (Result | undefined)[];
  /** What is not in the cache would cost about this much. */
  estimate<T>(questions: Question<T>[]): CostEstimate;
  estimateSurvey<Item, Answer, Result>(survey: Survey<Item, Answer, Result>): CostEstimate;
  /** Tells the user what some work will cost, unless it is free. */
  announce(work: string, estimate: CostEstimate): void;
  usage(): Usage;
}
