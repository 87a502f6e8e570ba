import { expect, test } from "vitest";
import { renderReference } from "../../scripts/render-reference.mjs";
import * as library from "../../src/index.js";
import { folder, precedent } from "../support/run.js";
import { readPage } from "./pages.js";

test("reference.md is what `npm run reference` writes", async () => {
  expect(readPage("docs/reference.md")).toBe(await renderReference());
});

test("a command's section names every flag of its --help", async () => {
  const { stdout } = await precedent(["review", "--help"], { cwd: folder() });
  const flags = stdout.split("Global Options:")[0].match(/(?<=^ {2})--[a-z-]+/gm);
  const section = readPage("docs/reference.md")
    .split("\n### ")
    .find((text) => text.startsWith("`review"));
  expect(flags).toContain("--fail-on");
  expect(flags.filter((flag) => !new RegExp(`\`${flag}[ \`]`).test(section))).toEqual([]);
});

test("formats.md names every export of the library", () => {
  const page = readPage("docs/formats.md");
  expect(Object.keys(library).filter((name) => !new RegExp(`[\` ]${name}[(\`]`).test(page))).toEqual([]);
});
