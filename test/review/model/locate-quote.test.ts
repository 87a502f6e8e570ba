import { expect, test } from "vitest";
import { locateQuote } from "../../../src/review/model/locate-quote.js";
import { changeOf } from "./support.js";

const before = { "a.py": "start()\ncheck()\nkeep()\nend()\n", "lib.py": "def helper(): pass\n", "old.py": "gone()\n" };
const after = {
  "a.py": "start()\nkeep()\nretry(1)\n\n\tlog('a|b')\nretry(1)\nend()\n",
  "b.py": "other()\n",
  "lib.py": before["lib.py"],
};
const { files, snapshots } = changeOf(before, after);

test.each([
  ["a wrong line number", "a.py", "log('a|b')", 99, ["a.py", 5, false]],
  ["other indentation, across a blank line", "a.py", "  retry(1)\r\n    log('a|b')", 0, ["a.py", 3, false]],
  ["the diff's marks", "./a.py", "+5| \tlog('a|b')", 0, ["a.py", 5, false]],
  ["code that is there twice", "a.py", "retry(1)", 6, ["a.py", 6, false]],
  ["context that leads into a change", "a.py", "keep()\nretry(1)", 2, ["a.py", 3, false]],
  ["a removed line", "a.py", "check()", 0, ["a.py", 2, false]],
  ["a deleted file", "old.py", "gone()", 1, ["old.py", null, false]],
  ["unchanged code", "a.py", "start()", 1, ["a.py", null, false]],
  ["a file outside the change", "lib.py", "def helper()", 1, ["lib.py", null, false]],
  ["a context file's code, put on the file under review", "a.py", "def helper()", 3, [null, null, true]],
  ["another changed file's code", "a.py", "other()", 3, ["b.py", null, true]],
  ["real code with an invented line", "a.py", "retry(1)\ninvented()", 3, [null, null, true]],
  ["no quote", "a.py", " \n", 3, ["a.py", null, false]],
])("%s", async (_, path, quote, line, expected) => {
  const place = await locateQuote({ path, quote, line }, files, snapshots.head);
  expect([place.path, place.line, place.misquoted]).toEqual(expected);
});

test("the evidence is the repository's text, not the model's", async () => {
  expect((await locateQuote({ path: "a.py", quote: "log(", line: 0 }, files)).evidence).toBe("\tlog('a|b')");
});
