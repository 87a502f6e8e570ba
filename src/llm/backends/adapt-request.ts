import { type ModelCall, type ModelReply, promptOf } from "../backend.js";
import { tokensOf } from "../count-tokens.js";
import { digest } from "../digest.js";
import { explainRefusal, type Refusal, refusalOf, type Service } from "./http.js";
import { isOverContext } from "./read-failure.js";

/** The ways to get JSON, the strictest first. Under each of them the prompt shows the schema, and the reply is validated. */
const FORMATS = ["schema", "smallSchema", "jsonMode", "none"] as const;

/** What servers differ in. Each starts at the usual form, and changes when the server refuses that. */
export interface RequestForm {
  format: (typeof FORMATS)[number];
  maxTokens: number;
  maxTokensName: "max_tokens" | "max_completion_tokens";
  systemRole: boolean;
  stream: boolean;
  /** The key goes in a header of its own, and not in `Authorization`. */
  keyHeader: boolean;
  apiVersion?: string;
}

/** The first general release of Azure's API that has structured outputs. */
const AZURE_API_VERSION = "2024-10-21";

/** Nothing useful fits in less. */
const MIN_ANSWER_TOKENS = 512;

const ABOUT_FORMAT =
  /response.?format|json.?(object|mode)|structured.?output|output_(config|format)|schema|grammar|guided|\bstrict\b|requested parameters/i;
const TOO_COMPLEX =
  /too (complex|large|big|many|deep|long)|complexity|nest(ed|ing)|exceed|compil|invalid schema|\benum\b/i;
const ABOUT_ROLE =
  /\bsystem\b.{0,20}\b(role|message|prompt|instruction)|\brole\b.{0,60}\bsystem\b|developer instruction|roles must alternate|only user and assistant/i;
const MUST_STREAM = /(only|must|require).{0,40}\bstream|\bstream.{0,40}(only|must|require)|non-stream/i;
const ABOUT_MAX_TOKENS = /max[_ ]?(completion_|output_?|new_)?tokens/i;
const TOO_HIGH = /too (large|high|big)|at most|less than|range|maximum|exceed|greater than|between|<=|limit/i;

/** One way to change a refused request, or nothing where the refusal is not its matter. */
export type Remedy = (refusal: Refusal, form: RequestForm) => Partial<RequestForm> | false;

/** llama.cpp and Ollama answer 500 to what their templates and grammars cannot take, and OpenRouter 404. */
const isAboutRequest = ({ status }: Refusal) => [400, 404, 422, 500, 501].includes(status);

function whenSaid(words: RegExp, change: (form: RequestForm, reason: string) => ReturnType<Remedy>): Remedy {
  return (refusal, form) => isAboutRequest(refusal) && words.test(refusal.reason) && change(form, refusal.reason);
}

export const REMEDIES = {
  keyHeader: ({ status }, form) => status === 401 && !form.keyHeader && { keyHeader: true },
  apiVersion: whenSaid(
    /api.version|^resource not found/i,
    (form) => !form.apiVersion && { apiVersion: AZURE_API_VERSION },
  ),
  maxTokensName: whenSaid(
    ABOUT_MAX_TOKENS,
    (form, reason) =>
      form.maxTokensName === "max_tokens" &&
      /unsupported|not (supported|permitted|allowed)|unknown|unrecogni|deprecated|instead/i.test(reason) &&
      !/too large|at most/i.test(reason) && { maxTokensName: "max_completion_tokens" },
  ),
  maxTokens: whenSaid(ABOUT_MAX_TOKENS, (form, reason) => {
    const lower = (reason.match(/\b\d{3,7}\b/g) ?? []).map(Number).filter((number) => number < form.maxTokens);
    const maxTokens = lower.some((n) => n >= MIN_ANSWER_TOKENS) ? Math.max(...lower) : Math.floor(form.maxTokens / 2);
    return TOO_HIGH.test(reason) && maxTokens >= MIN_ANSWER_TOKENS && { maxTokens };
  }),
  format: whenSaid(ABOUT_FORMAT, (form, reason) => {
    // A smaller schema helps only where the complaint is about this one's size.
    const takesNoSchema = form.format === "schema" && !TOO_COMPLEX.test(reason);
    const format = takesNoSchema ? "jsonMode" : FORMATS[FORMATS.indexOf(form.format) + 1];
    return format !== undefined && !/json_validate_failed/.test(reason) && { format };
  }),
  systemRole: whenSaid(ABOUT_ROLE, (form) => form.systemRole && { systemRole: false }),
  stream: whenSaid(MUST_STREAM, (form) => !form.stream && { stream: true }),
} satisfies Record<string, Remedy>;

type Send = (call: ModelCall, form: RequestForm) => Promise<ModelReply>;

/** Sends a call until the server takes its form. What a model refused once is not tried again in this run. */
export function adaptingSender(send: Send, remedies: Remedy[], service: Service) {
  const learnt = new Map<string, Partial<RequestForm>>();

  return async function sendAdapting(call: ModelCall, maxTokens: number): Promise<ModelReply> {
    // What is learnt holds for the model or, where a schema was too complex, for that schema alone.
    const [ofModel, ofSchema] = [digest([call.model]), digest([call.model, call.schema])];
    const usual = {
      format: "schema",
      maxTokensName: "max_tokens",
      systemRole: true,
      stream: false,
      keyHeader: false,
    } as const;
    const known = { ...usual, maxTokens, ...learnt.get(ofModel), ...learnt.get(ofSchema) };
    let form: RequestForm = { ...known, maxTokens: Math.min(maxTokens, known.maxTokens) };
    let denial: Refusal | undefined;
    for (;;) {
      try {
        return await send(call, form);
      } catch (error) {
        const refusal = refusalOf(error);
        // A key that is wrong in both headers is best explained by the usual one.
        if (refusal.status === 401) denial ??= refusal;
        const overflows = isOverContext(refusal.reason);
        const change = overflows
          ? fitAnswer(refusal, form, call)
          : remedies.map((remedy) => remedy(refusal, form)).find(Boolean);
        if (!change) return explainRefusal((refusal.status === 401 && denial) || refusal, service);
        form = { ...form, ...change };
        const scope = change.format && TOO_COMPLEX.test(refusal.reason) ? ofSchema : ofModel;
        if (!overflows) learnt.set(scope, { ...learnt.get(scope), ...change });
      }
    }
  };
}

/** vLLM and OpenRouter count the tokens that are kept for the answer against the context, so no smaller question may fit. */
function fitAnswer({ reason }: Refusal, form: RequestForm, call: ModelCall): ReturnType<Remedy> {
  const context = Number(/context length (?:is|of) (?:only )?(\d+)/i.exec(reason)?.[1]);
  const maxTokens = context - tokensOf(promptOf(call));
  return maxTokens >= MIN_ANSWER_TOKENS && maxTokens < form.maxTokens && { maxTokens };
}

/** The schema that the server is to enforce, if any. The small one keeps the shape, and leaves the values to validation. */
export function schemaFor({ schema }: ModelCall, { format }: RequestForm): Record<string, unknown> | undefined {
  if (format !== "smallSchema") return format === "schema" ? schema : undefined;
  // A property can have one of these names too, but its value is then an object.
  const isDetail = (key: string, value: unknown) =>
    (key === "enum" && Array.isArray(value)) || (key === "description" && typeof value === "string");
  return JSON.parse(JSON.stringify(schema, (key, value) => (isDetail(key, value) ? undefined : value)));
}
