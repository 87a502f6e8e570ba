import { ruleSchema, skillSchema } from "../../src/skill/skill-schema.js";

export const REPO = "example/widgets";

export function range(from, to) {
  return Array.from({ length: to - from + 1 }, (_, index) => from + index);
}

/** A rule with one comment on each of `pulls`, scored by their number. Rules of one `topic` share comments. */
export function rule(id, pulls = [1, 2, 3], { topic = id, repo = REPO, ...fields } = {}) {
  const evidence = pulls.map((pull) => ({
    repo,
    pull,
    commentId: `${topic}-${pull}`,
    url: `https://github.com/${repo}/pull/${pull}#discussion_r${pull}`,
    createdAt: new Date(Date.UTC(2025, 0, pull)).toISOString(),
  }));
  const score = fields.score ?? pulls.length;
  return ruleSchema.parse({
    id,
    title: `Check ${id}.`,
    concern: "correctness",
    severity: "medium",
    origin: "discovered",
    pullCount: pulls.length,
    reviewerCount: 2,
    score,
    scoreFactors: [{ name: "pulls", value: score, note: `${pulls.length} pulls` }],
    evidence,
    ...fields,
  });
}

export function skill(rules, { to = "2025-06-01T00:00:00Z", ...fields } = {}) {
  return skillSchema.parse({
    formatVersion: 1,
    name: "widgets-review-all",
    category: "all",
    sources: [{ repo: REPO, pulls: 100, comments: 200, from: "2025-01-01T00:00:00Z", to }],
    settings: { repos: [REPO] },
    rules,
    ...fields,
  });
}

/** What mining would hand over, from a history in which every earlier comment still stands. */
export function draft(rules, fields) {
  return { skill: skill(rules, fields), runnersUp: [], stands: () => true };
}

export function ids(rules) {
  return rules.map(({ id }) => id);
}
