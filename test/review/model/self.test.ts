import { expect, test } from "vitest";
import { explainPass } from "../../../src/review/model/explain-pass.js";
import { passesFor } from "../../../src/review/model/mode-passes.js";
import { readGuides } from "../../../src/review/model/read-guides.js";
import { reviewChange } from "../../../src/review/review-change.js";
import { scriptedModel } from "../../support/model/scripted-model.js";
import { AFTER, BEFORE, changeOf, found, idsOf, reviewWith, script } from "./support.js";

const GUIDES = {
  "AGENTS.md": [
    "See [money](docs/money%20rules.md#cents), `docs/tests.md`, @docs/api.md and [this][ref].",
    "[Gone](docs/gone.md), [outside](../secret.md), [web](https://example.invalid/a.md), `NOTES.md`.",
    "[ref]: /docs/ref.md",
  ].join("\r\n"),
  "CLAUDE.md": "@AGENTS.md",
  "shop/AGENTS.md": "Follow [the rules](../docs/tests.md).",
  "other/AGENTS.md": "Not for the shop.",
  "docs/money rules.md": "Money is whole cents. [Further](further.md)",
  "docs/further.md": "Too far.",
  "docs/tests.md": "Test it.",
  "docs/api.md": "Keep it.",
  "docs/ref.md": "Read it.",
};
const guided = (more) => changeOf({ ...BEFORE, ...GUIDES }, { ...AFTER, ...GUIDES }, more);

test("guides are the AGENTS.md files above the change and what they link", async () => {
  const { guides, skipped } = await readGuides(guided());
  expect(guides.map(({ path }) => path)).toEqual([
    "AGENTS.md",
    "shop/AGENTS.md",
    "docs/money rules.md",
    "docs/tests.md",
    "docs/api.md",
    "docs/ref.md",
  ]);
  expect(skipped.map(({ name }) => name)).toEqual(["guide docs/gone.md", "guide ../secret.md"]);
});

test.each(["`", "[", "](", " ", "@", "](<"])("a guide of 65,536 times %j is read", async (piece) => {
  const { guides } = await readGuides(changeOf({}, { "AGENTS.md": `x${piece.repeat(65_536)}` }));
  expect(guides).toHaveLength(1);
});

test("the change is held against the guides, and against its description", async () => {
  const gap = { kind: "changed-default", path: "shop/cart.py", quote: "", detail: "It changes." };
  const gaps = ["a mean", "imagined"].map((title) => ({ ...gap, title }));
  const rule = ({ title }) => (title.endsWith("imagined") ? { verdict: "drop" } : {});
  const findings = [found({ subject: "guide-3.1", severity: "medium" })];
  const change = guided({ description: "Speeds up totals." });
  const { review, calls } = await reviewWith({ findings, rule, intent: { gaps } }, { mode: "self", change });
  expect(calls("rules")[0].data.subjects.join()).toContain("Money is whole cents.");
  expect(review.findings).toMatchObject([
    { ruleId: "guide/docs/money rules.md", blocking: false, evidenceKind: "traced in the code, not run" },
  ]);
  expect(review.sections).toMatchObject([
    { title: "Purpose", text: "Averages the cart." },
    { text: "Compared with the description:", items: ["Changed default: a mean"] },
  ]);
});

test("an ML lens applies only to a change that shows its signs", async () => {
  const change = changeOf({}, { "sync.py": "model.load_weights(named)\n" });
  const { review, calls } = await reviewWith({}, { mode: "self", change });
  const asked = calls("lenses").flatMap(({ data }) => idsOf(data.subjects));
  expect([asked.includes("weight-sync"), asked.includes("media-contracts")]).toEqual([true, false]);
  expect(review.checks.skipped.map(({ name }) => name).join()).toContain("media-contracts");
});

test("with no model it reads the guides, and says what it could not do", async () => {
  const review = await reviewChange({
    change: guided(),
    skills: [],
    mode: "self",
    passes: passesFor({ mode: "self" }),
  });
  expect(review.complete).toBe(true);
  expect(review.checks.ran).toContainEqual({ name: "project guides read", detail: expect.stringContaining("AGENTS") });
  expect(review.checks.skipped.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["model review", "completeness against the description and issue"]),
  );
});

test("an explanation is one call, and with no model an outline", async () => {
  const explain = (model) =>
    reviewChange({ change: changeOf(), skills: [], explain: true, passes: [explainPass({ model, lookUpRounds: 2 })] });
  const model = scriptedModel(script());
  expect((await explain(model)).sections.map(({ title }) => title)).toEqual(["Purpose", "Walkthrough"]);
  expect(model.calls).toHaveLength(1);
  expect((await explain()).sections).toMatchObject([{ items: ["`shop/cart.py`: modified, +1 -3"] }]);
  expect((await explain(scriptedModel(() => "{}"))).complete).toBe(false);
});
