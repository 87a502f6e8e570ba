export interface ModelCall {
  /** The template's name, fit for a file name. */
  name: string;
  /** Undefined leaves the choice to the back end. */
  model: string | undefined;
  /** What comes before the instructions, the same whatever the template. */
  shared?: { preamble: string; data: string };
  instructions: string;
  data: string;
  schema: Record<string, unknown>;
}

/** A call in the order in which it is read. Prefix caches match from the first byte, so what calls share leads. */
export function partsOf({ shared, instructions, data }: ModelCall): [system: string, ...user: string[]] {
  return shared ? [shared.preamble, shared.data, instructions, data] : [instructions, data];
}

export function promptOf(call: ModelCall): string {
  return partsOf(call).join("\n\n");
}

/** The same call, with `rewrite` applied to the parts that others wrote. */
export function mapMaterial({ shared, data, ...call }: ModelCall, rewrite: (json: string) => string): ModelCall {
  return { ...call, shared: shared && { ...shared, data: rewrite(shared.data) }, data: rewrite(data) };
}

export interface ModelReply {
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
  send(call: ModelCall, maxTokens: number): Promise<ModelReply>;
  /** For answers that their author can mend: explains the problem and throws, in place of a retry. */
  sendBack?(call: ModelCall, problem: string): never;
}

export const TRUNCATED = "the reply was cut off at the limit of tokens (llm.answerTokens)";
export const REFUSED = "the model refused to answer";
export const TOO_LONG = "the question does not fit the model's context (lower --llm-context)";
