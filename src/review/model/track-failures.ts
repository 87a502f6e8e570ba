import { IncompleteError } from "../../errors.js";
import { AnswersPending } from "../../llm/failures.js";
import type { ReportedCheck } from "../review.js";

/** Lets the other questions of a review go on when one fails, and remembers what is missing. */
export interface Failures {
  /** The answer, or undefined when the question failed or is pending. */
  one<T>(name: string, answer: Promise<T>): Promise<T | undefined>;
  /** Handoff tasks await answers, on which the questions of the next stage will depend. */
  pending(): boolean;
  list(): ReportedCheck[];
}

export function trackFailures(): Failures {
  const tasks = new Set<string>();
  const failed = new Map<string, Set<string>>();
  return {
    one: (name, answer) =>
      answer.catch((error: unknown) => {
        if (error instanceof AnswersPending) for (const task of error.tasks) tasks.add(task);
        else if (error instanceof IncompleteError)
          failed.set(error.message, new Set(failed.get(error.message)).add(name));
        else throw error;
        return undefined;
      }),
    pending: () => tasks.size > 0,
    list: () => [
      ...[...failed].map(([detail, names]) => ({ name: [...names].sort().join("; "), detail })),
      ...(tasks.size > 0
        ? [{ name: "model review", detail: new AnswersPending([...tasks]).message, tasks: [...tasks].sort() }]
        : []),
    ],
  };
}
