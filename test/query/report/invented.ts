import { backtestSchema } from "../../../src/backtest/backtest-schema.js";
import { ruleSchema, skillSchema } from "../../../src/skill/skill-schema.js";
import { writeMarker } from "../../../src/text/finding-marker.js";
import { comment, pull, REPO, storeOf } from "../../support/history.js";

/** An invented history, with two skills and a backtest. It has a reviewed pull every fourth day of 2025's first 240. */

export const MARKUP = `</script></style>"'><img src=x onerror="window.ran=1"><script>window.ran=1</script><!--`;
export const LATE_ASK = "Please pin the `stream` before the launch.";

const ask = (body, fields) => comment(body, { hunk: "@@ -1 +1 @@\n-return 1\n+return 2", ...fields });
const FILLER = "This paragraph is **background**, and goes on for a while.\n\n".repeat(40);

export const history = Array.from({ length: 60 }, (_, index) =>
  pull(4 * index + 1, [
    index < 45
      ? ask("Thanks! Could you add a unit test for this?", { path: `tests/area${index % 15}/test_a.py` })
      : ask(index === 45 ? FILLER + LATE_ASK : LATE_ASK, {
          path: "csrc/moe/launch.cu",
          author: `reviewer-${index % 3}`,
        }),
  ]),
);
// A second comment on one pull, in the next month.
const again = ask("Please add a unit test for the fused_moe path too.", { path: "tests/area0/test_a.py" });
history[7].comments.push({
  ...pull(40, [again]).comments[0],
  pull: history[7].number,
  url: "https://example.test/again",
});
const odd = ask(
  `Please guard \`${MARKUP}\` ${MARKUP}\n\n![x](https://example.test/x.png) [y](javascript:window.ran=1)`,
  {
    path: `src/${MARKUP}/a.py`,
    author: MARKUP,
    hunk: `@@ -1 +1 @@\n-return 1\n+return "${MARKUP}"`,
    url: "javascript:window.ran=1",
  },
);
history.push(pull(2, [odd], { title: MARKUP }));

const comments = history.flatMap((one) => one.comments);
const cite = ({ repo, pull, commentId, url, kind, path, createdAt }) => ({
  repo,
  pull,
  commentId,
  url,
  kind,
  path,
  createdAt,
});

function rule(id, title, concern, words, fields = {}) {
  const cited = comments.filter(({ body }) => body.includes(words));
  const [pullCount, reviewerCount] = ["pull", "author"].map((key) => new Set(cited.map((one) => one[key])).size);
  const scoreFactors = [
    { name: "pulls", value: 2, note: MARKUP },
    { name: "reviewers", value: 1.5, note: "those comments are by 99 reviewers; one voice counts for less" },
  ];
  const facts = { pullCount, reviewerCount, score: 3, scoreFactors, evidence: cited.map(cite) };
  return ruleSchema.parse({
    id,
    title,
    concern,
    severity: "high",
    origin: "model",
    nature: "general",
    ...facts,
    ...fields,
  });
}

const tests = rule("add-tests", "Add a unit test.", "tests", "unit test");
const streams = rule("pin-streams", "Pin the CUDA stream.", "correctness", LATE_ASK, {
  nature: "convention",
  statedIn: [],
  contrast: { wrong: "launch(grid);", right: "launch(grid, stream);" },
  detectors: [
    {
      kind: "syntax",
      language: "cpp",
      rule: { pattern: "launch($GRID)" },
      fix: "launch($GRID, stream)",
      trial: { hits: 12, misses: 3, suggested: { fired: 0, of: 0 }, elsewhere: { fired: 0, of: 46 } },
    },
  ],
});

const skillOf = (name, category, fields) =>
  skillSchema.parse({
    formatVersion: 1,
    name,
    category,
    sources: [{ repo: REPO, pulls: 61, comments: 62, from: history[0].mergedAt, to: history[59].mergedAt }],
    ...fields,
  });

export const skills = [
  skillOf("widgets-review-all", "all", {
    rules: [streams, tests, rule("guards", `Mind ${MARKUP}`, "security", "Please guard", { why: MARKUP })],
    lessons: [rule("warm-up", "Warm the cache.", "performance", FILLER, { nature: "lesson", paths: ["csrc/moe/**"] })],
    setAside: [
      { status: "pending", reason: "", position: 3, rule: rule("new", "Wait for me.", "api", "nothing") },
      { status: "rejected", reason: "too vague", position: 4, rule: rule("vague", "Be clear.", "style", "nothing") },
    ],
  }),
  skillOf("widgets-review-kernels", "kernels", { rules: [streams, { ...tests, id: "it's 100% #1?" }] }),
];

/** The history, with one finding of a rule that was taken up and one of a lens that was ignored. */
export function inventedStore(file?) {
  const posted = ["pin-streams", "lens/security"].map((ruleId, index) =>
    comment(writeMarker({ fingerprints: ["ab"], ruleId }), { authorType: "Bot", isBot: true, outdated: index === 0 }),
  );
  const store = storeOf([...history, pull(3, posted)], file);
  const mark = store.prepare(
    "INSERT INTO marked_thread (repo_id, thread_id, pull, node_id) SELECT id, ?, 3, '' FROM repo",
  );
  for (const { threadId } of posted) mark.run(threadId);
  return store;
}

const estimate = (value) => ({ value, low: Math.max(0, value - 0.05), high: value + 0.05 });
const lead = (value, verdict = "better") => ({ ...estimate(value), verdict });
const arm = (recall) => ({
  recall: estimate(recall),
  matched: 1,
  findingsPerPull: estimate(3),
  cost: { calls: 2, cached: 0, inputTokens: 9, outputTokens: 1 },
});

/** As release 0.1.0 printed it. */
export const releasedBacktest = {
  category: "all",
  repos: [REPO],
  split: "2025-03-01T00:00:00Z",
  pulls: { earlier: 90, later: 30 },
  conclusive: true,
  notes: [MARKUP],
  coverage: {
    feedback: 10,
    covered: 4,
    share: estimate(0.4),
    judge: "Our matcher.",
    rules: [
      { id: "a", title: "A", earlierPulls: 18, laterPulls: 3, laterComments: 3 },
      { id: "b", title: "B", earlierPulls: 9, laterPulls: 0, laterComments: 0 },
    ],
  },
  anticipation: {
    pulls: 20,
    raised: 50,
    at: [3, 5, 10].map((k) => ({
      k,
      recall: { skill: estimate(0.5), frequent: estimate(0.38), catalogue: estimate(0.2), chance: estimate(0.1) },
      differences: { frequent: lead(0.12), catalogue: lead(0.3), chance: lead(0.4) },
    })),
  },
  learningCurve: {
    advice: "Mine more.",
    points: [10, 90].map((pulls) => ({ pulls, rules: 3, coverage: estimate(0.4), anticipated: estimate(0) })),
  },
  review: {
    model: "m",
    pulls: [{ repo: REPO, pull: 1, comments: 9, withSkill: 1, withoutSkill: 1 }],
    skipped: [],
    comments: 9,
    withSkill: arm(0.4),
    withoutSkill: arm(0.3),
    differences: { recall: lead(0.1), findingsPerPull: estimate(0) },
    recallRatio: 1.3,
  },
  rules: [],
};

const recalls = (comments, withSkill, withoutSkill) => ({
  ...{ comments, withSkill, withoutSkill },
  recall: { withSkill: estimate(withSkill / comments), withoutSkill: estimate(withoutSkill / comments) },
  difference: lead((withSkill - withoutSkill) / comments, "no difference shown"),
});

export const backtest = backtestSchema.parse({
  ...releasedBacktest,
  detectors: {
    ...{ feedback: 10, hunks: 8, fired: 3, saved: 2, share: estimate(0.2) },
    rules: [{ id: "a", title: "A", fired: 3, saved: 2 }],
  },
  review: {
    ...releasedBacktest.review,
    maxFindings: 3,
    kinds: { conventions: recalls(4, 3, 1), others: recalls(5, 1, 1), noRequest: 0 },
  },
});
