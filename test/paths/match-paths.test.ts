import { expect, it } from "vitest";
import { parseConfig } from "../../src/config/load-config.js";
import { categoryMatcher } from "../../src/config/match-category.js";
import { resolveCategory } from "../../src/config/resolve-category.js";
import { globMatcher, inScope } from "../../src/paths/match-paths.js";

const FILES = ["app/(auth)/[id]/page.tsx", "app/shop/page.tsx"];

it.each([String.raw`app/\(auth\)/\[id\]/**`, "app/(auth)/", "app/(auth)/[id]/*.tsx", String.raw`app\(auth)\[id]`])(
  "%s finds a folder with brackets in its name, for a rule, a protected path and a category",
  (glob) => {
    const typed = JSON.stringify({ review: { protectedPaths: glob }, categories: { own: { paths: glob } } });
    const { review, categories } = parseConfig(typed, "c.yaml");
    const inCategory = categoryMatcher(resolveCategory("own", categories).routing);
    for (const matches of [
      (file) => inScope([glob], file),
      (file) => inScope(review.protectedPaths, file),
      (file) => inCategory({ title: "", labels: [], files: [file] }),
    ]) {
      expect(FILES.map(matches)).toEqual([true, false]);
    }
  },
);

it("still reads brackets as a glob does", () => {
  expect(["a.c", "a.h", "a.o"].map((file) => inScope(["*.[ch]"], file))).toEqual([true, true, false]);
});

it.each([
  ["root", false, "*.py", ["a.py"]],
  ["root", false, "src", []],
  ["root", true, "SRC/**", ["src/a.py"]],
  ["gitignore", false, "SRC/**", []],
  ["gitignore", false, "src/*.py", ["src/a.py"]],
  ["gitignore", false, "src", ["src/a.py", "lib/src/a.py"]],
  ["any", true, "SRC/*.py", ["src/a.py", "lib/src/a.py"]],
])("at depth %s, with ignoreCase %s, %s matches %j", (depth, ignoreCase, glob, matched) => {
  expect(["a.py", "src/a.py", "lib/src/a.py"].filter(globMatcher([glob], { depth, ignoreCase }))).toEqual(matched);
});
