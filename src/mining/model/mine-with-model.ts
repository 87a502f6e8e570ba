import { BadReply } from "../../llm/failures.js";
import type { CostEstimate, Model } from "../../llm/model.js";
import type { Skill } from "../../skill/skill-schema.js";
import type { History } from "../../store/stored-history.js";
import type { Check } from "../load-catalogue.js";
import type { Feedback, MineRequest, Pattern } from "../types.js";
import { chooseThreads, likeTogether } from "./choose-threads.js";
import { collectDrafts, consolidateDrafts, recallGroups } from "./consolidate-drafts.js";
import { finishPatterns } from "./finish-patterns.js";
import { listThreads } from "./list-threads.js";
import { readingSurvey, type ThreadVerdict } from "./read-threads.js";

export interface ModelMining {
  /** Of what is not in the cache. */
  estimate: CostEstimate;
  /** Also corrects each feedback's `concern`, and empties the `asks` of what asks for nothing. */
  run(checks: Check[]): Promise<{ patterns: Pattern[] } & Pick<Skill, "threadsRead">>;
}

/** What consolidating adds to the cost of reading, roughly. */
const CONSOLIDATION_SHARE = 0.15;

/** Sends nothing until `run`. The model chooses and words; the evidence is the stored comments themselves. */
export function planModelMining(
  model: Model,
  history: History,
  feedback: Feedback[],
  request: MineRequest,
): ModelMining {
  const { category, until, settings } = request;
  const repos = [...new Set(history.pulls.map(({ repo }) => repo))].sort();
  const run = { model, scope: [category.name, ...repos], until };
  const threads = listThreads(feedback.filter(({ comment }) => !model.skipComments.includes(comment.url)));
  const chosen = chooseThreads(threads, settings.readTokens);

  const earlier = { rules: [], keys: new Set(threads.map(({ key }) => key)), chosen: chosen.length };
  const recall = () => model.recall(readingSurvey(chosen, earlier, run));
  const recalled = recall();
  const { groups } = recallGroups(collectDrafts(chosen, recalled), run);
  const rules = groups.filter((group) => group.threads.length > 1);
  const unread = likeTogether(chosen.filter((_thread, at) => !recalled[at]));
  const reading = readingSurvey(
    [...unread, ...chosen.filter((_thread, at) => recalled[at])],
    { ...earlier, rules },
    run,
  );

  const { calls, tokens } = model.estimateSurvey(reading);
  const isOneSitting = calls === 1 && unread.length === chosen.length;
  const more = isOneSitting ? 0 : CONSOLIDATION_SHARE;
  const estimate = { calls: calls + Math.ceil(calls * more), tokens: Math.round(tokens * (1 + more)) };
  return {
    estimate,
    async run(checks) {
      model.announce(`Mining ${category.name}`, estimate);
      await model.survey(reading).catch(adviseSkipping);
      const verdicts = recall();
      const consolidated = await consolidateDrafts(collectDrafts(chosen, verdicts), run);
      const patterns = finishPatterns(consolidated, chosen, checks, model.nameOf());
      applyVerdicts(feedback, new Map(chosen.map((thread, at) => [thread.feedback, verdicts[at]])));
      const isPartial = chosen.length < threads.length;
      return { patterns, threadsRead: isPartial ? { read: chosen.length, of: threads.length } : undefined };
    },
  };
}

/** Where the model gave no verdict, that of the cues stands. */
function applyVerdicts(feedback: Feedback[], verdicts: Map<Feedback, ThreadVerdict | undefined>): void {
  for (const item of feedback) {
    const concern = verdicts.get(item)?.concern ?? (item.doubtful ? "none" : item.concern);
    if (concern === "none") item.asks = [];
    else item.concern = concern;
  }
}

function adviseSkipping(error: unknown): never {
  if (error instanceof BadReply)
    error.message += " To go on without a comment, list its address under llm.skipComments.";
  throw error;
}
