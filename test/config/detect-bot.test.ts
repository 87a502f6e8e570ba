import { expect, test } from "vitest";
import { isBot } from "../../src/config/detect-bot.js";

test.each([
  ["anything", "Bot", true],
  ["mergify[bot]", "User", true],
  ["Copilot", "User", true],
  ["chatgpt-codex-connector", null, true],
  ["widgets-review-bot", "User", true],
  ["talbot", "User", false],
  ["copilot-fan", "User", false],
  [null, null, false],
])("%s of type %s: %s", (login, type, expected) => {
  expect(isBot(login, type)).toBe(expected);
});
