import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { repository } from "../../review/gates/repository.js";
import { precedent } from "../../support/run.js";

const [UNSAFE, SAFE] = ["False", "True"].map((value) => `x = 1\nload(p, weights_only=${value})\n`);
const IMPORT = `from torch import load\n${"\n".repeat(10)}`;
const run = (cwd, args, env) => precedent(["review", "--json", "--fail-on", "blocking", ...args], { cwd, env });

describe("a fault that is staged but mended on disk", () => {
  function stage(disk) {
    const checkout = repository({ "a.py": IMPORT }, {});
    checkout.write({ "a.py": IMPORT + UNSAFE });
    checkout.git("add", "a.py");
    checkout.write({ "a.py": disk, "new.py": IMPORT + SAFE });
    return checkout;
  }

  test("fails --staged, which reads whole files from the index, and runs checks on it", async () => {
    const { root, write, git } = stage("mended\n");
    write({ "precedent.config.yaml": "review: {checks: [{name: c, paths: '*.py', run: 'grep False a.py'}]}" });
    const before = git("count-objects");
    const result = await run(root, ["--staged", "--checks"]);
    expect([result.code, git("count-objects")]).toEqual([1, before]);
    expect(result.json()).toMatchObject({ files: [{ path: "a.py" }], findings: [{ path: "a.py", line: 13 }] });
  });

  test("fails a self review, and is reported once if it is still on disk", async () => {
    const mended = await run(stage(IMPORT + SAFE).root, ["--mode", "self"]);
    expect([mended.code, mended.json().findings]).toMatchObject([1, [{ problem: expect.stringContaining("staged") }]]);
    expect((await run(stage(`\n${IMPORT}${UNSAFE}`).root, ["--mode", "self"])).json().findings).toMatchObject([
      { line: 14 },
    ]);
  });

  test("is not in the index that git gives a hook for another file", async () => {
    const { root, git } = stage("");
    git("read-tree", "--index-output=.git/next", "HEAD");
    const env = { GIT_INDEX_FILE: join(".git", "next") };
    const result = await precedent(["review", "--staged"], { cwd: root, env });
    expect(result).toMatchObject({ code: 0, stdout: "Nothing to review: the change is empty.\n" });
  });
});
