import { readdirSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { expect, test } from "vitest";
import { z } from "zod";
import { configSchema } from "../../src/config/config-schema.js";
import { parseConfig } from "../../src/config/load-config.js";
import * as library from "../../src/index.js";
import { folder, precedent, ROOT } from "../support/run.js";
import { blockOf, PAGES, readPage } from "./pages.js";

/** The rows of a page's tables that start with code, as lists of cells. */
function rowsOf(page) {
  const rows = readPage(page).match(/^\| \[?`.*/gm);
  return rows.map((row) => row.split("|").map((cell) => cell.trim())).map((cells) => cells.slice(1));
}

const codeIn = (cell) => /`([^`]+)`/.exec(cell)?.[1];

function flagsOf(command) {
  return [...command.options.map(({ long }) => long), ...command.commands.flatMap(flagsOf)];
}

/** Each key's default, by its dotted path. */
function keysOf({ properties, additionalProperties: named, default: fallback }, path = []) {
  if (named) return keysOf(named, [...path, "NAME"]);
  if (!properties) return [[path.join("."), fallback]];
  return Object.entries(properties).flatMap(([key, schema]) => keysOf(schema, [...path, key]));
}

test("commands.md lists the commands that --help does", async () => {
  const { stdout } = await precedent(["--help"], { cwd: folder() });
  const commands = stdout.split("Commands:")[1].match(/(?<=^ {2})[a-z]+(?= {2})/gm);
  const listed = rowsOf("docs/commands.md").filter(([name]) => name.startsWith("["));
  expect(listed.map(([name]) => codeIn(name)).sort()).toEqual(commands.sort());
});

test("every flag is on some page", async () => {
  const documented = new Set(PAGES.flatMap((page) => readPage(page).match(/--[a-z][a-z-]*/g) ?? []));
  const program = new Command();
  for (const file of readdirSync(join(ROOT, "src/commands")).filter((name) => name.endsWith(".ts"))) {
    const { define } = await import(join(ROOT, "src/commands", file));
    define(program.command(file));
  }
  expect(flagsOf(program)).toContain("--fail-on");
  expect(flagsOf(program).filter((flag) => !documented.has(flag))).toEqual([]);
});

test("configuration.md has exactly the config's keys, with their defaults", () => {
  const keys = keysOf(z.toJSONSchema(configSchema, { io: "output", unrepresentable: "any" }));
  const documented = Object.fromEntries(rowsOf("docs/configuration.md").map(([key, value]) => [codeIn(key), value]));
  expect(Object.keys(documented).sort()).toEqual(keys.map(([key]) => key).sort());
  const plain = keys.filter(([, value]) => value !== undefined && !Array.isArray(value));
  expect(documented).toMatchObject(Object.fromEntries(plain.map(([key, value]) => [key, `\`${value}\``])));
  expect(plain.length).toBeGreaterThan(0);
});

test("configuration.md's example is a valid config", () => {
  const config = parseConfig(blockOf("docs/configuration.md", "yaml"), "precedent.config.yaml");
  expect(config.categories.migrations.labels).toEqual(["database"]);
});

test("library.md names every export", () => {
  const page = readPage("docs/library.md");
  expect(Object.keys(library).filter((name) => !new RegExp(`\`(await )?${name}[(\`]`).test(page))).toEqual([]);
});

test("the README shows the sample's real skill and a real finding", async () => {
  expect(readPage("generated-skills/makebelieve-review-diffusion/SKILL.md")).toContain(
    blockOf("README.md", "markdown"),
  );
  const { stdout } = await precedent(["review", "--sample"], { cwd: folder() });
  expect(stdout).toContain(blockOf("README.md", "text"));
});
