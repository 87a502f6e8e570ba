import { z } from "zod";
import { IncompleteError } from "../../errors.js";

export interface HttpReply {
  status: number;
  headers: Headers;
  text: string;
}

/** GitHub gave up on a request, in one of its many ways. A smaller or later request may succeed. */
export class Overloaded extends IncompleteError {
  constructor(readonly symptom: string) {
    super(`GitHub is not answering properly (${symptom}). Run the command again later.`);
  }
}

const apiError = z.object({
  message: z.string().default(""),
  type: z.string().optional(),
  code: z.string().optional(),
  path: z.array(z.union([z.string(), z.number()])).nullish(),
  locations: z.unknown().optional(),
  extensions: z.object({ code: z.string().optional() }).optional(),
});
export type ApiError = z.infer<typeof apiError>;

/** REST's `errors` holds objects, but for a review it holds strings. */
const failure = z.object({
  message: z.string().default(""),
  errors: z.array(z.preprocess((e) => (typeof e === "string" ? { message: e } : e), apiError)).default([]),
});

/** What a REST or GraphQL body says went wrong. An HTML page says nothing, and so stays out of every log. */
export function failureIn(body: unknown): { message: string; errors: ApiError[] } {
  const { message, errors } = failure.safeParse(body).data ?? { message: "", errors: [] };
  const parts = new Set([message, ...errors.map((error) => error.message)].filter(Boolean));
  return { errors, message: shortMessage([...parts].join("; ")) };
}

export function shortMessage(message: string): string {
  return message.replace(/\s+/g, " ").slice(0, 300).trim().replace(/\.$/, "");
}

/** The reply's data, if it has the shape that was asked for. A cut-off reply does not. */
export function expectShape<T>(schema: z.ZodType<T>, data: unknown): T {
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  throw new Overloaded(`a reply without a valid ${parsed.error.issues[0]?.path.join(".") || "body"}`);
}
