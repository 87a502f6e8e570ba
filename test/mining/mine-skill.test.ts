import { describe, expect, it } from "vitest";
import { resolveCategory } from "../../src/config/resolve-category.js";
import { comment, pull } from "../support/history.js";
import { mine, raisedOn, times } from "./support.js";

const [UNUSED, TYPO, TEST] = ["This import is unused.", "There is a typo.", "Please add a unit test."];
const diffusion = resolveCategory("diffusion");
const rulesOf = async (pulls, request) => (await mine(pulls, request)).skill.rules;
const orderOf = async (pulls, request) => (await rulesOf(pulls, request)).map(({ id }) => id);

describe("selecting pulls", () => {
  const inDiffusion = { files: ["engine/diffusion/unet.py"] };

  it("takes merged pulls of the category that have feedback", async () => {
    const { skill } = await mine(
      [
        ...raisedOn(1, times(5, TEST), {}, inDiffusion),
        pull(6, [comment("LGTM", { kind: "review", reviewState: "APPROVED" })], inDiffusion),
        pull(7, [comment(TEST)], { ...inDiffusion, state: "closed" }),
        pull(8, [comment(TEST)], { files: ["a.py", "b.py", "c.py", "d.py", "engine/diffusion/unet.py"] }),
      ],
      { category: diffusion },
    );
    expect(skill).toMatchObject({ sources: [{ pulls: 5 }], warnings: [], rules: [{ id: "add-tests", pullCount: 5 }] });
  });

  it("broadens a selection of under five pulls, and says how", async () => {
    const inPassing = { files: ["a.py", "b.py", "c.py", "d.py", "engine/diffusion/unet.py"] };
    const { skill } = await mine(
      [
        ...raisedOn(1, times(2, TEST), {}, inDiffusion),
        ...raisedOn(3, times(3, TEST), {}, inPassing),
        ...raisedOn(6, [TEST]),
      ],
      { category: diffusion },
    );
    expect(skill.sources[0].pulls).toBe(5);
    expect(skill.warnings).toEqual([expect.stringMatching(/only 2 reviewed pulls.*broadened to .* in passing \(3\)/)]);
  });

  it("gives no skill when nothing is in the category", async () => {
    expect((await mine(raisedOn(1, times(6, TEST)), { category: diffusion })).skill).toBeUndefined();
  });

  it("finds an undefined category by search", async () => {
    const pulls = [1, 2, 3, 4, 5].map((n) => pull(n, [comment("Add a test for LoRA."), comment("Is LoRA on?")]));
    const { skill } = await mine([...pulls, ...raisedOn(6, [TEST])], { category: resolveCategory("LoRA") });
    expect(skill.sources[0].pulls).toBe(5);
  });

  it("reads nothing outside --since and --until", async () => {
    const pulls = raisedOn(1, times(10, TEST));
    pulls[4].comments.push(...pull(5, [comment(TYPO, { createdAt: "2025-03-01T00:00:00Z" })]).comments);
    const { skill } = await mine(pulls, { since: "2025-01-03T00:00:00Z", until: "2025-01-08T23:59:59Z" });
    expect(skill.sources).toMatchObject([{ pulls: 6, comments: 6 }]);
  });

  it("obeys the lists of allowed and denied reviewers", async () => {
    const pulls = [
      ...raisedOn(1, times(5, TEST), { author: "Senior" }),
      ...raisedOn(6, times(5, TYPO), { author: "noisy" }),
    ];
    expect(await orderOf(pulls, { settings: { denyReviewers: ["@Noisy"] } })).toEqual(["add-tests"]);
    expect(await orderOf(pulls, { settings: { allowReviewers: ["senior"] } })).toEqual(["add-tests"]);
  });
});

describe("reviews that a program wrote under a person's login", () => {
  const templated = (n) =>
    `## Summary\nChange ${n} alters the loader and its callers in several places.\n\n## Findings\n**Severity:** medium\nPlease add a unit test.`;

  it("do not become rules, nor do their inline comments", async () => {
    const pulls = [1, 2, 3, 4].map((n) =>
      pull(n, [comment(templated(n), { kind: "review", commentId: `${n}` }), comment(TYPO, { reviewId: `${n}` })]),
    );
    const { skill, readings } = await mine([...pulls, ...raisedOn(5, times(5, UNUSED))]);
    expect(skill.rules.map(({ id }) => id)).toEqual(["remove-unused"]);
    expect(readings.filter(({ dropped }) => dropped === "generated")).toHaveLength(8);
  });

  it("are not confused with a maintainer's saved reply", async () => {
    const saved =
      "Thanks for the work! Could you please add a unit test for this, so that we notice when somebody breaks it later on?";
    expect(await orderOf(raisedOn(1, times(6, saved), { kind: "review", author: "maintainer" }))).toEqual([
      "add-tests",
    ]);
  });
});

describe("ranking", () => {
  // Each case sets the second check ahead; on a tie the first would lead, by its id.
  const answered = (first, text, answer) =>
    raisedOn(first, times(4, text)).map((p) => {
      const { commentId } = p.comments[0];
      return pull(p.number, [
        p.comments[0],
        comment(answer, { author: "contributor", threadId: commentId, replyTo: commentId }),
      ]);
    });
  const blocked = (pulls) =>
    pulls.map((p) =>
      pull(p.number, [
        ...p.comments,
        comment("", { kind: "review", reviewState: "CHANGES_REQUESTED", author: p.comments[0].author }),
      ]),
    );

  it.each([
    [
      "pulls, not comments",
      [
        pull(
          1,
          times(30, TYPO).map((t) => comment(t)),
        ),
        ...raisedOn(2, [TYPO]),
        ...raisedOn(10, times(3, UNUSED)),
      ],
    ],
    [
      "several reviewers over one",
      [...raisedOn(1, times(12, TYPO), { author: "keen" }), ...raisedOn(20, times(6, UNUSED))],
    ],
    ["agreement over dispute", [...answered(1, TYPO, "No, this is intentional."), ...answered(10, UNUSED, "Done.")]],
    ["changes requested", [...raisedOn(1, times(4, TYPO)), ...blocked(raisedOn(10, times(4, UNUSED)))]],
    ["nits less", [...raisedOn(1, times(4, `nit: ${TYPO}`)), ...raisedOn(10, times(4, UNUSED))]],
    ["standing", [...raisedOn(1, times(4, TYPO), { association: "NONE" }), ...raisedOn(10, times(4, UNUSED))]],
    ["recent evidence", [...raisedOn(1, times(4, TYPO)), ...raisedOn(1000, times(4, UNUSED))]],
    [
      "both repositories",
      [
        ...raisedOn(1, times(4, TYPO)),
        ...raisedOn(10, times(2, UNUSED)),
        ...raisedOn(10, times(2, UNUSED), {}, { repo: "example/other" }),
      ],
    ],
  ])("counts %s", async (_name, pulls) => expect(await orderOf(pulls)).toEqual(["remove-unused", "fix-typos"]));

  it("moves severity by the same signals", async () => {
    const severity = async (pulls) => (await rulesOf(pulls))[0].severity;
    expect(await severity(raisedOn(1, times(5, TEST)))).toBe("medium");
    expect(await severity(blocked(raisedOn(1, times(5, TEST))))).toBe("high");
    expect(await severity(raisedOn(1, times(5, `nit: ${TEST}`)))).toBe("low");
  });

  it("puts what is distinctive of the category first", async () => {
    const tagged = { title: "[Diffusion] Change" };
    const [first, second] = await rulesOf(
      [
        ...raisedOn(1, times(7, TYPO), {}, tagged),
        ...raisedOn(10, times(6, UNUSED), {}, tagged),
        ...raisedOn(20, times(20, TYPO)),
      ],
      { category: diffusion },
    );
    expect([first.id, first.lift > 2, second.lift < 1]).toEqual(["remove-unused", true, true]);
  });

  it("explains a score by factors that multiply to it", async () => {
    const [{ score, scoreFactors }] = await rulesOf(raisedOn(1, times(9, TEST)));
    expect(scoreFactors.reduce((product, { value }) => product * value, 1)).toBeCloseTo(score, 1);
  });
});

it("makes a check specific by the helpers and folders that reviewers keep naming", async () => {
  const texts = [
    "Why is this new? We already have a helper for this, see `clip_box`.",
    "This reimplements what `clip_box` does.",
    "There is an existing helper in the text module.",
    "No need to reinvent this.",
    "Could we reuse the existing parser?",
  ];
  const rules = await rulesOf([
    ...raisedOn(1, [...texts, ...texts], { path: "src/layout/grid.py" }),
    ...raisedOn(20, times(12, UNUSED), { path: "src/text/wrap.py" }),
  ]);
  const [rule, unused] = ["reuse-existing", "remove-unused"].map((id) => rules.find((one) => one.id === id));
  expect(unused.paths, "a folder that draws most of all feedback").toEqual([]);
  expect(rule).toMatchObject({
    title: expect.stringContaining("(`clip_box`)"),
    symbols: ["clip_box"],
    paths: ["src/layout/**"],
  });
  expect(rule.evidence).toHaveLength(10);
});

it("scopes no general check by a few pulls, and no request for tests to the tests", async () => {
  const rules = await rulesOf([
    ...raisedOn(1, times(5, UNUSED), { path: "src/layout/grid.py" }),
    ...raisedOn(10, times(12, TEST), { path: "tests/layout/test_grid.py" }),
    ...raisedOn(30, times(12, TYPO), { path: "docs/guide/grid.md" }),
  ]);
  expect(Object.fromEntries(rules.map(({ id, paths }) => [id, paths]))).toEqual({
    "remove-unused": [],
    "add-tests": [],
    "fix-typos": ["docs/guide/**"],
  });
});

it("quotes a sentence once, however often it was said", async () => {
  const [rule] = await rulesOf(raisedOn(1, [...times(4, UNUSED), "Nothing uses this, it is dead code."]));
  expect(rule.examples.map(({ quote }) => quote).sort()).toEqual(["Nothing uses this, it is dead code.", UNUSED]);
});

it("makes one rule of a house rule and the narrow check that it restates", async () => {
  const named = times(5, "Please use `current_platform` instead of `torch.cuda`.");
  const rules = await rulesOf(raisedOn(1, [...named, ...times(2, "This should be device agnostic.")]));
  expect(rules).toMatchObject([{ id: "use-current-platform", pullCount: 7, why: expect.stringMatching(/\w/) }]);
});

it("gives the same bytes whatever the order in which the history was stored", async () => {
  const pulls = raisedOn(1, [...times(5, TEST), ...times(5, TYPO), ...times(5, UNUSED)]);
  expect(JSON.stringify((await mine(pulls.toReversed())).skill)).toBe(JSON.stringify((await mine(pulls)).skill));
});
