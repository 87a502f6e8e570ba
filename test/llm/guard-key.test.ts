import { expect, it } from "vitest";
import { guardKey } from "../../src/llm/guard-key.js";

const OTHER = "https://models.invalid/v1";

it.each([
  ["anthropic", { ANTHROPIC_API_KEY: "k" }, OTHER],
  ["anthropic", { ANTHROPIC_AUTH_TOKEN: "k" }, "https://api.anthropic.com.invalid"],
  ["anthropic", { ANTHROPIC_API_KEY: "k" }, "http://api.anthropic.com"],
  ["openai-compatible", { OPENAI_API_KEY: "k", OPENAI_BASE_URL: "https://mine.invalid" }, OTHER],
])("keeps the key of %s from a server that only a file names", (backend, env, url) => {
  expect(() => guardKey(backend, url, env)).toThrow(/--llm-url/);
});

it.each([
  ["the vendor", { OPENAI_API_KEY: "k" }, "https://api.openai.com/v1"],
  ["this machine", { OPENAI_API_KEY: "k" }, "http://localhost:8000/v1"],
  ["the user's own server", { OPENAI_API_KEY: "k", OPENAI_BASE_URL: OTHER }, OTHER],
  ["any server, when there is no key", { ANTHROPIC_API_KEY: "k" }, OTHER],
])("lets a file name %s", (_name, env, url) => {
  expect(() => guardKey("openai-compatible", url, env)).not.toThrow();
});
