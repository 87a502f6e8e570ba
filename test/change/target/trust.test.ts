import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { findCheckout } from "../../../src/change/target/checkout.js";
import { localChange } from "../../../src/change/target/local-change.js";
import { repository } from "../../review/gates/repository.js";
import { folder } from "../../support/run.js";

beforeEach(() => {
  // Git's own switch for treating every repository as another user's.
  vi.stubEnv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1");
  vi.stubEnv("GIT_CONFIG_NOSYSTEM", "1");
  vi.stubEnv("GIT_CONFIG_GLOBAL", "");
  vi.stubEnv("GIT_CONFIG_COUNT", "0");
});
afterEach(() => vi.unstubAllEnvs());

const changed = () => repository({ "a.py": "old\n" }, { "a.py": "new\n" }).root;

test("a repository that git does not trust is refused, with git's remedy", async () => {
  await expect(findCheckout(changed())).rejects.toThrow(/does not trust .* git config --global --add safe.directory/);
});

test.each([
  [
    "variables",
    () => ({
      GIT_CONFIG_COUNT: "2",
      GIT_CONFIG_KEY_0: "safe.directory",
      GIT_CONFIG_VALUE_0: "*",
      GIT_CONFIG_KEY_1: "core.bigFileThreshold",
      GIT_CONFIG_VALUE_1: "1",
    }),
  ],
  ["git -c", () => ({ GIT_CONFIG_PARAMETERS: "'safe.directory'='*' 'core.bigFileThreshold'='1'" })],
  ["a file", () => ({ GIT_CONFIG_GLOBAL: `${folder({ config: "[safe]\ndirectory = *\n" })}/config` })],
])("trust given through %s is respected, and no other setting alters the diff", async (_name, variables) => {
  for (const [name, value] of Object.entries(variables())) vi.stubEnv(name, value);
  const change = await localChange(await findCheckout(changed()), { base: "main" });
  expect(change.files).toMatchObject([{ path: "a.py", added: 1, deleted: 1 }]);
});
