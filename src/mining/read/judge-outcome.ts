import type { ThreadComment } from "../../store/records.js";
import type { Outcome } from "../../vocabulary.js";
import type { Signal } from "../load-catalogue.js";

export interface Answer {
  by: "author" | "reviewer";
  signals: Set<Signal>;
}

/** How the exchange after a comment ended. The last word counts; without one, a line that changed is agreement. */
export function judgeOutcome(comment: ThreadComment, answers: Answer[]): Outcome {
  for (const { by, signals } of answers.toReversed()) {
    if (by === "author" && signals.has("dispute")) return "disputed";
    if (by === "author" && signals.has("agreement")) return "accepted";
    if (by === "reviewer" && signals.has("retraction")) return "disputed";
  }
  return comment.outdated ? "accepted" : "unknown";
}
