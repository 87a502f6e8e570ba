import type { Model } from "../../llm/model.js";
import { countPulls } from "../count-pulls.js";
import { loadCatalogue } from "../load-catalogue.js";
import { minPullsFor } from "../rank-rules.js";
import type { PatternFinder } from "../types.js";
import { finishPatterns } from "./finish-patterns.js";
import { groupStatements } from "./group-statements.js";
import { placeLatecomers } from "./place-latecomers.js";
import { slugOf } from "./prepare-text.js";
import { restateAsks } from "./restate-asks.js";
import type { Statement, Topic } from "./statement.js";
import { wordTopics } from "./word-topics.js";

export interface FinderOptions {
  /** The request's `until`. No answer that was given in sight of later history is reused. */
  until: string | undefined;
  packs?: string[];
}

/** The model chooses and words; the asks that it returns are the stored comments themselves. */
export function modelPatternFinder(model: Model, { until, packs }: FinderOptions): PatternFinder {
  return async (feedback, category) => {
    const checks = loadCatalogue(packs).checks.filter(({ weight }) => weight > 0);
    const repos = [...new Set(feedback.map(({ pull }) => pull.repo))].sort();
    const run = { model, scope: [category.name, ...repos], until };

    const statements = await restateAsks(feedback, run);
    const grouped = await groupStatements(statements, run);
    const minPulls = minPullsFor(pullsOf(statements));
    // In a very thin history one ask is enough for a tentative rule.
    const candidates = minPulls > 1 ? grouped.topics : [...grouped.topics, ...grouped.loose.map(topicOfOne)];
    const topics = candidates.filter(({ members }) => pullsOf(members) >= minPulls);
    const rules = await placeLatecomers(topics, await wordTopics(topics, checks, run), run);
    return finishPatterns(rules, checks, model.nameOf());
  };
}

function pullsOf(statements: Statement[]): number {
  return countPulls(statements.map(({ ask }) => ask));
}

function topicOfOne(statement: Statement): Topic {
  return { name: slugOf(statement.sentence), check: statement.sentence, members: [statement] };
}
