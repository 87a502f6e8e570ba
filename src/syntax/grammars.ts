import { createRequire } from "node:module";
import type * as AstGrep from "@ast-grep/napi";

/** The languages of syntax detectors, as ast-grep names them, with the extensions that each reads. */
export const EXTENSIONS = {
  python: ["py", "pyi", "pyw"],
  c: ["c", "h"],
  cpp: ["cc", "cpp", "cxx", "c++", "h", "hh", "hpp", "hxx", "inl", "cu", "cuh", "hip"],
  go: ["go"],
  rust: ["rs"],
  java: ["java"],
  javascript: ["js", "jsx", "mjs", "cjs"],
  typescript: ["ts", "mts", "cts", "tsx"],
  tsx: ["tsx"],
} satisfies Record<string, string[]>;

export type Grammar = keyof typeof EXTENSIONS;
export const GRAMMARS = Object.keys(EXTENSIONS) as [Grammar, ...Grammar[]];

const ALIASES: Record<string, Grammar> = {
  py: "python",
  "c++": "cpp",
  cuda: "cpp",
  golang: "go",
  rs: "rust",
  js: "javascript",
  jsx: "javascript",
  ts: "typescript",
};

/** Our name for a language that is given by any of its usual ones. */
export function languageName(name: string): string {
  return ALIASES[name.toLowerCase()] ?? name.toLowerCase();
}

/** The grammar with which a detector of the language reads the file; undefined when the file is in another. */
export function grammarFor(language: Grammar, path: string): Grammar | undefined {
  const extension = path.slice(path.lastIndexOf(".") + 1).toLowerCase();
  if (!EXTENSIONS[language].includes(extension)) return undefined;
  return extension === "tsx" ? "tsx" : language;
}

/** The language of a file's own detectors. A `.h` file counts as C. */
export function syntaxLanguageOf(path: string): Grammar | undefined {
  return GRAMMARS.find((language) => grammarFor(language, path));
}

const BUILT_IN: Partial<Record<Grammar, string>> = { javascript: "JavaScript", typescript: "TypeScript", tsx: "Tsx" };

/** Stands for `$` where a name cannot hold one. The C packages use `_`, which would make a wildcard of `__LINE__`. */
export const WILDCARD_LETTER = "µ";

const require = createRequire(import.meta.url);
let astGrep: typeof AstGrep | undefined;

/** ast-grep takes one list of grammars in the life of a process, so only the first call counts. */
export function loadGrammars(grammars: Grammar[] = GRAMMARS): typeof AstGrep {
  if (astGrep) return astGrep;
  const loaded: typeof AstGrep = require("@ast-grep/napi");
  const packages = grammars
    .filter((grammar) => !BUILT_IN[grammar])
    .map((grammar) => [grammar, { ...require(`@ast-grep/lang-${grammar}`), expandoChar: WILDCARD_LETTER }]);
  loaded.registerDynamicLanguage(Object.fromEntries(packages));
  astGrep = loaded;
  return loaded;
}

/** The C++ grammar does not know CUDA's `kernel<<<blocks, threads>>>(...)`, which is a plain call without the brackets. */
const KERNEL_LAUNCH = /<<<[^;]{1,300}?>>>/g;

/** Offsets in the tree count UTF-16 units of `text`. */
export function parseCode(grammar: Grammar, text: string): AstGrep.SgNode {
  const plain = grammar === "cpp" ? text.replace(KERNEL_LAUNCH, (launch) => launch.replace(/./g, " ")) : text;
  return loadGrammars()
    .parse(BUILT_IN[grammar] ?? grammar, plain)
    .root();
}

/** The stretches that the parser could not read, and the tokens that it had to make up. */
export function syntaxErrors(root: AstGrep.SgNode): AstGrep.SgNode[] {
  const madeUp = { regex: "^$", inside: { regex: "." } };
  return root.findAll({ rule: { any: [{ kind: "ERROR" }, madeUp] } });
}
