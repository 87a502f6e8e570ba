export interface Call {
  /** The template's name, fit for a file name. */
  name: string;
  /** Undefined leaves the choice to the back end. */
  model: string | undefined;
  instructions: string;
  data: string;
  schema: Record<string, unknown>;
}

export interface Reply {
  text: string;
  /** Why the text is not a whole answer. */
  problem?: string;
  tokens?: { input: number; output: number };
}

/** What the user's settings may override. */
export interface Limits {
  contextTokens: number;
  answerTokens: number;
  concurrency: number;
}

export interface Backend {
  name: string;
  defaultModel?: string;
  limits: Limits;
  /** Rejects when the service itself fails. Such a failure ends the run. */
  send(call: Call, maxTokens: number): Promise<Reply>;
  /** For answers that their author can mend: explains the problem and throws, in place of a retry. */
  sendBack?(call: Call, problem: string): never;
}

export const TRUNCATED = "the reply was cut off at the limit of tokens (llm.answerTokens)";
export const REFUSED = "the model refused to answer";
export const TOO_LONG = "the question does not fit the model's context (lower --llm-context)";
