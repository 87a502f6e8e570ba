import { expect, test } from "vitest";
import { changed, HEAD, servePull } from "../support/github/open-pull.js";
import { folder, precedent } from "../support/run.js";
import { rule, skill } from "../support/skill.js";

test("--post stages a review whatever is piped in, and only --publish publishes it, once", async () => {
  const patch = "@@ -9,2 +9,3 @@\n before\n+state = torch.load(path, weights_only=False)\n after";
  const { github, open } = await servePull({ changes: [changed("src/widget.py", patch)] });
  const options = { cwd: folder(), env: github.env, input: "y\n" };
  const post = ["review", "https://github.com/example/widgets/pull/7", "--post", "--json"];

  const staged = await precedent(post, options);
  expect(staged.json().findings).toHaveLength(1);
  expect(staged.stderr).toContain("src/widget.py:10");
  expect(open.reviews).toMatchObject([{ state: "PENDING", commit: HEAD }]);

  expect((await precedent([...post, "--publish"], options)).code).toBe(0);
  expect(open.reviews).toMatchObject([{ state: "COMMENTED" }]);
  expect(open.threads).toMatchObject([{ path: "src/widget.py", line: 10 }]);
});

test("a posted finding shows its rule's id, and says the rule once", async () => {
  const { github, open } = await servePull();
  const rules = [rule("no-adding", [1, 2], { detectors: [{ kind: "added-line", pattern: "added" }] })];
  const options = { cwd: folder({ "s/rules.json": JSON.stringify(skill(rules)) }), env: github.env };
  const post = ["review", "https://github.com/example/widgets/pull/7", "--post", "--publish", "--skills", "s"];
  const { stderr } = await precedent(post, options);
  expect(open.threads).toHaveLength(1);
  expect(stderr).toContain("Rule: `no-adding`");
  expect(stderr.match(/Check no-adding/g)).toHaveLength(1);
});
