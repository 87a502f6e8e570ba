import { resolveCategory } from "../../config/resolve-category.js";
import { FEW_PULLS } from "../../mining/gather-feedback.js";
import { selectPulls } from "../../mining/select-pulls.js";
import { pullKey } from "../../skill/count-evidence.js";
import { historyEnd, reposOf } from "../../skill/describe-rule.js";
import type { Evidence, Skill } from "../../skill/skill-schema.js";
import type { Store } from "../../store/open-store.js";
import { listFeedback } from "../../store/query/count-comments.js";
import { lendReadings, unreadPulls } from "../../store/query/unread-pulls.js";
import type { PullRef } from "../../store/records.js";
import { storedHistory } from "../../store/stored-history.js";
import { readPulls } from "../read-pulls.js";
import { monthIn } from "./divide-time.js";

/** Each reviewed pull, by its `pullKey`, with the month of its first feedback as YYYY-MM. A pull has one month. */
export type PullMonths = Map<string, string>;

/**
 * The reviewed pulls that the skill was mined from. A skill records only how many they were, so they are selected again.
 * It is empty when the database holds none of them, as then there is nothing to take a share of.
 */
export function datePulls(store: Store, skill: Skill, evidence: Evidence[], configFile?: string): PullMonths {
  const history = storedHistory(store, reposOf(skill));
  const named = { name: skill.category, title: skill.title ?? skill.category, routing: skill.routing };
  // Only a category that nobody defined is also found by search.
  const search = skill.settings && !skill.settings.customCategory ? resolveCategory(skill.category).search : undefined;
  const months: PullMonths = new Map();
  const date = (pull: Pick<Evidence, "repo" | "pull">, time?: string) => {
    const [month, known] = [monthIn(time), months.get(pullKey(pull))];
    if (month && (!known || month < known)) months.set(pullKey(pull), month);
  };

  for (const selection of selectPulls(history, { ...named, search }, skill.settings ?? {})) {
    if (months.size >= FEW_PULLS) break;
    const pulls = selection.pulls();
    readUnread(store, pulls, configFile);
    for (const row of listFeedback(store, { pulls, until: historyEnd(skill) })) date(row, row.month);
  }
  if (months.size > 0) for (const comment of evidence) date(comment, comment.createdAt);
  return months;
}

/** The month of each reviewed pull on which the evidence was raised. */
export function monthsRaised(evidence: Evidence[], monthOf: PullMonths): string[] {
  return [...new Set(evidence.map(pullKey))].flatMap((pull) => monthOf.get(pull) ?? []);
}

/** A database that this skill was not mined from has yet to tell feedback from the rest. */
function readUnread(store: Store, pulls: PullRef[], configFile?: string): void {
  const keyOf = ({ repo, number }: PullRef) => pullKey({ repo, pull: number });
  const wanted = new Set(pulls.map(keyOf));
  const unread = unreadPulls(store).filter((pull) => wanted.has(keyOf(pull)));
  if (unread.length > 0) lendReadings(store, readPulls(store, unread, configFile));
}
