import { runBacktest } from "../../src/backtest/run-backtest.js";
import { ALL } from "../../src/config/resolve-category.js";
import { storedHistory } from "../../src/store/stored-history.js";
import { comment, pull, REPO, storeOf } from "../support/history.js";

/** Three areas of an invented project, each with an ask of its own and the check that this raises. */
export const AREAS = [
  { path: "core/engine.py", check: "add-tests", ask: "Please add a unit test for this." },
  { path: "docs/guide.md", check: "fix-typos", ask: "There is a typo here, please fix it." },
  { path: "kernels/blur.cu", check: "name-magic-numbers", ask: "This magic number should be a named constant." },
];

const SUBJECTS = ["loader", "parser", "queue", "writer", "cache", "router", "planner"];

/** Pull n is merged on day n of 2025, in the area that n selects. */
export function areaPull(n, extra = [], fields = {}) {
  const { path, ask } = AREAS[n % AREAS.length];
  const body = `${ask} I mean in the ${SUBJECTS[n % SUBJECTS.length]}, near step ${n}.`;
  const first = comment(body, { commentId: String(1000 + n), path, author: `reviewer-${n % 4}` });
  return pull(n, [first, ...extra], { files: [path], ...fields });
}

export const areaPulls = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => areaPull(from + at));

export const dayOf = (n) => pull(n).mergedAt;

export function backtestOf(pulls, request = {}) {
  const settings = { packs: [], allowReviewers: [], denyReviewers: [] };
  const store = Array.isArray(pulls) ? storeOf(pulls) : pulls;
  return runBacktest(storedHistory(store, [REPO]), { name: "widgets-review-all", category: ALL, settings, ...request });
}

export const patchOf = (path, ...added) =>
  [
    `--- a/${path}`,
    `+++ b/${path}`,
    `@@ -1,1 +1,${added.length + 1} @@`,
    " start",
    ...added.map((line) => `+${line}`),
    "",
  ].join("\n");
