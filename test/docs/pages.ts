import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { tokensOf } from "../support/markdown.js";
import { ROOT } from "../support/run.js";

const topics = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
export const PAGES = ["README.md", "CONTRIBUTING.md", ...topics.map((name) => `docs/${name}`)];

export function readPage(page) {
  return readFileSync(join(ROOT, page), "utf8");
}

/** The page's fenced blocks in that language. */
export function blocksOf(page, language) {
  return tokensOf(readPage(page))
    .filter(({ type, info }) => type === "fence" && info === language)
    .map(({ content }) => content);
}
