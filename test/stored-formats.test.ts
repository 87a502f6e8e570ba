import { createHash } from "node:crypto";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { loadConfig } from "../src/config/load-config.js";
import { folder, precedent, ROOT } from "./support/run.js";

const FIXTURE = join(ROOT, "test/fixtures/v1");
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

function copyOfFixture() {
  const cwd = folder();
  cpSync(FIXTURE, cwd, { recursive: true });
  const run = async (...args) => {
    const result = await precedent([...args, "--json"], { cwd });
    expect(result).toMatchObject({ code: 0, stderr: "" });
    return result.json();
  };
  return { cwd, run };
}

describe("what version 1 stored", () => {
  it.each(VIEWS)("still gives every row of %s", async (view, columns, count, digest) => {
    const rows = await copyOfFixture().run("sql", `SELECT ${columns} FROM ${view} ORDER BY 1, 2, 3`);
    expect(rows).toHaveLength(count);
    expect(createHash("sha256").update(JSON.stringify(rows)).digest("hex").slice(0, 16)).toBe(digest);
  });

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
    const read = (root, file) => readFileSync(join(root, SKILL, file), "utf8");
    const stored = JSON.parse(read(FIXTURE, "rules.json")).rules.map(({ id }) => id);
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
    expect(read(cwd, "curation.yaml")).toBe(read(FIXTURE, "curation.yaml"));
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
