import Bottleneck from "bottleneck";
import { IncompleteError } from "../errors.js";
import { type Backend, type Limits, type ModelCall, type ModelReply, promptOf } from "./backend.js";
import { tokensOf } from "./count-tokens.js";
import { AnswersPending, BadReply } from "./failures.js";
import type { Usage } from "./model.js";
import { tokenBudget } from "./token-budget.js";

/** A batch can fail seven times before its smallest parts are tried. */
const BAD_PER_BATCH = 8;

/** One attempt at a call. `read` turns the reply into a result, or throws `BadReply`. */
export type Attempt = <T>(call: ModelCall, expectedOutput: number, read: (text: string) => T) => Promise<T>;

/** Sends calls within the limits of concurrency and budget, and counts them in `usage`. */
export function makeCalls(backend: Backend, limits: Limits, budget: number, usage: Usage): Attempt {
  const limiter = new Bottleneck({ maxConcurrent: limits.concurrency });
  const reserve = tokenBudget(budget, limits.answerTokens);
  let fatal: unknown;
  let badInARow = 0;
  // A model that fails this often in a row will not manage the remaining batches either.
  const maxBadInARow = BAD_PER_BATCH * (limits.concurrency + 1);

  async function send(call: ModelCall, expectedOutput: number): Promise<ModelReply> {
    const input = tokensOf(promptOf(call));
    const { maxTokens, settle } = await reserve(input, expectedOutput);
    let spent = input + expectedOutput;
    try {
      if (fatal) throw fatal;
      const reply = await backend.send(call, maxTokens);
      const tokens = reply.tokens ?? { input, output: tokensOf(reply.text) };
      spent = tokens.input + tokens.output;
      usage.calls++;
      usage.inputTokens += tokens.input;
      usage.outputTokens += tokens.output;
      usage.estimated ||= !reply.tokens;
      return reply;
    } catch (error) {
      if (!(error instanceof AnswersPending)) fatal ??= error;
      throw error;
    } finally {
      settle(spent);
    }
  }

  function reject(call: ModelCall, { problem }: BadReply): void {
    usage.rejected++;
    backend.sendBack?.(call, problem);
    if (++badInARow < maxBadInARow) return;
    fatal ??= new IncompleteError(
      `The model gave ${badInARow} unusable replies in a row; in the last, ${problem}. Choose another --model.`,
    );
  }

  return (call, expectedOutput, read) =>
    limiter.schedule(async () => {
      if (fatal) throw fatal;
      const reply = await send(call, expectedOutput);
      try {
        if (reply.problem) throw new BadReply(reply.problem);
        const result = read(reply.text);
        badInARow = 0;
        return result;
      } catch (error) {
        if (error instanceof BadReply) reject(call, error);
        throw error;
      }
    });
}
