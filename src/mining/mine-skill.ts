import { groupBy } from "../collections.js";
import type { CostEstimate, Model } from "../llm/model.js";
import { FORMAT_VERSION, ruleSchema, type Source, skillSchema } from "../skill/skill-schema.js";
import type { History } from "../store/stored-history.js";
import { withDetectorCost } from "./detectors/ask-for-detectors.js";
import { describeDropped, settleDetectors } from "./detectors/settle-detectors.js";
import type { Tree } from "./detectors/try-detector.js";
import { findCompanions } from "./find-companions.js";
import { findPatterns } from "./find-patterns.js";
import { gatherFeedback } from "./gather-feedback.js";
import { indexAsks } from "./index-asks.js";
import { learnTriggers } from "./learn-triggers.js";
import { planModelMining } from "./model/mine-with-model.js";
import { openReader } from "./open-reader.js";
import { rankRules } from "./rank-rules.js";
import { droppedReading, keptReading } from "./read-feedback.js";
import { mergedWithin } from "./select-pulls.js";
import type { Feedback, Mined, MineRequest } from "./types.js";

/** How many of the newest pulls outside the category are read, to tell what is distinctive of it. */
const BASELINE_PULLS = 600;

/** Detectors must be quiet on the merged code in `trees`. */
export async function mineSkill(history: History, request: MineRequest, trees: Tree[] = []): Promise<Mined> {
  const { name, category, sample, model, onProgress } = request;
  const reader = openReader(history, request);
  const { feedback: candidates, dropped, read, warnings } = gatherFeedback(history, request, reader);
  const modelled = model && (await planModelMining(model, history, candidates, request).run(reader.catalogue.checks));
  const feedback = candidates.filter(({ asks }) => asks.length > 0);
  const readings = [
    ...dropped,
    ...candidates.map((item) => (item.asks.length > 0 ? keptReading(item) : droppedReading(item.comment, "chatter"))),
  ];
  if (feedback.length === 0) return { skill: undefined, runnersUp: [], readings };

  onProgress?.("Finding what recurs");
  const merged = history.pulls.filter((pull) => mergedWithin(pull, request));
  const titles = merged.map(({ title }) => title ?? "");
  const index = indexAsks(
    feedback.flatMap(({ asks }) => asks),
    titles,
  );
  const patterns = modelled?.patterns ?? findPatterns(index, reader.catalogue);

  const others = merged
    .filter((pull) => !read.has(pull))
    .sort((a, b) => Date.parse(a.mergedAt ?? "1970") - Date.parse(b.mergedAt ?? "1970"))
    .slice(-BASELINE_PULLS);
  const elsewhere = reader
    .read(others, (step) => onProgress?.(`${step} outside the category, for comparison`))
    .flatMap((pull) => pull.feedback.flatMap(({ asks }) => asks));

  const settled = await settleDetectors(patterns, feedback, { model, until: request.until, trees });
  const ranked = rankRules(settled, index, elsewhere);
  const skill = skillSchema.parse({
    formatVersion: FORMAT_VERSION,
    name,
    category: category.name,
    sample,
    sources: sourcesOf(feedback),
    routing: category.routing,
    warnings,
    threadsRead: modelled?.threadsRead,
    companions: findCompanions([...read]),
    rules: learnTriggers(ranked.rules, read),
    lessons: ranked.lessons,
  });
  const runnersUp = ranked.runnersUp.map((rule) => ruleSchema.parse(rule));
  return { skill, runnersUp, readings, notes: describeDropped(settled, skill.rules) };
}

/** What `mineSkill` would ask of the model, apart from what the cache answers. Nothing is sent. */
export function estimateMining(history: History, request: MineRequest & { model: Model }): CostEstimate {
  const { feedback } = gatherFeedback(history, request, openReader(history, request));
  return withDetectorCost(planModelMining(request.model, history, feedback, request).estimate);
}

function sourcesOf(feedback: Feedback[]): Source[] {
  return [...groupBy(feedback, ({ pull }) => pull.repo)].map(([repo, own]) => {
    const times = own.map(({ comment }) => comment.createdAt).sort();
    return {
      repo,
      pulls: new Set(own.map(({ pull }) => pull)).size,
      comments: own.length,
      from: times[0],
      to: times.at(-1),
    };
  });
}
