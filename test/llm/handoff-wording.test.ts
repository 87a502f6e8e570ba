import { join } from "node:path";
import { expect, it } from "vitest";
import { comment, pull, REPO, storeOf } from "../support/history.js";
import { folder, precedent } from "../support/run.js";

const CONFIG = `repos: [${REPO}]\ndb: reviews.db\nrefresh:\n  categories: [all]\n`;

it.each([
  ["refresh --offline --format markdown", /^waiting: .*handoff task/m],
  ["review --sample", /^Waiting: /m],
  ["review --sample --explain", /^Waiting: /m],
])("%s does not word a waiting handoff as a failure", async (command, wording) => {
  const cwd = folder({ "precedent.config.yaml": CONFIG });
  const pulls = [1, 2, 3].map((number) => pull(number, [comment(`Please close the file in part ${number}.`)]));
  storeOf(pulls, join(cwd, "reviews.db")).close();
  const { code, stdout, stderr } = await precedent([...command.split(" "), "--llm", "handoff"], { cwd });
  expect(code).toBe(3);
  expect(stdout + stderr).toMatch(wording);
  expect(stdout + stderr).not.toMatch(/^error:|^Incomplete|^#.*failed/m);
});
