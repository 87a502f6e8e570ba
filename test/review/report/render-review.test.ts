import fc from "fast-check";
import { expect, test } from "vitest";
import { parseDiff } from "../../../src/change/diff/parse-diff.js";
import { planPost } from "../../../src/github/post/plan-post.js";
import { writeDraft } from "../../../src/github/post/write-draft.js";
import { FORMATS, renderReview } from "../../../src/review/report/render-review.js";
import { read } from "../../mining/support.js";
import { comment } from "../../support/history.js";
import { FORBIDDEN, hostileText, tokensOf } from "../../support/markdown.js";
import { rule, skill } from "../../support/skill.js";
import { lines, patchOf, review, skillWith } from "../support.js";

const skills = [skillWith({ kind: "added-line", pattern: "leak\\(" })];
const faulty = (path = "my dir/x.py", ...above) =>
  review({ [path]: lines(...above, "leak(a)", "leak(a)", "torch.load(p, weights_only=False)") }, { skills });

test.each(["text", "markdown"])(
  "%s leads with the gravest finding, and gives a rule once for all its places",
  async (format) => {
    const report = await renderReview(await faulty(), format);
    const order = ["3 findings, 1 blocking", "x.py:3", "x.py:1", "x.py:2", "pull/1", "Summary", "Not run"].map((text) =>
      report.indexOf(text),
    );
    expect(order).not.toContain(-1);
    expect(order).toEqual(order.toSorted((a, b) => a - b));
    expect(report.match(/Check house-rule/g)).toHaveLength(1);
  },
);

test.each(["text", "markdown"])(
  "%s says that no model ran, and lists only what is particular to the change",
  async (format) => {
    const house = (id, symbol) => rule(id, [1, 2], { symbols: [symbol] });
    const rules = [
      rule("advice", [1, 2, 3], { origin: "catalogue" }),
      house("near", "post_entry"),
      house("far", "other"),
    ];
    const result = await review({ "x.py": "post_entry()\n" }, { skills: [skill(rules)] });
    const report = await renderReview(result, format);
    expect(report).toMatch(/No findings\.[\s\S]*Check near[\s\S]*Not run: model review/);
    expect(report).not.toMatch(/Check advice|Check far|Remaining risks|Checks run/);
    expect(result).toMatchObject({ checklist: { length: 3 }, risks: { length: 1 } });
  },
);

test.each(FORMATS)("%s never shows an unfinished review as clean", async (format) => {
  const passes = [
    { name: "model", run: () => ({ incomplete: true, skipped: [{ name: "model", detail: "an empty answer" }] }) },
  ];
  const report = await renderReview(await review({ "x.py": "x\n" }, { passes }), format);
  expect(report).toMatch(/Incomplete|"complete": false|"executionSuccessful": false/);
  expect(report).toContain("an empty answer");
  expect(report).not.toContain("No findings");
});

test("mining learns nothing from a pasted report or a posted review", async () => {
  const patch = patchOf({ "x.py": "leak(a)\n" });
  const result = await review(patch, { skills });
  const draft = writeDraft(result, planPost(result, parseDiff(patch), new Set()).notes, {
    publish: false,
    onLines: true,
  });
  const bodies = [await renderReview(result, "markdown"), draft.body, draft.comments[0].body];
  const { feedback, dropped } = read(bodies.map((body) => comment(body)));
  expect([feedback, dropped.map((each) => each.dropped)]).toEqual([[], ["generated", "generated", "generated"]]);
});

test("SARIF has what code scanning requires, and fingerprints that survive a shift of lines", async () => {
  const runOf = async (...above) => JSON.parse(await renderReview(await faulty(undefined, ...above), "sarif")).runs[0];
  const { tool, results } = await runOf();
  const described = { text: expect.stringMatching(/./) };
  for (const { ruleId, ruleIndex } of results) {
    expect(tool.driver.rules[ruleIndex]).toMatchObject({
      id: ruleId,
      shortDescription: described,
      fullDescription: described,
      help: described,
    });
  }
  expect(results[0]).toMatchObject({
    level: "error",
    locations: [{ physicalLocation: { artifactLocation: { uri: "my%20dir/x.py" }, region: { startLine: 3 } } }],
  });
  const fingerprints = (list) => list.map((result) => result.partialFingerprints["precedentFinding/v1"]);
  expect(new Set(fingerprints(results)).size).toBe(3);
  expect(fingerprints((await runOf("pass")).results)).toEqual(fingerprints(results));
});

test("rdjson places each finding, and links its precedent", async () => {
  const { diagnostics } = JSON.parse(await renderReview(await faulty(), "rdjson"));
  expect(diagnostics.slice(0, 2)).toMatchObject([
    { severity: "ERROR", location: { path: "my dir/x.py", range: { start: { line: 3 } } } },
    { severity: "WARNING", code: { value: "house-rule", url: expect.stringContaining("/pull/1") } },
  ]);
});

test("others' text adds no heading, link, image, HTML or control character to a report", async () => {
  const clean = await faulty();
  const structure = (markdown) =>
    tokensOf(markdown).filter(({ type }) => /^(?:heading_open|link_open|image|html_block|hr|table_open)$/.test(type))
      .length;
  const withText = (text) => {
    const fields = {
      title: `a${text}`,
      problem: text,
      evidence: text,
      impact: text,
      fix: text,
      path: `a${text}`,
      ruleId: text,
    };
    const findings = [{ ...clean.findings[1], ...fields, quote: { text, url: clean.findings[1].precedents[0] } }];
    return {
      ...clean,
      target: { ...clean.target, label: text },
      findings,
      summary: text,
      sections: [{ title: `a${text}`, place: "after", text, items: [text] }],
    };
  };
  const expected = structure(await renderReview(withText("plain"), "markdown"));
  await fc.assert(
    fc.asyncProperty(hostileText, async (text) => {
      const markdown = await renderReview(withText(text), "markdown");
      expect(structure(markdown)).toBe(expected);
      expect(markdown.replace(/<!-- precedent report -->$/, "")).not.toMatch(FORBIDDEN);
      expect(await renderReview(withText(`\x1b[2J${text}`), "text")).not.toMatch(/(?![\n\t])[\p{Cc}\u202e]/u);
    }),
    { seed: 1, numRuns: 40 },
  );
});
