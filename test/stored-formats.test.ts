import { createHash } from "node:crypto";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { loadConfig } from "../src/config/load-config.js";
import { readSkill } from "../src/skill/read-skill.js";
import { patchOf } from "./review/support.js";
import { folder, precedent, ROOT } from "./support/run.js";

const FIXTURE = join(ROOT, "test/fixtures/v1");
const FIXTURE_2 = join(ROOT, "test/fixtures/v2");
const SKILL = "skills/makebelieve-review-diffusion";

/** Each view's columns in version 1, with the number and the digest of the rows that the fixture holds. */
const VIEWS = [
  [
    "pulls",
    "repo, pull, title, author, state, created_at, merged_at, url, updated_at, closed_at, labels, files, body",
    49,
    "5b416dce619a81c8",
  ],
  [
    "comments",
    `repo, pull, comment_id, kind, thread_id, author, is_bot, path, line, body, created_at, url, reply_to, review_id,
     review_state, author_type, association, resolved, outdated, minimized, updated_at, hunk`,
    279,
    "0e89e35e93c98b7c",
  ],
  [
    "feedback",
    "repo, pull, comment_id, concern, outcome, kind, author, path, body, created_at, url",
    121,
    "ed32c190a76a5001",
  ],
];

const [[, PULLS], [, COMMENTS], [, FEEDBACK]] = VIEWS;
const VIEWS_2 = [
  ["pulls", `${PULLS}, base_sha`, 39, "7c959c7e97eca43a"],
  ["comments", `${COMMENTS}, original_commit_id, can_write`, 242, "3ed2977872c0da8c"],
  ["feedback", FEEDBACK, 98, "4e1b2b00c7df316b"],
];

const read = (root, file) => readFileSync(join(root, file), "utf8");

async function expectRows(fixture, view, columns, count, digest) {
  const rows = await copyOfFixture(fixture).run("sql", `SELECT ${columns} FROM ${view} ORDER BY 1, 2, 3`);
  expect(rows).toHaveLength(count);
  expect(createHash("sha256").update(JSON.stringify(rows)).digest("hex").slice(0, 16)).toBe(digest);
}

function copyOfFixture(fixture = FIXTURE) {
  const cwd = folder();
  cpSync(fixture, cwd, { recursive: true });
  const run = async (...args) => {
    const result = await precedent([...args, "--json"], { cwd });
    expect(result).toMatchObject({ code: 0, stderr: "" });
    return result.json();
  };
  return { cwd, run };
}

describe("what version 1 stored", () => {
  it.each(VIEWS)("still gives every row of %s", (...view) => expectRows(FIXTURE, ...view));

  it("can be searched", async () => {
    const { threads } = await copyOfFixture().run("search", "snap_to_grid");
    expect(threads.map(({ threadId }) => threadId)).toEqual(expect.arrayContaining(["20500", "15700"]));
  });

  it("gives every setting of the config", () => {
    expect(loadConfig(join(FIXTURE, "precedent.config.yaml"))).toMatchObject({
      repos: ["imaginary_org/makebelieve", "imaginary_org/makebelieve-serve"],
      db: join(FIXTURE, "reviews.db"),
      categories: { samplers: { aliases: ["sampling"], paths: ["diffusion/schedulers/**"], words: ["scheduler"] } },
      sync: { since: "2024-01-01T00:00:00Z", pulls: 200, recheckDays: 14 },
      mining: { denyReviewers: ["pretend_nobody"] },
      refresh: { categories: ["diffusion"], requireAcceptance: false },
      export: { to: ["agents-md"], rules: 10 },
      review: { protectedPaths: [".github/**"], checks: [{ name: "unit", timeoutSeconds: 120 }], lensesPerCall: 3 },
      llm: { backend: "none", budget: 500_000 },
    });
  });

  it("keeps its rules and every decision, before and after it is mined again", async () => {
    const { cwd, run } = copyOfFixture();
    const stored = JSON.parse(read(FIXTURE, `${SKILL}/rules.json`)).rules.map(({ id }) => id);
    const expectDecisions = async () => {
      const rules = Object.fromEntries((await run("rules", "list", "--all")).map((rule) => [rule.id, rule]));
      expect(Object.keys(rules)).toEqual(expect.arrayContaining(stored));
      expect(rules).toMatchObject({
        "no-breakpoint": { status: "active", decisions: ["added"] },
        "use-sigma-at": { status: "active", decisions: ["accepted"] },
        "benchmark-evidence": { severity: "high" },
        "name-magic-numbers": { status: "rejected" },
        "regression-test": { status: "merged" },
      });
    };

    await expectDecisions();
    await run("refresh", "--offline", "--force");
    await expectDecisions();
    expect(read(cwd, `${SKILL}/curation.yaml`)).toBe(read(FIXTURE, `${SKILL}/curation.yaml`));
  });

  it("takes a decision, since its checksums still hold", async () => {
    expect((await copyOfFixture().run("rules", "reject", "use-sigma-at")).written).toContain("SKILL.md");
  });

  it("reviews a change with its mined and its added detectors", async () => {
    const { cwd } = copyOfFixture();
    const lines = ["breakpoint()", "torch.cuda.empty_cache()"].map((line) => `+${line}\n`).join("");
    const input = `--- /dev/null\n+++ b/diffusion/new.py\n@@ -0,0 +1,2 @@\n${lines}`;
    const { findings } = (await precedent(["review", "--diff", "-", "--json"], { cwd, input })).json();
    expect(findings.map(({ ruleId }) => ruleId).sort()).toEqual(["no-breakpoint", "use-current-platform"]);
  });
});

describe("what version 2 stored", () => {
  it.each(VIEWS_2)("still gives every row of %s", (...view) => expectRows(FIXTURE_2, ...view));

  it("gives what became of the posted findings", async () => {
    const shown = await copyOfFixture(FIXTURE_2).run("rules", "show", "replace-print-with-logger-debug");
    expect(shown.findings).toMatchObject({ posted: 3, committed: 1, upheld: 1, dismissed: 1 });
  });

  it("gives the new settings of the config, and every field of rules.json", () => {
    expect(loadConfig(join(FIXTURE_2, "precedent.config.yaml"))).toMatchObject({
      mining: { readTokens: 120_000 },
      export: { to: ["ast-grep"] },
      llm: { codexProfile: "reviews" },
    });
    expect(readSkill(join(FIXTURE_2, SKILL))).toMatchObject(JSON.parse(read(FIXTURE_2, `${SKILL}/rules.json`)));
  });

  it("keeps its rules, lessons and every decision, before and after it is mined again", async () => {
    const { cwd, run } = copyOfFixture(FIXTURE_2);
    const { rules, lessons } = JSON.parse(read(FIXTURE_2, `${SKILL}/rules.json`));
    const expectDecisions = async () => {
      const listed = Object.fromEntries((await run("rules", "list", "--all")).map((rule) => [rule.id, rule]));
      expect(Object.keys(listed)).toEqual(expect.arrayContaining([...rules, ...lessons].map(({ id }) => id)));
      expect(listed).toMatchObject({
        "monotonic-time": { status: "active", decisions: ["added"] },
        "use-snap-to-grid": { decisions: ["pinned"] },
        "use-sigma-at": { decisions: ["trimmed"] },
        "replace-print-with-logger-debug": { decisions: ["accepted"] },
        "tileddecoder-keeps-overlap-buffer-fp16": { status: "active", nature: "lesson" },
        "item-forces-gpu-sync-block": { status: "rejected", nature: "lesson" },
        "keep-every-tile-s-overlap-a-multiple": { status: "pending" },
        "compute-once": { status: "rejected", reason: "Every repository of ours profiles this." },
        "similar-feedback": { status: "rejected" },
      });
    };

    await expectDecisions();
    await run("refresh", "--offline", "--force");
    await expectDecisions();
    for (const file of ["shared.yaml", "skills/curation.yaml", `${SKILL}/curation.yaml`]) {
      expect(read(cwd, file)).toBe(read(FIXTURE_2, file));
    }
  });

  it("takes a decision, since its checksums still hold", async () => {
    expect((await copyOfFixture(FIXTURE_2).run("rules", "reject", "use-sigma-at")).written).toContain("SKILL.md");
  });

  it("suggests the fixes of its mined and its added syntax detectors", async () => {
    const { cwd } = copyOfFixture(FIXTURE_2);
    const input = patchOf({ "diffusion/new.py": 'print("step %d", step)\nstart = time.time()\n' });
    const { findings } = (await precedent(["review", "--diff", "-", "--json"], { cwd, input })).json();
    expect(Object.fromEntries(findings.map(({ ruleId, suggestion }) => [ruleId, suggestion]))).toEqual({
      "replace-print-with-logger-debug": 'logger.debug("step %d", step)',
      "monotonic-time": "start = time.monotonic()",
    });
  });
});
