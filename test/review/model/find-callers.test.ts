import { expect, test } from "vitest";
import { findCallers } from "../../../src/review/model/find-callers.js";
import { range } from "../../support/skill.js";
import { changeOf } from "./support.js";

async function searched(path, before, after, room = 5000) {
  const change = changeOf({ [path]: before }, { [path]: after });
  const { lookUps, unshown } = await findCallers(change, change.files, room);
  return { names: lookUps.map(({ heading }) => heading.replace("SEARCH ", "")), unshown };
}

const long = range(1, 9)
  .map((n) => `        p${n}: int,\n`)
  .join("");

test.each([
  ["a.py", `class W:\n    @staticmethod\n    def main(\n${long}§    ):\n        pass\n`, "        extra,\n", ["main"]],
  ["a.py", "class Pool:\n    def __init__(self§):\n        pass\n", ", size", ["Pool"]],
  ["a.py", "class A:\n    def run(self): pass\nclass B:\n    def run(self§): pass\n", ", x", ["run"]],
  ["a.py", 'def load(mode="r§"):\n    pass\n', "b", ["load"]],
  ["a.ts", "class A {\n  async send<T>(\n    to: string,\n§  ): Promise<T> {\n  }\n}\n", "    cc: string,\n", ["send"]],
  ["a.js", "export const parse = (text§) => text;\n", ", options", ["parse"]],
  ["a.go", "func (s *Server) Serve(a int§) error {\n}\n", ", b int", ["Serve"]],
  ["a.rs", "pub fn open<P>(path: P) -> §File {\n}\n", "&", ["open"]],
  ["a.c", "static int *make_table(\n    int n§\n)\n{\n}\n", ", int m", ["make_table"]],
  ["a.h", "API int table_free(int n§);\n", ", int m", ["table_free"]],
  ["A.java", "class A {\n  public void save(int a§) throws IOException {\n  }\n}\n", ", int b", ["save"]],
  ["a.py", "def f(a):\n    call(a§)\n", ", 2", []],
  ["a.c", "int f(int a) {\n    if (check(a§)) {\n        return other(a§);\n    }\n}\n", ", 2", []],
  ["a.py", "def kept(a, b§):\n    pass\n", ",\n", []],
])("in %s %j, adding %j searches for %j", async (path, text, edit, names) => {
  expect((await searched(path, text.replaceAll("§", ""), text.replaceAll("§", edit))).names).toEqual(names);
});

test("every removed definition is searched for, or named as not shown", async () => {
  const source = range(1, 30)
    .map((n) => `def step_${n}():\n    pass\n`)
    .join("");
  expect((await searched("a.py", source, "\n")).names).toHaveLength(30);
  const { names, unshown } = await searched("a.py", source, "\n", 100);
  expect([names.length + unshown.length, unshown.length > 0]).toEqual([30, true]);
});
