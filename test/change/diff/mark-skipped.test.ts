import { expect, test } from "vitest";
import { changeFromDiff } from "../../../src/change/diff/diff-change.js";
import { markSkipped } from "../../../src/change/diff/mark-skipped.js";
import { patchOf } from "../../review/support.js";

test("the base's last attribute for a file says whether it is generated", async () => {
  const attributes = [
    "gen/** linguist-generated=true",
    "gen/by-hand.py -linguist-generated",
    "gen/unset.py !linguist-generated",
    "*.snap text linguist-generated=false",
    "# a.py linguist-generated",
  ].join("\r\n");
  const paths = ["a.py", "gen/api.py", "gen/by-hand.py", "gen/unset.py", "view.snap", "yarn.lock"];
  const change = changeFromDiff(patchOf(Object.fromEntries(paths.map((path) => [path, "x\n"]))), "test");
  const files = await markSkipped(
    { ...change, checkout: ".", snapshots: { base: { read: async () => attributes } } },
    [],
  );
  expect(files.filter(({ skipped }) => skipped).map(({ path }) => path)).toEqual(["gen/api.py", "yarn.lock"]);
});
