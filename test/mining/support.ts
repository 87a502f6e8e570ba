import { miningSettings } from "../../src/config/mining-settings.js";
import { ALL } from "../../src/config/resolve-category.js";
import { loadCatalogue } from "../../src/mining/load-catalogue.js";
import { mineSkill } from "../../src/mining/mine-skill.js";
import { readFeedback } from "../../src/mining/read-feedback.js";
import { listRepos } from "../../src/store/read-history.js";
import { storedHistory } from "../../src/store/stored-history.js";
import { comment, pull, storeOf } from "../support/history.js";

export const catalogue = loadCatalogue();

/** What mining makes of these comments on one pull. */
export const read = (comments, fields = {}) => readFeedback(pull(1, comments, fields), catalogue);

/** The checks that one comment raises. */
export const checksOf = (body, fields = {}) =>
  read([comment(body, fields)]).feedback.flatMap(({ asks }) =>
    asks.flatMap(({ checks }) => checks.map(({ id }) => id)),
  );

export async function mine(pulls, { settings = {}, ...request } = {}) {
  const store = storeOf(pulls);
  const history = storedHistory(store, listRepos(store));
  return mineSkill(history, { name: "test", category: ALL, settings: miningSettings.parse(settings), ...request });
}

/** A pull for each text, numbered from `first`, with a few reviewers taking turns. */
export const raisedOn = (first, texts, fields = {}, pullFields = {}) =>
  texts.map((text, index) =>
    pull(first + index, [comment(text, { author: `reviewer${index % 4}`, ...fields })], pullFields),
  );

export const times = (count, text) => Array.from({ length: count }, () => text);
