import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support/run.js";

/** Each entry may import only from those after it. CONTRIBUTING.md says what each is for. */
const LAYERS = [
  ["cli", "index", "commands", "library"],
  ["query", "backtest", "init"],
  ["github", "import"],
  ["mining", "review", "detect", "change", "skill", "syntax"],
  ["llm", "store", "config"],
  ["text", "paths", "files", "terminal", "collections", "once", "time", "vocabulary", "errors"],
].flat();

const SOURCE = join(ROOT, "src");
const layerOf = (file) => file.split(sep)[0].replace(/\.[jt]s$/, "");

const files = readdirSync(SOURCE, { recursive: true }).filter((file) => file.endsWith(".ts"));
const read = (file) => readFileSync(join(SOURCE, file), "utf8");

const imports = files.flatMap((file) =>
  [...read(file).matchAll(/(?:from |import\()"(\.[^"]+)"/g)].map(([, target]) => ({
    file,
    from: layerOf(file),
    to: layerOf(join(dirname(file), target)),
  })),
);

test("every folder has a place among the layers", () => {
  expect([...new Set(imports.flatMap(({ from, to }) => [from, to]))].sort()).toEqual(LAYERS.toSorted());
});

test("imports point down the layers", () => {
  expect(imports.filter(({ from, to }) => LAYERS.indexOf(to) < LAYERS.indexOf(from))).toEqual([]);
});

test("mining does not import review", () => {
  expect(imports.filter(({ from, to }) => from === "mining" && to === "review")).toEqual([]);
});

test("an exported type's name has one meaning", () => {
  const names = files.flatMap((file) => read(file).match(/(?<=^export (?:interface|type|class) )\w+/gm) ?? []);
  expect(names.filter((name, index) => names.indexOf(name) < index)).toEqual([]);
});
