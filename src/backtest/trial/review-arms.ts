import type { Config } from "../../config/config-schema.js";
import { IncompleteError } from "../../errors.js";
import { allAnswers } from "../../llm/failures.js";
import type { Model } from "../../llm/model.js";
import type { Lens } from "../../review/model/load-lenses.js";
import { passesFor } from "../../review/model/mode-passes.js";
import { type ReviewRequest, reviewChange } from "../../review/review-change.js";
import type { Arm } from "./run-trial.js";

export interface ArmSetup extends Pick<Config, "templates"> {
  settings: Config["review"];
  ownLenses: Lens[];
}

/** `review` in standard mode. `history` is all that differs between the arms: a skill and past threads, or nothing. */
export function reviewArm(
  model: Model,
  setup: ArmSetup,
  history: Pick<ReviewRequest, "skills" | "store" | "similar">,
): Arm {
  return {
    model,
    async review(change) {
      const asked: Promise<unknown>[] = [];
      const ask: Model["ask"] = (question) => {
        const answer = model.ask(question);
        asked.push(answer);
        return answer;
      };
      const passes = passesFor({ ...setup, model: { ...model, ask } });
      const review = await reviewChange({ change, ...history, route: false, settings: setup.settings, passes });
      if (review.complete) return [...review.findings, ...review.questions];
      // A review goes on past a question that failed, but here the missing part would count against its arm.
      await allAnswers(asked);
      throw new IncompleteError(`The review of ${change.target.label} did not finish. Run the command again.`);
    },
  };
}
