import { expect, it } from "vitest";
import { parseConfig } from "../../src/config/load-config.js";
import { parseDate } from "../../src/config/parse-date.js";
import { parseRepo } from "../../src/config/parse-repo.js";

it.each([
  "2025-03-04",
  "2025/3/4",
  "20250304",
  "4 March 2025",
  "Mar 4, 2025",
  " 2025-03-04T00:00:00Z",
  "2025-03-04 01:00 +01:00",
])("reads the date %j", (text) => expect(parseDate(text)).toBe("2025-03-04T00:00:00Z"));

it("takes the end of a period for --until", () => expect(parseDate("2024-02", "end")).toBe("2024-02-29T23:59:59Z"));

it.each(["03/04/2025", "2025-02-30", "yesterday", ""])("refuses the date %j", (text) => {
  expect(() => parseDate(text)).toThrow(/YYYY-MM-DD/);
});

it.each([
  "a/b.js",
  "https://github.com/a/b.js/pull/1",
  "git@github.com:a/b.js.git",
  "github.com/a/b.js/",
  "www.github.com/a/b.js",
  "org-12@github.com:a/b.js.git",
])("reads the repository %j", (text) => expect(parseRepo(text)).toBe("a/b.js"));

it.each(["a", "a/b/c", "a/..", "a b/c"])("refuses the repository %j", (text) =>
  expect(() => parseRepo(text)).toThrow(/OWNER\/NAME/),
);

it.each(["\n", "\r\n", "\r"])("reads a config whose lines end in %j", (end) => {
  expect(parseConfig(["# Ours", "repos: a/b", ""].join(end), "c.yaml").repos).toEqual(["a/b"]);
});

it("reads numbers in quotes, and yes for true", () => {
  const text = 'sync: {pulls: "20"}\nexport: {rules: "5"}\nreview: {lookUpRounds: "0", style: Yes}';
  expect(parseConfig(text, "c.yaml")).toMatchObject({
    sync: { pulls: 20 },
    export: { rules: 5 },
    review: { lookUpRounds: 0, style: true },
  });
});

it("keeps text that looks like a number as it was typed", () => {
  const text =
    "sync: {since: 2025.10}\nllm: {budget: 1e6, timeoutSeconds: 0.5}\ncategories: {old: {labels: [1.10, 2.0, 007]}}";
  expect(parseConfig(text, "c.yaml")).toMatchObject({
    sync: { since: "2025-10-01T00:00:00Z" },
    llm: { budget: 1_000_000, timeoutSeconds: 0.5 },
    categories: { old: { labels: ["1.10", "2.0", "007"] } },
  });
});

it.each([
  ["llm:\n  budget: 500.000\n", /^c.yaml:2: llm.budget: expected a number, with no separators/],
  ["db: &a a\nout: *a\nreview:\n  ignorePaths:\n    - *.lock\n", /^c.yaml:5: .*must be in quotes/],
  ["review:\n  ignorePaths:\n    - !docs/**\n", /^c.yaml:3: .*must be in quotes/],
  ["out: a\ndb: ~/reviews.db\n", /^c.yaml:2: db: ~ does not stand for/],
  ["categories:\n  a:\n    paths: ['']\n", /^c.yaml:3: .*expected a path/],
  ["categories:\n  a:\n    paths: [a/**, '!a/tests/**']\n", /^c.yaml:3: .*cannot leave files out/],
  ["llm:\n  budget: true\n", /^c.yaml:2: llm.budget: .*number/],
  ["out: skills\nrepoes: [a/b]\n", /^c.yaml:2: .*repoes/],
  ["repos:\n  - a/b\n  - nonsense\n", /^c.yaml:3: .*not a repository/],
  ["repo: a/b\n", /^c.yaml:1: "repo" is not a key; the keys here are repos, db/],
  ["db: a\nllm: claude\n", /^c.yaml:2: llm: expected lines of "key: value"; the keys here are backend/],
  ["repos: &all [*all]\n", /^c.yaml:1: .*contains itself/],
  ["out: a\nsync:\n\u00a0\u00a0pulls: 5\n", /^c.yaml:3: .*non-breaking space/],
  ["out:\u00a0a\ndb: b\n", /^c.yaml:1: .*non-breaking space/],
  ["```yaml\nout: a\n```\n", /^c.yaml:1: a Markdown fence/],
  ["mining:\n\tpacks: a\n", /^c.yaml:2: /],
])("gives the line of a mistake in the config", (text, message) =>
  expect(() => parseConfig(text, "c.yaml")).toThrow(message),
);
