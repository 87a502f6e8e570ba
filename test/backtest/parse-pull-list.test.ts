import { expect, test } from "vitest";
import { parsePullList } from "../../src/backtest/trial/parse-pull-list.js";
import { pull } from "../support/history.js";

const PULLS = [pull(1), pull(2), pull(3), pull(3, [], { repo: "example/other" })];
const parse = (text) => parsePullList(text, "p.txt", PULLS).map(({ pull, commit }) => [pull.number, commit]);

test("a list of pulls is read as people write it", () => {
  const text = 'pull,commit,bytes\r\n"1",ABCDEF12,12345678\r\n\r\n# a remark\r\n#2\r\nExample/Other#3\r\n1\r\n';
  expect(parse(text)).toEqual([
    [1, "abcdef12"],
    [2, undefined],
    [3, undefined],
  ]);
  expect(parse("https://github.com/example/widgets/pull/3")).toEqual([[3, undefined]]);
});

test.each([
  ["1\nsoon", /p.txt:2: expected a pull/],
  ["9", /no pull 9/],
  ["3", /several repositories/],
  ["", /names no pull/],
])("%j is refused", (text, message) => expect(() => parse(text)).toThrow(message));
