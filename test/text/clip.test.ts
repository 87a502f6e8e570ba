import { expect, it } from "vitest";
import { clip, clipAtWord, clipList, clipWithin } from "../../src/text/clip.js";

it.each([
  [clip, "abc", 3, "abc"],
  [clip, "abcd", 3, "abc…"],
  [clip, "😀😀😀", 3, "😀😀😀"],
  [clip, "a😀😀😀", 2, "a😀…"],
  [clipWithin, "abc", 3, "abc"],
  [clipWithin, "abcd", 3, "ab…"],
  [clipAtWord, "one two three", 9, "one two …"],
  [clipList, ["a", "b"], 2, "a, b"],
  [clipList, ["a", "b", "c"], 2, "a, b and 1 more"],
])("%o shortens %j at %i to %j", (shorten, text, length, expected) => {
  expect(shorten(text, length)).toBe(expected);
});
