import fc from "fast-check";
import { RE2JS } from "re2js";
import { expect, test } from "vitest";
import { requiredTexts } from "../../src/detect/compile-pattern.js";
import { lines, linesHit, review, skillWith } from "../review/support.js";

test.each([
  ["x.py", ["# leak(a)", 's = "leak(a)"', '"""', "leak(a)", '"""', "s = 'it\\'s # fine'; leak(a)"]],
  [
    "x.cu",
    ["// leak(a)", "/*", " leak(a) */", 'auto s = R"x(" leak(a))x";', "int n = 1'000; char c = '\"';", "leak(a);"],
  ],
  [
    "x.ts",
    [
      "// leak(a)",
      "const s = `",
      "leak(a)`;",
      "const r = /[\"'`]leak(a)/;",
      "const u = 'http://x';",
      "n = a / b; leak(a) / 2;",
    ],
  ],
  ["x.go", ["// leak(a)", "s := `\\", "leak(a)`", "c := '\"'", 't := "leak(a)"', "leak(a)"]],
  [
    "x.rs",
    ["/// leak(a)", 'let s = r#"" leak(a)"#;', 'let t = "', 'leak(a)";', "fn f<'a>(x: &'a str) {", "leak(a); }"],
  ],
  ["x.sh", ["# leak(a)", 'echo "leak(a)"', "", "", "", "n=$#; leak(a)"]],
])("in %s only code is code", async (path, source) => {
  expect(await linesHit({ pattern: "leak\\(" }, path, lines(...source))).toEqual([6]);
});

test.each([
  [{ pattern: '\\.to\\("cuda"\\)' }, [1]],
  [{ pattern: "cuda:\\d" }, [2]],
  [{ pattern: "device=.cuda" }, [2]],
  [{ pattern: "TODO" }, [3]],
  [{ pattern: "# move" }, [5]],
  [{ pattern: ".*slowly" }, []],
  [{ pattern: "slowly", in: "strings" }, [4]],
  [{ pattern: "slowly", in: "comments" }, [3]],
  [{ pattern: "slowly", in: "anywhere" }, [3, 4]],
])("strings and comments count when they are the subject of %j", async (detector, expected) => {
  const source = lines(
    'x.to("cuda")',
    'f(device="cuda:0")',
    "# TODO slowly",
    'log("TODO on cuda:0 slowly # move")',
    '# move x.to("cuda")',
  );
  expect(await linesHit(detector, "x.py", source)).toEqual(expected);
});

test("a pattern for one line sees a call that is wrapped, and reports the line that was added", async () => {
  const detector = { pattern: "run\\(cmd, .*shell=True" };
  const wrapped = ["run(", "    cmd,  # why", "    shell=True,", ")"];
  expect(await linesHit(detector, "x.py", lines("pass", ...wrapped))).toEqual([2]);
  expect(await linesHit(detector, "x.py", [lines(...wrapped.toSpliced(2, 1)), lines(...wrapped)])).toEqual([3]);
  expect(await linesHit(detector, "x.py", [lines(...wrapped), lines(...wrapped, "other()")])).toEqual([]);
  expect(await linesHit(detector, "x.py", lines("run(cmd, 1)", "other(shell=True)"))).toEqual([]);
  expect(await linesHit({ pattern: "run\\($" }, "x.py", lines(...wrapped))).toEqual([1]);
});

test("deleted and unchanged lines, and files outside the paths, are left alone", async () => {
  expect(await linesHit({ pattern: "leak" }, "x.py", [lines("leak", "leak2"), lines("leak", "fine")])).toEqual([]);
  const scoped = (paths) => linesHit({ pattern: "leak", paths }, "src/core/x.py", "leak\n");
  for (const paths of [["*.py"], ["src/"], ["src/**/*.py"], ["./src/core"], ["src\\core\\*.py"], ["!tests"]])
    expect(await scoped(paths)).toEqual([1]);
  for (const paths of [["*.js"], ["src/*.py"], ["*.py", "!core"]]) expect(await scoped(paths)).toEqual([]);
});

test.each([
  ["x.py", ["def f():", '    """Summary.', "", "", "", "    One.", "NEW", "    Two.", '    """', "    x = 1", "NEW"]],
  ["x.py", ["", "", "", "", "def f():", '    """Summary.', "NEW", '    """', "    x = 1", "    y = 2", "NEW"]],
  ["x.cpp", ["/*", " * a", " * b", " * c", " * d", " * e", "NEW", " */", "int x;", "int y;", "NEW"]],
])("a hunk of %s may start inside a comment", async (path, source) => {
  const before = lines(...source.filter((line) => line !== "NEW"));
  expect(
    await linesHit({ pattern: "leak\\(" }, path, [before, lines(...source).replaceAll("NEW", "    leak(a)")]),
  ).toEqual([11]);
});

test("a call detector follows aliases, and judges absence only when it sees the whole call", async () => {
  const detector = { kind: "call", callee: "requests\\.get", without: "timeout" };
  const source = lines(
    "from requests import get as fetch",
    "fetch(url)",
    "fetch(",
    "    url, timeout=3)",
    "my.requests.get(url)",
    "def fetch(url): pass",
    "fetch(url,",
  );
  expect(await linesHit(detector, "x.py", source)).toEqual([2]);
});

test("a pattern that would stall a backtracking engine, and hostile lines, finish", async () => {
  const hostile = ["a", "`", "(", "[", " ", '"', "/", "f(", "\\", "torch.load(", "/*", "import ("].map(
    (text) => `${text.repeat(65_536 / text.length)}!`,
  );
  const skills = [skillWith({ kind: "added-line", pattern: "^(a+)+$" }, { kind: "call", callee: "f", without: "x" })];
  const { findings } = await review({ "x.py": lines(...hostile), "x.ts": lines(...hostile) }, { skills });
  expect(findings.filter(({ ruleId }) => ruleId === "house-rule")).toEqual([]);
});

test("a pattern that RE2 cannot take is refused with its rule's name", async () => {
  await expect(linesHit({ pattern: "leak(?!age)" }, "x.py", "leak\n")).rejects.toThrow(
    /rule house-rule: .*not valid RE2/,
  );
});

test("the texts that a pattern is said to require are in everything that it matches", () => {
  const pieces =
    "a b ab c ( ( ) ) (?: | * + ? {2} {0,1} { } . ^ $ \\. \\b \\w \\x61 \\pL [ab] []a] [^a] [[:alpha:]] [(|] \\( ]".split(
      " ",
    );
  const joined = (parts, maxLength) => fc.array(fc.constantFrom(...parts), { maxLength }).map((list) => list.join(""));
  let matched = 0;
  fc.assert(
    fc.property(joined(pieces, 6), fc.array(joined([..."aabbc.({]"], 6), { minLength: 10 }), (pattern, texts) => {
      let expression: RE2JS;
      try {
        expression = RE2JS.compile(pattern);
      } catch {
        return;
      }
      const required = requiredTexts(pattern);
      for (const text of texts.filter((each) => required && expression.test(each))) {
        matched++;
        expect(required.some((part) => text.includes(part))).toBe(true);
      }
    }),
    { seed: 1, numRuns: 3000 },
  );
  expect(matched).toBeGreaterThan(300);
});
