import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { tokensOf } from "../support/markdown.js";
import { ROOT } from "../support/run.js";

const topics = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
export const PAGES = ["README.md", "CONTRIBUTING.md", ...topics.map((name) => `docs/${name}`)];

export function readPage(page) {
  return readFileSync(join(ROOT, page), "utf8");
}

/** The page's first fenced block in that language. */
export function blockOf(page, language) {
  return tokensOf(readPage(page)).find(({ type, info }) => type === "fence" && info === language).content;
}
