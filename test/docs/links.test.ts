import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { tokensOf } from "../support/markdown.js";
import { ROOT } from "../support/run.js";
import { PAGES, readPage } from "./pages.js";

function relativeLinks(markdown) {
  return tokensOf(markdown)
    .flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? [])
    .filter((address) => !/^[a-z]+:/.test(address));
}

/** As GitHub makes them from the headings. */
function anchorsOf(markdown) {
  return tokensOf(markdown)
    .filter((_token, index, tokens) => tokens[index - 1]?.type === "heading_open")
    .map(({ content }) =>
      content
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
}

function resolves(link, page) {
  const [path, anchor] = decodeURI(link).split("#");
  const file = path ? join(ROOT, dirname(page), path) : join(ROOT, page);
  return existsSync(file) && (!anchor || anchorsOf(readFileSync(file, "utf8")).includes(anchor));
}

test.each(PAGES)("every link in %s leads to a file and a heading that exist", (page) => {
  expect(relativeLinks(readPage(page)).filter((link) => !resolves(link, page))).toEqual([]);
});

test("the README links to every page", () => {
  const linked = ["README.md", ...relativeLinks(readPage("README.md"))];
  expect(PAGES.filter((page) => !linked.includes(page))).toEqual([]);
});
