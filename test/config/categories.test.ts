import { expect, it } from "vitest";
import { parseConfig } from "../../src/config/load-config.js";
import { categoryMatcher } from "../../src/config/match-category.js";
import { resolveCategory } from "../../src/config/resolve-category.js";

it.each([
  ["new model support", "new-model"],
  ["TTS", "tts-audio"],
  ["tts/audio", "tts-audio"],
  ["perf", "performance"],
  ["Bug Fix", "bugfix"],
  [" ALL ", "all"],
  ["Speculative decoding", "speculative-decoding"],
])("reads %j as %s", (typed, name) => expect(resolveCategory(typed).name).toBe(name));

it.each([
  ["bugfix", { title: "[Core][BugFix] Stop the crash" }, true],
  ["bugfix", { title: "fix(scheduler): order" }, true],
  ["bugfix", { title: "Add prefix caching" }, false],
  ["new-model", { labels: ["New Model"] }, true],
  ["quantization", { title: "Support FP8 on the new card" }, true],
  ["diffusion", { files: ["engine/diffusion/unet.py", "README.md"] }, true],
  ["diffusion", { files: ["engine/diffusion/unet.py", "a.py", "b.py", "c.py", "d.py"] }, false],
  ["tts-audio", { files: ["engine/models/some_tts/talker.py"] }, true],
])("%s takes %j: %s", (category, change, expected) => {
  const matches = categoryMatcher(resolveCategory(category).routing);
  expect(matches({ title: null, labels: null, files: null, ...change })).toBe(expected);
});

it("takes the user's categories from the config, with Windows separators too", () => {
  const { categories } = parseConfig(
    "categories:\n  Front End:\n    aliases: ui\n    paths: web\\**\n",
    "precedent.config.yaml",
  );
  const { name, routing } = resolveCategory("UI", categories);
  expect([name, categoryMatcher(routing)({ title: "", labels: [], files: ["web/app.ts"] })]).toEqual([
    "front-end",
    true,
  ]);
});

const own = (definition) => {
  const { categories } = parseConfig(`categories: {own: ${JSON.stringify(definition)}}`, "c.yaml");
  return (change) =>
    categoryMatcher(resolveCategory("own", categories).routing)({ title: "", labels: [], files: [], ...change });
};

it.each(["db/migrations/**", "db/migrations/", "db/migrations", "/db/**", "./db", "migrations", "*.sql", "001.sql"])(
  "reads the category's path %s as .gitignore would",
  (paths) => {
    const matches = own({ paths });
    expect(["db/migrations/001.sql", "web/app.ts"].map((file) => matches({ files: [file] }))).toEqual([true, false]);
  },
);

it("tells labels and tags that are emoji alone apart", () => {
  const changes = [{ labels: ["🐛"] }, { title: "[🐛] Crash" }, { labels: ["🚀"] }, { title: "docs: reword" }];
  expect(changes.map(own({ labels: "🐛", tags: "🐛" }))).toEqual([true, true, false, false]);
});
