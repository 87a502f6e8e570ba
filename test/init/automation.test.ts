import { execFile, execFileSync, spawnSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { renderWorkflow } from "../../src/init/render-workflow.js";
import { serve } from "../support/github/connect.js";
import { comment, DAY, iso, pull, repo, START, thread, times, user } from "../support/github/history.mjs";
import { changed, HEAD, NEXT, servePull } from "../support/github/open-pull.js";
import { TOKEN } from "../support/github/stand-in.mjs";
import { CLI, folder, precedent } from "../support/run.js";

const PACKAGE = "git+https://git.invalid/precedent.git#0123abc";

function asking(body, first, fields = {}) {
  const threads = (index) => [thread([comment(body, { author: user(`reviewer${index}`) })])];
  return times(6, (index) => pull(first + index, { threads: threads(index), ...fields }));
}
const history = () => repo("example/widgets", asking("Please add a regression test for this.", 1));

function shell(program, args, options) {
  return new Promise((resolve) => {
    execFile(program, args, options, (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }));
  });
}

/** A clone with a bare origin, and stand-ins for npm and gh that log their calls. */
function machine() {
  const home = folder({
    "bin/npm": `#!/bin/sh
      echo "npm $*" >> "$HOME/calls"
      mkdir -p "$3/node_modules/.bin" && ln -sf "${CLI}" "$3/node_modules/.bin/precedent"`,
    "bin/gh": `#!/bin/sh
      echo "gh $*" >> "$HOME/calls"
      case "$1 $2" in
        "auth token") echo ${TOKEN} ;;
        "pr list") if [ -e "$HOME/opened" ]; then echo 12; fi ;;
        "api --method") for last; do :; done; jq -r "$last" "$HOME/pulls.json" ;;
        "pr create") touch "$HOME/opened" ;;
      esac`,
  });
  for (const program of ["npm", "gh"]) chmodSync(join(home, "bin", program), 0o755);
  const env = { HOME: home, PATH: `${join(home, "bin")}:${process.env.PATH}` };
  const cwd = join(home, "it's 100% a clone");
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=Someone", "-c", "user.email=someone@example.invalid", ...args], {
      cwd,
      env,
      stdio: "pipe",
    })
      .toString()
      .trim();
  mkdirSync(cwd);
  git("init", "--bare", "../origin.git");
  git("init", "--initial-branch=main");
  git("remote", "add", "origin", join(home, "origin.git"));
  const calls = () => (existsSync(join(home, "calls")) ? readFileSync(join(home, "calls"), "utf8") : "");
  return { home, cwd, env, git, calls };
}

/** Runs a workflow's shell steps as a runner would, until one fails. An expression that it does not know is an error. */
async function runWorkflow(text, { home, cwd, env }, github, given = {}) {
  const workflow = parse(text);
  const temp = join(home, "temp");
  const files = {
    GITHUB_PATH: join(temp, "path"),
    GITHUB_OUTPUT: join(temp, "output"),
    GITHUB_STEP_SUMMARY: join(temp, "step"),
  };
  mkdirSync(temp, { recursive: true });
  for (const file of [join(home, "calls"), ...Object.values(files)]) writeFileSync(file, "");
  const read = (name) => readFileSync(files[name], "utf8").trim();
  const contexts = {
    "github.token": TOKEN,
    "secrets.PRECEDENT_GITHUB_TOKEN || github.token": TOKEN,
    "vars.PRECEDENT_PACKAGE": "",
    "vars.PRECEDENT_LLM": "",
    "vars.PRECEDENT_MODEL": "",
    "vars.PRECEDENT_LLM_URL": "",
    "secrets.ANTHROPIC_API_KEY": "",
    "secrets.OPENAI_API_KEY": "",
    "github.event.workflow_run.head_repository.owner.login": "contributor",
    "github.event.workflow_run.head_branch": "$(>load.py)",
    "github.event.workflow_run.head_sha": HEAD,
  };
  const conditions = { "steps.refresh.outputs.status == '3'": () => read("GITHUB_OUTPUT") === "status=3" };
  const evaluate = (value) => value.replace(/\$\{\{ (.*?) \}\}/g, (_all, name) => contexts[name].toString());
  const runner = {
    RUNNER_TEMP: temp,
    GITHUB_API_URL: github.url,
    GITHUB_REF_NAME: "main",
    GITHUB_REPOSITORY: "example/widgets",
  };

  let log = "";
  for (const step of Object.values(workflow.jobs)[0].steps.filter(({ run }) => run)) {
    if (step.if && !conditions[step.if]()) continue;
    const own = Object.entries({ ...workflow.env, ...step.env, ...given }).map(([name, value]) => [
      name,
      evaluate(value),
    ]);
    const PATH = [read("GITHUB_PATH"), env.PATH].filter(Boolean).join(":");
    const stepEnv = { ...env, ...runner, ...files, PATH, ...Object.fromEntries(own) };
    const { code, stdout, stderr } = await shell("bash", ["-e", "-c", step.run], { cwd, env: stepEnv });
    log += stdout + stderr;
    if (code !== 0) return { failed: step.name, log };
  }
  return { failed: undefined, log, summary: read("GITHUB_STEP_SUMMARY") };
}

const workflowText = (file, installFrom = PACKAGE) =>
  renderWorkflow(file, { config: "precedent.config.yaml", installFrom });

test("actionlint accepts the workflows", ({ skip }) => {
  skip(spawnSync("actionlint", ["-version"]).error !== undefined, "actionlint is not installed");
  for (const file of ["precedent-refresh.yml", "precedent-review.yml", "precedent-review-request.yml"]) {
    for (const input of [workflowText(file), workflowText(file, "")]) {
      expect(spawnSync("actionlint", ["-"], { input, encoding: "utf8" })).toMatchObject({ stdout: "", status: 0 });
    }
  }
});

test("a pull's own run has no rights, and the review that follows it takes no code or file from it", async () => {
  const cwd = folder();
  await precedent(["init", "--repo", "example/widgets", "--review-workflow"], { cwd });
  const [request, review] = ["precedent-review-request.yml", "precedent-review.yml"].map((file) =>
    parse(readFileSync(join(cwd, ".github/workflows", file), "utf8")),
  );
  expect([Object.keys(request.on), request.permissions]).toEqual([["pull_request"], {}]);
  expect(JSON.stringify(request.jobs)).not.toMatch(/permissions|secrets|uses/);
  expect(review.on).toEqual({ workflow_run: { workflows: [request.name], types: ["completed"] } });
  const { steps } = review.jobs.review;
  const [checkout, ...actions] = steps.filter(({ uses }) => uses);
  expect(checkout.with).toEqual({ "persist-credentials": false });
  expect(actions.map(({ uses }) => uses.split("@")[0])).toEqual(["actions/setup-node", "actions/cache/restore"]);
  expect(steps.map(({ run }) => run).join()).not.toMatch(/\$\{\{|git (fetch|checkout)|gh pr|download/);
  const refresh = parse(workflowText("precedent-refresh.yml")).jobs.refresh.steps;
  expect(actions[1]).toEqual(refresh.find(({ uses }) => uses === actions[1].uses));
});

describe.skipIf(process.platform === "win32")("against the GitHub stand-in", () => {
  test("a workflow installs nothing until it is told where precedent is", async () => {
    const box = machine();
    for (const file of ["precedent-refresh.yml", "precedent-review.yml"]) {
      const result = await runWorkflow(workflowText(file, ""), box, { url: "" });
      expect(result).toEqual({ failed: "Install precedent", log: expect.stringContaining("PRECEDENT_PACKAGE") });
      expect(box.calls()).toBe("");
    }
  });

  test("the refresh workflow opens one pull request, updates it, and is otherwise silent", async () => {
    const [box, github] = [machine(), await serve([history()])];
    const { cwd, git, calls, home } = box;
    await precedent(
      ["init", "--repo", "example/widgets", "--export", "agents-md", "--workflow", "--package", PACKAGE],
      { cwd },
    );
    git("add", "--all");
    git("commit", "--message", "Start");
    git("push", "origin", "main");
    const text = readFileSync(join(cwd, ".github/workflows/precedent-refresh.yml"), "utf8");
    const proposed = (path) => git("show", `origin/precedent/refresh:${path}`);
    const run = async () => {
      git("reset", "--hard", "origin/main");
      const { failed, log } = await runWorkflow(text, box, github);
      expect(failed, log).toBeUndefined();
      return log;
    };

    await run();
    expect(calls()).toContain(`-- ${PACKAGE}\n`);
    expect(calls()).toContain("gh pr create --head precedent/refresh --base main");
    expect(proposed("AGENTS.md")).toMatch(/regression test/);
    expect(readFileSync(join(home, "temp/summary.md"), "utf8")).toMatch(/regression test/);
    expect(git("diff", "--name-only", "origin/main", "origin/precedent/refresh")).not.toMatch(/\.db|\.precedent/);

    expect(await run()).toContain("already has these changes");

    const later = { updatedAt: iso(START + DAY) };
    github.repos[0].pulls.push(...asking("Please remove this debug print.", 20, later));
    github.time += 2 * DAY;
    await run();
    expect(calls()).toContain("gh pr edit 12");
    expect(proposed("AGENTS.md")).toMatch(/debug/);

    git("commit", "--allow-empty", "--message", "A maintainer's own commit");
    git("push", "origin", "HEAD:precedent/refresh");
    expect(await run()).toContain("left alone");

    // Merged, and the cache evicted.
    git("push", "--force", "origin", "origin/precedent/refresh:main");
    rmSync(join(home, "temp"), { recursive: true });
    expect(await run()).toContain("The rules have not changed.");
    expect(calls()).not.toContain("gh pr");
  });

  test("the refresh workflow proposes partial work, and then fails", async () => {
    const [box, github] = [machine(), await serve([history()])];
    writeFileSync(
      join(box.cwd, "precedent.config.yaml"),
      "repos: example/widgets\nrefresh: {categories: all}\nexport: {to: router}",
    );
    const { failed } = await runWorkflow(workflowText("precedent-refresh.yml"), box, github);
    expect([failed, box.calls()]).toEqual([
      "Fail if the refresh was incomplete",
      expect.stringContaining("gh pr create"),
    ]);
  });

  test.each([
    [{ backend: "claude" }, "It needs claude"],
    [{ backend: "handoff" }, "It needs handoff"],
    [{ backend: "anthropic" }, "ANTHROPIC_API_KEY"],
    [{ backend: "openai-compatible", model: "own" }, "--llm-url"],
  ])("a skill that was mined with %j keeps its rules in the refresh workflow, and still learns", async (llm, why) => {
    const [box, github] = [machine(), await serve([history()])];
    writeFileSync(join(box.cwd, "precedent.config.yaml"), "repos: example/widgets");
    await precedent(["mine", "--category", "all", "--yes"], { cwd: box.cwd, env: github.env });
    const file = join(box.cwd, "generated-skills/widgets-review-all/rules.json");
    const mined = JSON.parse(readFileSync(file, "utf8"));
    const configKeys = llm.backend === "openai-compatible" ? ["llm.url"] : [];
    writeFileSync(file, JSON.stringify({ ...mined, settings: { ...mined.settings, llm, configKeys } }));
    github.repos[0].pulls[0].comments.push(comment("/precedent remember Sign every release."));

    const { failed, log, summary } = await runWorkflow(workflowText("precedent-refresh.yml"), box, github);
    expect(failed, log).toBeUndefined();
    expect(summary).toMatch(/Waiting for acceptance.*Sign every release.*not mined again/s);
    expect(log).toContain(why);
    expect(JSON.parse(readFileSync(file, "utf8"))).toMatchObject({ rules: mined.rules, settings: { llm, configKeys } });
    expect(readFileSync(join(box.home, "temp/summary.md"), "utf8")).toContain("checks wait until");
  });

  test("the review workflow publishes a review of code that it never fetched with git", async ({ skip }) => {
    skip(spawnSync("jq", ["--version"]).error !== undefined, "jq, which stands in for gh's own, is not installed");
    const box = machine();
    const listed = (number, sha, draft) => ({ number, head: { sha }, draft });
    writeFileSync(
      join(box.home, "pulls.json"),
      JSON.stringify([listed(5, NEXT), listed(6, HEAD, true), listed(7, HEAD)]),
    );
    const { github } = await servePull({ changes: [changed("load.py", "@@ -0,0 +1 @@\n+state = torch.load(path)")] });
    writeFileSync(join(box.cwd, "precedent.config.yaml"), "repos: example/widgets\nllm: {backend: claude}");
    box.git("add", "--all");
    box.git("commit", "--message", "Start");
    const { failed, log, summary } = await runWorkflow(workflowText("precedent-review.yml"), box, github);
    expect(failed, log).toBeUndefined();
    expect(summary).toContain("weights_only");
    const posts = github.requests.filter(({ method, isGraphql }) => method === "POST" && !isGraphql);
    expect(JSON.stringify(posts.map(({ body }) => body)), log).toMatch(/"event":"COMMENT"/);
    expect(existsSync(join(box.cwd, "load.py"))).toBe(false);
  });

  test("the crontab line works in cron's bare environment, and prints only when it fails", async () => {
    const [{ cwd, env, home }, github] = [machine(), await serve([history()])];
    const { stdout } = await precedent(["init", "--repo", "example/widgets", "--cron"], { cwd, env });
    // As cron reads it: five fields, then a command that ends at the first % without a backslash.
    const command = /^(?:[\d*]+ ){5}(.*)\n$/
      .exec(stdout)[1]
      .split(/(?<!\\)%/)[0]
      .replaceAll("\\%", "%");
    const run = () => shell("/bin/sh", ["-c", command], { cwd: "/", env: { HOME: home, GITHUB_API_URL: github.url } });

    expect(await run()).toEqual({ code: 0, stdout: "", stderr: "" });
    expect(readFileSync(join(cwd, "generated-skills/widgets-review-all/SKILL.md"), "utf8")).toMatch(/regression test/);
    writeFileSync(join(cwd, "precedent.config.yaml"), "repos: [");
    expect((await run()).stdout).toMatch(/^error: .*precedent.config.yaml/);
  });
});
