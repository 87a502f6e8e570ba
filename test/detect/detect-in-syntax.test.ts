import { expect, test } from "vitest";
import { detectorFromEdit } from "../../src/detect/detector-from-edit.js";
import { typedDetector } from "../../src/skill/curation/typed-fields.js";
import { searchSyntax } from "../../src/syntax/search-syntax.js";
import { lines, patchOf, review, skillWith } from "../review/support.js";

async function found(language, rule, files, fields = {}) {
  const detector = { kind: "syntax", language, rule: typeof rule === "string" ? { pattern: rule } : rule, ...fields };
  const { findings } = await review(files, { skills: [skillWith(detector)] });
  return findings.filter(({ ruleId }) => ruleId === "house-rule");
}
const linesOf = (findings) => findings.map(({ line }) => line);

/** A bare patch of one hunk in the middle of a file. Each line has its mark. */
function hunk(path, ...marked) {
  const old = marked.filter((line) => line[0] !== "+").length;
  const header = `@@ -100,${old} +100,${marked.filter((line) => line[0] !== "-").length} @@`;
  return lines(`diff --git a/${path} b/${path}`, `--- a/${path}`, `+++ b/${path}`, header, ...marked);
}

test.each([
  ["python", "a.py", ["# leak(a)", "s = 'leak(a)'", "x = leak(a)"]],
  ["c", "a.c", ["/* leak(a) */", 'void f(void) { g("leak(a)");', "leak(a); }"]],
  ["c", "a.h", ["/* leak(a) */", "static int f(void) {", "return leak(a); }"]],
  ["C++", "a.h", ["// leak(a)", "template <class T> void f() {", "leak(a); }"]],
  ["cuda", "a.cu", ["// leak(a)", "__global__ void f() {", "leak<<<1, 2>>>(a); }"]],
  ["go", "a.go", ["package a // leak(a)", "func f() {", "leak(a) }"]],
  ["rust", "a.rs", ["// leak(a)", "fn f() {", "leak(a); }"]],
  ["java", "A.java", ["// leak(a)", "class A { void f() {", "leak(a); } }"]],
  ["javascript", "a.jsx", ["// leak(a)", "const b = <p>leak(a)", "{leak(a)}</p>;"]],
  ["typescript", "a.ts", ["// leak(a)", "const b = <T>c;", "leak(a);"]],
  ["typescript", "a.tsx", ["// leak(a)", "const b = <p>leak(a)", "{leak(a)}</p>;"]],
])("a call is found and mended in %s, %s", async (language, path, source) => {
  const findings = await found(language, "leak($A)", { [path]: lines(...source) }, { fix: "keep($A)" });
  expect(findings).toMatchObject([{ line: 3, suggestion: source[2].replace(/leak(<<<.*>>>)?/, "keep") }]);
});

test("patterns that mean something else alone are read as expressions", async () => {
  const c = { "a.c": lines("void f() {", "log(__LINE__);", "log(3);", "n = a * b;", "}") };
  expect(linesOf(await found("c", "log(__LINE__)", c))).toEqual([2]);
  expect(linesOf(await found("c", "log($$$A)", c))).toEqual([2, 3]);
  expect(linesOf(await found("c", "$A * $B", c))).toEqual([4]);
  const go = { "a.go": lines("package a", "func f() {", "fmt.Println(a)", "}") };
  expect(linesOf(await found("go", "fmt.Println($A)", go))).toEqual([3]);
  const python = { "a.py": lines("try:", "    f()", "except Exception:", "    pass") };
  expect(linesOf(await found("python", "except Exception:\n  pass", python))).toEqual([3]);
});

test.each([
  ["f($$$A)", "g($$$A, k=1)", "f(a, b)", "g(a, b, k=1)"],
  ["f($$$A)", "g($$$A, k=1)", "f()", "g(k=1)"],
  ["f($$$A)", "g(k, $$$A)", "f()", "g(k)"],
  ["f($$$A)", "g($$$A, k=1)", "f(\n    a,\n    b,\n)", "g(a,\nb, k=1)"],
  ["f($A)", "g($A)", 's = "é😀"; f("$&"); f(2)  # 中', 's = "é😀"; g("$&"); g(2)  # 中'],
  ["f($A)", "g($A)", "f(f(1))", "g(f(1))"],
  ["f($A)", "", "f(1)", ""],
  [
    "if $C:\n  $$$BODY",
    "with lock:\n    if $C:\n        $$$BODY",
    'def a():\n    if x:\n        b()\n        c("""\n        d""")',
    '    with lock:\n        if x:\n            b()\n            c("""\n        d""")',
  ],
])("the fix of %j by %j in %j", async (pattern, fix, code, suggestion) => {
  for (const ending of ["\n", "\r\n"]) {
    const findings = await found("python", pattern, { "a.py": `${code}\n`.replaceAll("\n", ending) }, { fix });
    expect(findings.map((finding) => finding.suggestion)).toEqual([suggestion]);
  }
});

test.each([
  ["python", "a.py", "x = f(1)", "g($A"],
  ["c", "a.c", "void a() { x = f(1); }", "g($A"],
  ["typescript", "a.ts", "x = f(1);", "g($A) +"],
])("a fix that does not parse as %s is left out", async (language, path, code, fix) => {
  const findings = await found(language, "f($A)", { [path]: lines(code) }, { fix });
  expect(findings).toHaveLength(1);
  expect(findings[0]).not.toHaveProperty("suggestion");
});

test("only matches that touch an added line count", async () => {
  const before = lines("f(1)", "f(", "  2,", ")", "x = 1");
  const findings = await found("python", "f($$$A)", patchOf({ "a.py": [before, before.replace("2", "3")] }));
  expect(linesOf(findings)).toEqual([3]);
});

test("a new line in a long function does not make the function new", async () => {
  const before = lines("def f():", ...Array.from({ length: 20 }, (_, index) => `    a${index}()`));
  const patch = patchOf({ "a.py": [before, before.replace("a9", "b9")] }, 30);
  expect(await found("python", { kind: "function_definition" }, patch)).toEqual([]);
});

test.each([
  ["python", "a.py", ["             b()", "         c()", "+        leak(a)", "     d()"]],
  ["python", "a.py", ["         Text leak(b).", '         """', "+        leak(a)", '         """ leak(c)']],
  ["python", "a.py", ["         b=1,", "     ) -> None:", "+        leak(a)", "         g("]],
  ["c", "a.c", ["         b();", "     } else {", "+        leak(a);", "         if (c) {"]],
  ["c", "a.c", ["  * leak(b);", "  */", "+    leak(a);", " }", " /* leak(c)"]],
  ["typescript", "a.ts", ["   }", "   leak(b) {", "+    leak(a);"]],
  ["javascript", "a.js", ["   leak(b)", " `;", "+leak(a);"]],
  ["go", "a.go", [" \t\t}", " \tcase 2:", "+\t\tleak(a)"]],
])("a %s hunk is read from wherever it starts: %s %j", async (language, path, marked) => {
  const all = marked.map((line, index) =>
    index < marked.length - 1 || line.includes("leak") ? `+${line.slice(1)}` : line,
  );
  expect(linesOf(await found(language, "leak($A)", hunk(path, ...marked)))).toEqual([102]);
  expect(linesOf(await found(language, "leak($A)", hunk(path, ...all)))).toEqual([102]);
});

test("a handler is found in a hunk that starts below its try", async () => {
  const patch = hunk("a.py", "             f()", "+        except Exception:", "+            pass", "         g()");
  expect(linesOf(await found("python", { kind: "except_clause" }, patch))).toEqual([101]);
});

test("nothing is concluded from the part of a call that a hunk cuts off", async () => {
  const patch = hunk("a.py", "+    get(", "+        url,", "         headers=h,");
  const untimed = { pattern: "get($$$)", not: { has: { kind: "keyword_argument", regex: "^timeout", stopBy: "end" } } };
  expect(await found("python", untimed, patch)).toEqual([]);
  expect(linesOf(await found("python", "get($$$)", patch))).toEqual([100]);
});

test.each([
  [{ rule: { kind: "nonsense" } }, "Kind `nonsense` is invalid"],
  [{ rule: { patern: "a" } }, "unknown field `patern`"],
  [{ rule: { pattern: "f((" } }, "does not parse as python"],
  [{ rule: { pattern: "f($A)" }, fix: "g($B)" }, "the fix uses $B"],
])("a bad rule is refused: %j", async (fields, message) => {
  const typed = typedDetector.safeParse({ kind: "syntax", language: "python", ...fields });
  expect(typed.error.issues[0].message).toContain(message);
  await expect(found("python", fields.rule, { "a.py": "f(1)\n" }, fields)).rejects.toThrow(message);
});

test("an expensive rule is stopped, and the next search works", async () => {
  let rule = { kind: "lambda" };
  for (let level = 0; level < 6; level++) rule = { inside: { stopBy: "end", has: { stopBy: "end", ...rule } } };
  const search = { text: "f(g(1))\n".repeat(500), frames: [], rows: [0] };
  const slow = searchSyntax("python", { ...search, query: { rule: { kind: "call", ...rule } } }, 0.3);
  await expect(slow).rejects.toThrow("was stopped");
  expect(await searchSyntax("python", { ...search, query: { rule: { pattern: "g($A)" } } })).toHaveLength(1);
});

test.each([
  ["a.py", "    x = os.getenv(name)", "    x = env.read(name)", "os.getenv($V1)", "env.read($V1)"],
  ["a.py", "    if a.b == None:", "    if a.b is None:", "$V1 == None", "$V1 is None"],
  ["a.py", "m = load(p)", "m = load(p, safe=True)", "load($V1)", "load($V1, safe=True)"],
  ["a.c", "    memset(k, 0, sizeof(k));", "    wipe(k, sizeof(k));", "memset($V1, 0, $V2)", "wipe($V1, $V2)"],
  ["a.go", "\treturn errors.Wrap(err, m)", "\treturn wrap(m, err)", "errors.Wrap($V1, $V2)", "wrap($V2, $V1)"],
])("an edit in %s becomes a detector: %s", (path, before, after, pattern, fix) => {
  expect(detectorFromEdit(path, before, after)).toMatchObject({ rule: { pattern }, fix });
});

test("an edit of prose, of a comment or of nothing becomes none", () => {
  expect(detectorFromEdit("a.md", "f(a)", "g(a)")).toBeUndefined();
  expect(detectorFromEdit("a.py", "# teh end", "# the end")).toBeUndefined();
  expect(detectorFromEdit("a.py", "f(a)", "  f(a)")).toBeUndefined();
});
