import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { AREAS, areaPulls, dayOf, patchOf } from "../backtest/support.js";
import { repository } from "../review/gates/repository.js";
import { found, script } from "../review/model/support.js";
import { serve } from "../support/github/connect.js";
import * as github from "../support/github/history.mjs";
import { BASE, changed, HEAD } from "../support/github/open-pull.js";
import { comment, pull, REPO, storeOf } from "../support/history.js";
import { completion, modelServer } from "../support/model/model-server.js";
import { answerTasks, dataOf } from "../support/model/scripted-model.js";
import { folder, precedent } from "../support/run.js";
import { rule, skill } from "../support/skill.js";

const pathOf = (n) => AREAS[n % AREAS.length].path;
const REVIEW = ["backtest", "--db", "h.db", "--split", dayOf(13), "--review", "--no-model-mining", "--json"];

function project(last, files = {}) {
  const cwd = folder(files);
  storeOf(areaPulls(1, last), join(cwd, "h.db")).close();
  return cwd;
}

/** Finds a missing test when a mined rule asks for one, and otherwise only something that nobody raised. */
const reviewer = script({
  findings: ({ data }) => {
    const place = { path: data.changedFiles[0].split(" ")[0], quote: "value = 1", line: 2 };
    const aided = place.path === AREAS[0].path && data.subjects?.some(({ id }) => id === "rule.add-tests");
    return [
      found(aided ? { ...place, subject: "rule.add-tests", title: "No unit test" } : { ...place, title: "Slow" }),
    ];
  },
});

const SORTS = { "unit test": "convention", Nice: "none" };

const judge = ({ data }) => ({
  comments: data.comments.map(({ id, text }) => ({ id, sort: SORTS[/unit test|Nice/.exec(text)?.[0]] ?? "other" })),
  matches: data.comments.map(({ id, text }) => ({
    comment: id,
    findings: (data.findings ?? [])
      .filter((each) => [each.text, text].every((t) => t.includes("unit test")))
      .map((each) => each.id),
    reason: "Compared.",
  })),
});

const serveModel = () =>
  modelServer(({ body }) => {
    const data = dataOf(body.messages.at(-1).content);
    const name = body.response_format.json_schema.name;
    return completion((name.startsWith("backtest") ? judge : reviewer)({ name, data }));
  });

const modelAt = ({ url }) => `--llm openai-compatible --llm-url ${url} --model m --llm-context 100000`.split(" ");

describe("backtest", () => {
  it("leaves the database as it was, and its JSON makes a report", async () => {
    const cwd = project(16);
    const before = readFileSync(join(cwd, "h.db"));
    const run = await precedent(["backtest", "--db", "h.db", "--json"], { cwd });
    expect(run.json()).toMatchObject({ category: "all", repos: [REPO], pulls: { earlier: 12, later: 4 } });
    expect(readFileSync(join(cwd, "h.db")).equals(before)).toBe(true);

    const report = ["report", "--db", "h.db", "--backtest", "-", "--out", "r.html"];
    expect(await precedent(report, { cwd, input: run.stdout })).toMatchObject({ code: 0 });
    expect(readFileSync(join(cwd, "r.html"), "utf8")).toContain("Too little history");
  });

  it.each([
    [["--db", "absent.db"], /no database/],
    [["--repo", "example/other"], /holds nothing of example\/other/],
    [["--category", "diffusion"], /No merged pull is in the category/],
    [["--split", "03/04/2025"], /YYYY-MM-DD/],
    [["--review"], /needs a model/],
    [["--review", "--llm", "handoff", "--offline"], /Add --patches/],
  ])("refuses %j in one line", async (args, message) => {
    const cwd = project(4);
    const { code, stdout, stderr } = await precedent(["backtest", "--db", "h.db", ...args], { cwd });
    expect({ code, stdout, lines: stderr.trim().split("\n").length }).toEqual({ code: 2, stdout: "", lines: 1 });
    expect(stderr).toMatch(message);
  });
});

describe("backtest --review", () => {
  it("hands the arms and the judge to separate answerers, and shows the comments only to the judge", async () => {
    const patches = [13, 14, 15, 18].map((n) => [`p/pr${n}.diff`, patchOf(pathOf(n), "value = 1")]);
    const cwd = project(18, { ...Object.fromEntries(patches), "p/pr16.diff": patchOf(pathOf(16), "a", "b", "c") });
    const run = () =>
      precedent([...REVIEW, "--patches", "p", "--review-lines", "2", "--llm", "handoff", "--handoff-dir", "t"], {
        cwd,
      });
    const roles = { "with-skill": reviewer, "without-skill": reviewer, judge };

    let result = await run();
    expect(result).toMatchObject({ code: 3, stdout: "", stderr: expect.stringMatching(/\d+ handoff tasks await/) });
    for (let round = 0; round < 3; round++) {
      for (const [role, answer] of Object.entries(roles)) {
        if (existsSync(join(cwd, "t", role))) answerTasks(join(cwd, "t", role), answer);
      }
      result = await run();
    }

    const { review } = result.json();
    expect(review).toMatchObject({
      comments: 4,
      withSkill: { matched: 2, recall: { value: 0.5 } },
      withoutSkill: { matched: 0, findingsPerPull: { value: 1 } },
      differences: { recall: { value: 0.5, verdict: "too little history" } },
      recallRatio: null,
      skipped: [
        { pull: 16, reason: "over 2 changed lines" },
        { pull: 17, reason: "no patch" },
      ],
    });
    const tasksOf = (role) => readdirSync(join(cwd, "t", role)).filter((name) => name.endsWith(".task.md"));
    const textOf = (role) =>
      tasksOf(role)
        .map((name) => readFileSync(join(cwd, "t", role, name), "utf8"))
        .join();
    expect(review.withSkill.cost.calls).toBe(tasksOf("with-skill").length);
    expect(textOf("judge")).toContain("near step 15");
    expect(textOf("with-skill")).toMatch(/near step \d\./);
    expect(textOf("with-skill")).not.toMatch(/near step 1[3-8]/);
    expect(textOf("without-skill")).not.toMatch(/near step|add-tests/);
  });

  it("gives each category its own cost", async () => {
    const server = await serveModel();
    const config = `categories: {core: {paths: core/**}, guide: {paths: docs/**}}`;
    const patches = [15, 16].map((n) => [`p/${n}.diff`, patchOf(pathOf(n), "value = 1")]);
    const cwd = project(16, { "precedent.config.yaml": config, ...Object.fromEntries(patches) });
    const run = await precedent(
      [...REVIEW, "--patches", "p", "--category", "core", "--category", "guide", ...modelAt(server)],
      { cwd },
    );
    const costs = run.json().flatMap(({ review }) => [review.withSkill.cost, review.withoutSkill.cost]);
    const reviewing = server.requests.filter(
      ({ body }) => !body.response_format.json_schema.name.startsWith("backtest"),
    );
    expect(costs.reduce((sum, { calls }) => sum + calls, 0)).toBe(reviewing.length);
  });

  it("fetches patches from GitHub without their comments, and pays for each arm once", async () => {
    const changes = [changed(pathOf(15), "@@ -1,1 +1,2 @@\n start\n+value = 1")];
    const comments = [github.comment("Said on GitHub.")];
    const pulls = [github.pull(15, { base: BASE, head: HEAD, changes, comments })];
    const standIn = await serve([github.repo(REPO, pulls)]);
    const server = await serveModel();
    const cwd = project(15);
    const run = () =>
      precedent([...REVIEW, "--split", dayOf(15), "--api-url", standIn.url, ...modelAt(server)], { cwd });

    const first = await run();
    expect(first).toMatchObject({ code: 0 });
    const { review } = first.json();
    const { calls, inputTokens } = review.withoutSkill.cost;
    expect(review).toMatchObject({
      model: expect.stringContaining("m"),
      withSkill: { matched: 1, cost: { cached: 0 } },
    });
    expect(inputTokens).toBe(700 * calls);
    expect(server.requests).toHaveLength(review.withSkill.cost.calls + calls + 2);
    expect(JSON.stringify(server.requests)).not.toContain("Said on GitHub");
    // The pull, its diff, and the pull again.
    expect(standIn.requests).toHaveLength(3);

    const paid = server.requests.length;
    expect((await run()).json().review.withoutSkill.cost).toMatchObject({ calls: 0, cached: calls });
    expect(server.requests).toHaveLength(paid);
  });
});

describe("backtest --review --brief", () => {
  /** Pull 20 was reviewed at one commit and then mended. Pull 21 drew a comment before the split. */
  function reviewedProject(skillFields = {}) {
    const clone = repository({ "src/a.py": "start\n" }, { "src/a.py": "start\nledger_write(1)\n" });
    const [baseSha, seen] = ["main", "topic"].map((name) => clone.git("rev-parse", name).trim());
    clone.write({ "src/a.py": "start\nmended_later()\n" });
    clone.commit("Mend it later");
    const on = (originalCommitId, body, fields) => comment(body, { originalCommitId, path: "src/a.py", ...fields });
    const threads = [
      on(seen, "This needs a unit test."),
      on(seen, "Why one?"),
      on(seen, "Nice."),
      on(seen, "My own note.", { author: "contributor" }),
      on(clone.git("rev-parse", "HEAD").trim(), "On the later commit."),
    ];
    const house = rule("test-the-ledger", [1, 2], { title: "Give `ledger_write` a unit test." });
    const cwd = folder({
      "s/rules.json": JSON.stringify(skill([house], { to: dayOf(12), ...skillFields })),
      "pulls.tsv": "pull\tcreated\r\n20\t2025-01-20\r\n21\t2025-01-02\r\n",
    });
    const later = [
      pull(20, threads, { baseSha, body: "Rewritten later.", state: "closed", mergedAt: null }),
      pull(21, [on(seen, "Early.", { createdAt: dayOf(2) })], { baseSha }),
    ];
    storeOf([...areaPulls(1, 14), ...later], join(cwd, "h.db")).close();
    const flags = "--skill s --pulls pulls.tsv --brief --max-findings 2 --llm handoff --handoff-dir t".split(" ");
    return { cwd, clone, baseSha, seen, run: (...more) => precedent([...REVIEW, ...flags, ...more], { cwd }) };
  }

  const briefed = ({ data }) => ({
    findings: [data.brief ? "No unit test" : "Slow", "Odd", "A unit test again"].map((title) =>
      found({ title, path: "src/a.py", quote: "ledger_write(1)" }),
    ),
  });
  const taskOf = (cwd, role) => {
    const [name] = readdirSync(join(cwd, "t", role)).filter((each) => each.endsWith(".task.md"));
    return readFileSync(join(cwd, "t", role, name), "utf8");
  };

  it("shows both sides the reviewed commit alone, and counts conventions apart at equal findings", async () => {
    const { cwd, clone, seen, run } = reviewedProject();
    expect(await run("--clone", clone.root)).toMatchObject({
      code: 3,
      stderr: expect.stringContaining("2 handoff tasks"),
    });
    const [aided, unaided] = ["with-skill", "without-skill"].map((role) => taskOf(cwd, role));
    const { brief, ...rest } = dataOf(aided);
    expect(brief.join()).toContain("test-the-ledger");
    expect(rest).toEqual(dataOf(unaided));
    const instructions = (task) => task.slice(task.indexOf("## Instructions"), task.indexOf("## Material"));
    expect(instructions(aided)).toBe(instructions(unaided));
    expect(aided).not.toMatch(/mended_later|Mend it later|Rewritten|needs a unit test|Why one/);

    answerTasks(join(cwd, "t", "with-skill"), briefed);
    answerTasks(join(cwd, "t", "without-skill"), briefed);
    expect((await run("--clone", clone.root)).code).toBe(3);
    expect(answerTasks(join(cwd, "t", "judge"), judge)).toBe(2);
    expect((await run("--clone", clone.root)).json().review).toMatchObject({
      pulls: [{ pull: 20, commit: seen, comments: 2, withSkill: 1, withoutSkill: 0 }],
      skipped: [{ pull: 21, reason: "under review before the split" }],
      withoutSkill: { findingsPerPull: { value: 2 }, cost: { calls: 1 } },
      kinds: {
        conventions: { comments: 1, withSkill: 1, difference: { value: 1 } },
        others: { comments: 1, withSkill: 0 },
        noRequest: 1,
      },
    });
  });

  it("reads the reviewed commit from GitHub", async () => {
    const { cwd, baseSha, seen, run } = reviewedProject();
    const comparison = { changes: [changed("src/a.py", "@@ -1,1 +1,2 @@\n start\n+as_seen()")], messages: ["As seen"] };
    const standIn = await serve([{ ...github.repo(REPO, []), comparisons: { [`${baseSha}...${seen}`]: comparison } }]);
    expect((await run("--api-url", standIn.url)).code).toBe(3);
    expect(dataOf(taskOf(cwd, "without-skill"))).toMatchObject({
      description: ["As seen"],
      diff: expect.arrayContaining(["+2| as_seen()"]),
    });
  });

  it("refuses a skill that saw later history", async () => {
    const { clone, run } = reviewedProject({ to: dayOf(13) });
    expect(await run("--clone", clone.root)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("past the split"),
    });
  });
});
