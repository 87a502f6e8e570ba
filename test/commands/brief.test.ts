import { join } from "node:path";
import { expect, test } from "vitest";
import { gitIn } from "../support/git.js";
import { folder, precedent } from "../support/run.js";
import { rule, skill } from "../support/skill.js";

function checkout() {
  const mined = skill([rule("alpha", [1, 2], { paths: ["src/**"] })], {
    category: "core",
    routing: { paths: ["src/**"] },
  });
  const cwd = folder({ "generated-skills/s/rules.json": JSON.stringify(mined), "src/core/a.py": "" });
  gitIn(cwd).commit();
  return cwd;
}

test.each([
  ["src", "core"],
  ["src/core", "."],
  [".", "."],
])("in %s, the brief for the path %s has the checkout's rules", async (from, path) => {
  const { stdout, stderr } = await precedent(["brief", "--path", path], { cwd: join(checkout(), from) });
  expect(stdout).toMatch(/as you write the code[\s\S]*Check alpha/);
  expect(stderr).toBe("");
});

test("an empty brief says why, and a file as the target is pointed to --path", async () => {
  const cwd = checkout();
  expect((await precedent(["brief", "--path", "scr"], { cwd })).stderr).toContain("select none of core");
  expect((await precedent(["brief", "src/core/a.py"], { cwd })).stderr).toContain("brief --path src/core/a.py");
});
