import { expect, test } from "vitest";
import { withComments } from "../../src/store/read-history.js";
import { storedHistory } from "../../src/store/stored-history.js";
import { comment, pull, REPO, storeOf } from "../support/history.js";

test("mining gets the last whole lines of a long hunk, and show gets all of it", () => {
  const lines = Array.from({ length: 2000 }, (_, n) => `+value_${String(n).padStart(4, "0")} = "é"`);
  const hunks = [["@@ -0,0 +1,2000 @@", ...lines].join("\n"), "@@ -0,0 +1 @@\n+short"];
  const store = storeOf([
    pull(
      1,
      hunks.map((hunk) => comment("Why?", { hunk })),
    ),
  ]);
  const history = storedHistory(store, [REPO]);
  const hunksOf = ([{ comments }]) => comments.map(({ hunk }) => hunk);

  expect(hunksOf(history.withComments(history.pulls))).toEqual([lines.slice(-166).join("\n"), hunks[1]]);
  expect(hunksOf(withComments(store, history.pulls))).toEqual(hunks);
});
