import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { listUncommitted } from "../../src/change/target/worktree.js";
import { loadConfig } from "../../src/config/load-config.js";
import { guardCheckout } from "../../src/review/guard-checkout.js";
import { repository } from "../review/gates/repository.js";
import { lines, patchOf } from "../review/support.js";
import { BASE, changed, HEAD, servePull } from "../support/github/open-pull.js";
import { folder, precedent, ROOT } from "../support/run.js";

const UNSAFE = "torch.load(p, weights_only=False)\n";
const RULES = "generated-skills/house/rules.json";
const rulesFor = (pattern, fields = {}) =>
  JSON.stringify({
    formatVersion: 1,
    name: "house",
    category: "all",
    ...fields,
    rules: [
      {
        id: "no-leaks",
        title: "Do not leak.",
        concern: "correctness",
        severity: "high",
        detectors: [{ kind: "added-line", pattern, paths: ["**/*.py"] }],
      },
    ],
  });
const run = (cwd, args = [], options = {}) => precedent(["review", "--json", ...args], { cwd, ...options });
const places = (result) => result.json().findings.map(({ ruleId, path, line }) => `${ruleId} ${path}:${line}`);
const paths = (result) => result.json().files.map(({ path }) => path);

describe("a patch", () => {
  test("is reviewed with a hand-written skill, from a file as PowerShell saves it or from stdin", async () => {
    const patch = patchOf({ "src/é.py": lines("# leak(a)", "leak(a)") });
    const cwd = folder({
      [RULES]: rulesFor("leak\\("),
      "p.diff": Buffer.from(`\ufeff${patch.replaceAll("\n", "\r\n")}`, "utf16le"),
    });
    const fromFile = await run(cwd, ["--diff", "p.diff", "--fail-on", "critical"]);
    expect([fromFile.code, places(fromFile)]).toEqual([0, ["no-leaks src/é.py:2"]]);
    expect(fromFile.json()).toMatchObject({
      target: { base: null, head: null },
      complete: true,
      files: [{ added: 2, deleted: 0 }],
    });
    const piped = await run(cwd, ["--diff", "-", "--fail-on", "High"], { input: patch });
    expect([piped.code, places(piped)]).toEqual([1, places(fromFile)]);
    expect(readdirSync(cwd).sort()).toEqual(["generated-skills", "p.diff"]);
  });

  test("meets the sample's skills only with --sample", async () => {
    const cwd = folder({ [RULES]: rulesFor("leak\\(", { sample: true }) });
    expect(places(await run(cwd, ["--diff", "-"], { input: patchOf({ "x.py": "leak(a)\n" }) }))).toEqual([]);
  });

  test("of the sample is reviewed by a copy of the package in another place, with nothing on disk", () => {
    const copy = join(folder(), "in", "another", "place");
    const shipped = { recursive: true, filter: (file) => !/\.db(?:-\w+)?$/.test(file) };
    for (const part of ["dist", "data", "templates", "package.json"])
      cpSync(join(ROOT, part), join(copy, part), shipped);
    symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"));
    const args = [join(copy, "dist", "cli.js"), "review", "--sample", "--json"];
    const { findings } = JSON.parse(execFileSync(process.execPath, args, { cwd: folder(), encoding: "utf8" }));
    expect(findings.filter(({ precedents }) => precedents[0]?.includes("github.invalid")).length).toBeGreaterThan(2);
  });

  test.each([
    [["--diff", "none.diff"], /no file at none\.diff/],
    [["--diff", "-", "--skills", "none"], /no folder at none/],
    [["--diff", "-", "--post"], /needs a pull request/],
    [["12"], /--repo/],
    [[], /no git repository/],
  ])("%j is refused in one line", async (args, message) => {
    const { code, stdout, stderr } = await run(folder(), args);
    expect([code, stdout, stderr.trim().split("\n").length]).toEqual([2, "", 1]);
    expect(stderr).toMatch(message);
  });
});

describe("a checkout", () => {
  test("is read the same whatever git's config, attributes and environment say", async () => {
    const { root, git, write } = repository(
      { "src/a.py": lines("a", "", "b") },
      { "src/a.py": `a\n\n${UNSAFE}`, "z é.txt": "z\n", ".gitattributes": "*.py -diff\n" },
    );
    const plain = await run(root);
    expect(places(plain)).toEqual(["security/torch-load src/a.py:3"]);
    expect(plain.json().target).toMatchObject({
      base: git("rev-parse", "main").trim(),
      head: git("rev-parse", "topic").trim(),
    });

    write({ ".git/info/attributes": "* binary\n", ".git/order": "z*\n" });
    const settings =
      "diff.noprefix=true diff.external=false diff.context=0 diff.relative=true diff.orderFile=.git/order color.diff=always core.bigFileThreshold=1 log.showSignature=true";
    for (const setting of settings.split(" ")) git("config", ...setting.split("="));
    const env = { GIT_DIFF_OPTS: "-u0", GIT_EXTERNAL_DIFF: "false", GIT_INDEX_FILE: "none", GIT_DIR: "none" };
    expect((await run(join(root, "src"), [], { env })).stdout).toBe(plain.stdout);
  });

  test("self takes staged, unstaged and new files and leaves all as it was; deep refuses them", async () => {
    const { root, git, write } = repository(
      { "edited.py": "a\n", "gone.py": "gone\n", ".gitignore": "ignored.py\n" },
      { "committed.py": "c\n" },
    );
    write({ "staged.py": UNSAFE });
    git("add", "staged.py");
    write({
      "edited.py": UNSAFE,
      "gone.py": null,
      "new file.py": "leak(a)\n",
      "ignored.py": UNSAFE,
      "model.bin": Buffer.alloc(2 ** 21),
      [RULES]: rulesFor("leak\\("),
    });
    symlinkSync(join(root, "ignored.py"), join(root, "link.py"));
    const state = () => [readFileSync(join(root, ".git/index")), readdirSync(root, { recursive: true }).sort()];
    const before = state();

    const self = await run(root, ["--mode", "self"]);
    expect(paths(self)).toEqual([
      "committed.py",
      "edited.py",
      "gone.py",
      "link.py",
      "new file.py",
      "staged.py",
      "model.bin",
    ]);
    expect(places(self)).toEqual([
      "security/torch-load edited.py:1",
      "security/torch-load staged.py:1",
      "no-leaks new file.py:1",
    ]);
    expect(self.json().checks.ran.map(({ name }) => name)).toContain("read-only");
    expect(state()).toEqual(before);

    const standard = await run(root);
    expect(paths(standard)).toEqual(["committed.py"]);
    expect(standard.json().checks.skipped.map(({ name }) => name)).toContain("uncommitted work");
    expect(await run(root, ["--mode", "deep"])).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/uncommitted changes/),
    });
  });

  test("whose only change is an untracked binary says that it was skipped", async () => {
    const { root, write } = repository({ "a.py": "a\n" }, {});
    write({ "logo.png": "\0png" });
    const { code, stdout } = await precedent(["review", "--mode", "self"], { cwd: root });
    expect(code).toBe(0);
    expect(stdout).toMatch(/Skipped files\n {2}- logo\.png \(binary\)/);
  });

  test("that changes during the review makes it incomplete", async () => {
    const { root, write } = repository({ "a.py": "a\n" }, {});
    const change = { checkout: root, target: { kind: "branch", head: null }, files: [] };
    const { passes } = await guardCheckout({ change, uncommitted: await listUncommitted(root) }, loadConfig(), {});
    write({ "a.py": "b\n" });
    expect(await passes[0].run()).toMatchObject({
      incomplete: true,
      skipped: [{ detail: expect.stringContaining("a.py") }],
    });
  });
});

describe("a change that edits the config or a skill", () => {
  const base = { [RULES]: rulesFor("leak\\("), "precedent.config.yaml": "review:\n  protectedPaths: [keys]\n" };
  const faults = { "x.py": "leak(a)\n", "keys/a": "a\n" };
  const expected = ["no-leaks x.py:1", "protected-path keys/a:1"];

  test.each([
    [
      "rewrites",
      { [RULES]: rulesFor("other"), "precedent.config.yaml": "review:\n  ignorePaths: ['*.py']\nout: elsewhere\n" },
    ],
    ["deletes", { [RULES]: null, "precedent.config.yaml": null }],
    ["breaks", { [RULES]: "{", "precedent.config.yaml": "[", "generated-skills/new/rules.json": "{" }],
  ])("and %s them is judged by the base's, as a branch and as a patch", async (_verb, edits) => {
    const { root, git } = repository(base, { ...faults, ...edits });
    expect(places(await run(root))).toEqual(expected);
    const input = git("diff", "main");
    expect(places(await run(root, ["--diff", "-"], { input }))).toEqual(expected);
    git("switch", "-q", "main");
    expect(places(await run(root, ["--diff", "-"], { input }))).toEqual(expected);
  });

  test("by pointing it at another file is judged by the base's too", async () => {
    const { root, git, commit } = repository(
      { ...base, "lax.yaml": "out: elsewhere\n" },
      { ...faults, "precedent.config.yaml": null },
    );
    symlinkSync("lax.yaml", join(root, "precedent.config.yaml"));
    commit("Link it");
    expect(places(await run(root, ["--diff", "-"], { input: git("diff", "main") }))).toEqual(expected);
    expect(places(await run(root))).toEqual(expected);
  });
});

describe("a pull request", () => {
  test("is pinned to its commits, and takes its repository from the remote", async () => {
    const { github } = await servePull({ changes: [changed("x.py", `@@ -0,0 +1 @@\n+${UNSAFE.trim()}`)] });
    const { root, git } = repository({ "a.py": "a\n" }, {});
    git("remote", "add", "origin", "git@github.invalid:someone/widgets.git");
    git("remote", "add", "upstream", "https://github.invalid/example/widgets.git");
    const result = await run(root, ["7"], { env: github.env });
    expect(result.json().target).toMatchObject({ base: BASE, head: HEAD, repo: "example/widgets", pull: 7 });
    expect(places(result)).toEqual(["security/torch-load x.py:1"]);
  });

  test("past GitHub's diff limit is read file by file, and what GitHub leaves out is listed", async () => {
    const many = Array.from({ length: 300 }, (_, index) => changed(`src/${index}.py`));
    const last = [
      changed("x.py", `@@ -0,0 +1 @@\n+${UNSAFE.trim()}`),
      changed("logo.png", null),
      changed("huge.json", null, { additions: 90_000 }),
    ];
    const { github } = await servePull({ changes: [...many, ...last] });
    const cwd = folder();
    const result = await run(cwd, ["example/widgets#7"], { env: github.env });
    expect(places(result)).toEqual(["security/torch-load x.py:1"]);
    expect(result.json().files.slice(301)).toMatchObject([
      { added: null, skipped: "binary" },
      { added: 90_000, skipped: "oversized" },
    ]);
  });
});

describe("the project's own files", () => {
  const project = { [RULES]: rulesFor("leak\\("), "src/a.py": "pass\n" };

  test("are found from a subfolder of the checkout", async () => {
    const config = { "precedent.config.yaml": "review:\n  protectedPaths: [src/]\n" };
    const { root } = repository({ ...project, ...config }, { "src/a.py": "leak(a)\n" });
    expect(places(await run(join(root, "src")))).toEqual(["no-leaks src/a.py:1", "protected-path src/a.py:1"]);
  });

  test("include a curation.yaml that was edited by hand, unless the change did that", async () => {
    const curation = { "generated-skills/house/curation.yaml": "reject: no-leaks\n" };
    const before = repository({ ...project, ...curation }, { "src/a.py": "leak(a)\n" });
    const within = repository(project, { "src/a.py": "leak(a)\n", ...curation });
    expect([places(await run(before.root)), places(await run(within.root))]).toEqual([[], ["no-leaks src/a.py:1"]]);
  });
});

test("a patch that is named as the target gets the option that it needs", async () => {
  const result = await run(folder({ "p.diff": "" }), ["p.diff"]);
  expect([result.code, result.stderr]).toEqual([2, expect.stringContaining("--diff p.diff")]);
});
