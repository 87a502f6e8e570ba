import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, precedent, ROOT } from "../support/run.js";
import { rule, skill } from "../support/skill.js";

const astGrep = (cwd, ...args) =>
  spawnSync(join(ROOT, "node_modules", ".bin", "ast-grep"), args, { cwd, encoding: "utf8" });

const DETECTORS = {
  wipe: {
    language: "c",
    rule: { pattern: "zero($P)" },
    fix: "wipe($P)",
    paths: ["src", "!tests.c"],
    wrong: ['log("é"); zero(key);'],
    right: ["wipe(key);"],
  },
  timeout: {
    language: "python",
    rule: { pattern: "get($$$A)", inside: { kind: "assignment" }, not: { regex: "timeout" } },
    fix: "get($$$A, timeout=3)",
    wrong: ["x = get(a, b)", "never()"],
    right: ["x = get(a, timeout=1)"],
  },
  const: { language: "typescript", rule: { pattern: "var $A = $B" }, fix: "const $A = $B", wrong: ["var a = 1;"] },
  nullptr: { language: "cpp", rule: { kind: "null", regex: "NULL" }, paths: ["*.h", "*.cuh", "*.cc"], within: ["src"] },
  print: { language: "go", rule: { pattern: "fmt.Println($A)" } },
};
const skillOf = (ids) =>
  JSON.stringify(skill(ids.map((id) => rule(id, [1, 2], { detectors: [{ kind: "syntax", ...DETECTORS[id] }] }))));

test("the real ast-grep scans with the exported rules and passes their tests", async () => {
  const cwd = folder({
    "s/rules.json": skillOf(["wipe", "timeout", "const", "print"]),
    "sgconfig.yml": "# Ours.\nruleDirs: [own]\n",
    "own/.gitkeep": "",
    "src/key.c": "void f() { zero(k); }\n",
    "src/tests.c": "void f() { zero(k); }\n",
    "other.c": "void f() { zero(k); }\n",
    "a.py": "x = get(a)\n",
    "a.tsx": "var a = <p />;\n",
    "a.go": "package a\nfunc f() { fmt.Println(1) }\n",
  });
  const run = (...flags) => precedent(["export", "--to", "ast-grep", "--skills", "s", ...flags], { cwd });
  expect(await run()).toMatchObject({ code: 0 });
  expect(readFileSync(join(cwd, "sgconfig.yml"), "utf8")).toMatch(/^# Ours.\nruleDirs: \[ ?own, ast-grep/);

  const found = JSON.parse(astGrep(cwd, "scan", "--json").stdout).map(({ file, replacement }) => [file, replacement]);
  expect(Object.fromEntries(found)).toEqual({
    "src/key.c": "wipe(k)",
    "a.py": "get(a, timeout=3)",
    "a.tsx": "const a = <p />",
    "a.go": undefined,
  });
  expect(astGrep(cwd, "test")).toMatchObject({ status: 0, stdout: expect.stringContaining("5 passed; 0 failed") });
  expect(await run("--check")).toMatchObject({ code: 0 });

  writeFileSync(join(cwd, "s", "rules.json"), skillOf(["print"]));
  await run();
  expect(existsSync(join(cwd, "ast-grep", "rules", "wipe.yml"))).toBe(false);
  expect(astGrep(cwd, "test").status).toBe(0);
});

test("a header is read by the C++ rules and by the C rules, within the paths that the team gave", async () => {
  const code = "void f() { zero(k); int *p = NULL; }\n";
  const names = ["src/a.h", "src/a.c", "src/a.cc", "src/a.cuh", "lib/a.h"];
  const cwd = folder({
    "s/rules.json": skillOf(["wipe", "nullptr"]),
    ...Object.fromEntries(names.map((name) => [name, code])),
  });
  const scan = async () => {
    await precedent(["export", "--to", "ast-grep", "--skills", "s"], { cwd });
    expect(astGrep(cwd, "test").status).toBe(0);
    return JSON.parse(astGrep(cwd, "scan", "--json").stdout)
      .map(({ file, ruleId }) => `${ruleId} ${file}`)
      .sort();
  };
  const wipes = ["wipe src/a.c", "wipe.h src/a.h"];
  expect(await scan()).toEqual(["nullptr src/a.cc", "nullptr src/a.cuh", "nullptr src/a.h", ...wipes]);
  writeFileSync(join(cwd, "s", "rules.json"), skillOf(["wipe"]));
  expect(await scan()).toEqual(wipes);
});
