import { z } from "zod";
import type { Config } from "../../config/config-schema.js";
import { oneOf } from "../../config/fields.js";
import { IncompleteError } from "../../errors.js";
import { allAnswers } from "../../llm/failures.js";
import type { Model } from "../../llm/model.js";
import { briefChange } from "../../review/brief/brief-change.js";
import { renderBrief } from "../../review/brief/render-brief.js";
import { placeFinding } from "../../review/given-findings.js";
import { sentence } from "../../review/model/find-candidates.js";
import { wrapRow } from "../../review/model/fit-context.js";
import type { Lens } from "../../review/model/load-lenses.js";
import { passesFor } from "../../review/model/mode-passes.js";
import { presentDiff } from "../../review/model/present-diff.js";
import { mostWanted } from "../../review/most-wanted.js";
import { contextOf, type ReviewRequest, reviewChange } from "../../review/review-change.js";
import { splitLines } from "../../text/lines.js";
import { redactLines } from "../../text/sanitise/redact-lines.js";
import { SEVERITIES } from "../../vocabulary.js";
import type { Arm } from "./run-trial.js";

export interface ArmSetup extends Pick<Config, "templates"> {
  settings: Config["review"];
  ownLenses: Lens[];
  maxFindings: number;
}

/** All that differs between the arms: a skill and past threads, or nothing. */
type ArmHistory = Pick<ReviewRequest, "skills" | "store" | "similar">;

/** `review` in standard mode. */
export function reviewArm(model: Model, setup: ArmSetup, history: ArmHistory): Arm {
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
      const request = { change, ...history, route: false, settings: setup.settings, passes };
      const { complete, findings, questions } = await reviewChange(request);
      if (complete)
        return mostWanted([...findings, ...questions], (await contextOf(request)).rules, setup.maxFindings).kept;
      // A review goes on past a question that failed, but here the missing part would count against its arm.
      await allAnswers(asked);
      throw new IncompleteError(`The review of ${change.target.label} did not finish. Run the command again.`);
    },
  };
}

const answerSchema = z.object({
  findings: z.array(
    z.object({
      path: z.string(),
      quote: z.string(),
      line: z.number().int(),
      title: sentence,
      problem: sentence,
      fix: z.string(),
      severity: oneOf(SEVERITIES),
    }),
  ),
});

/** One call, as an agent reviews. The two arms' questions differ only in that the one with a skill has its brief. */
export function briefArm(model: Model, { settings, ownLenses, maxFindings }: ArmSetup, history: ArmHistory): Arm {
  const rowsOf = (texts: string[]) => redactLines(texts.flatMap(splitLines)).filter(Boolean).flatMap(wrapRow);
  return {
    model,
    async review(change) {
      const request = { change, ...history, route: false, settings, ownLenses };
      const context = await contextOf(request);
      const brief = history.skills.length > 0 && renderBrief(await briefChange(request), "markdown");
      const { findings } = await model.ask({
        template: "backtest/review",
        values: { count: maxFindings },
        schema: answerSchema,
        data: {
          description: rowsOf(change.commitMessages ?? [change.title ?? "", change.description ?? ""]),
          diff: (await presentDiff(context.files, Number.POSITIVE_INFINITY)).flatMap(({ rows }) => rows),
          ...(brief && { brief: splitLines(brief).filter(Boolean) }),
        },
      });
      return Promise.all(findings.slice(0, maxFindings).map((each) => placeFinding({ ...each, ruleId: "" }, context)));
    },
  };
}
