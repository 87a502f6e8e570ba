import type { NapiConfig } from "@ast-grep/napi";
import { InputError, messageOf } from "../errors.js";
import { METAVARIABLE } from "./fill-template.js";
import { type Grammar, parseCode, WILDCARD_LETTER } from "./grammars.js";

/** The part of a syntax detector that ast-grep's rule files have too. */
export interface SyntaxQuery {
  rule: Record<string, unknown>;
  constraints?: Record<string, unknown>;
  utils?: Record<string, unknown>;
  transform?: Record<string, unknown>;
  fix?: string;
}

/**
 * Alone, `free($P)` is a declaration in C and `fmt.Println($A)` a conversion in Go, and an `except` or a `catch` is no
 * statement. A pattern that is a node of these kinds between `before` and `after` is read there.
 */
const C_CONTEXTS = [{ before: "void f() { return ", after: "; }", kinds: /_expression$/ }];
const CATCH = { before: "try {} ", after: "", kinds: /^(?:catch|finally)_clause$/ };
const CONTEXTS: Record<Grammar, { before: string; after: string; kinds: RegExp }[]> = {
  c: C_CONTEXTS,
  cpp: [...C_CONTEXTS, CATCH],
  go: [{ before: "func f() { return ", after: " }", kinds: /^(?:call|selector)_expression$/ }],
  python: [{ before: "try:\n  pass\n", after: "", kinds: /^(?:except|finally)_clause$/ }],
  java: [{ before: "Object o = ", after: ";", kinds: /^(?:\w+_expression|method_invocation|field_access)$/ }, CATCH],
  javascript: [CATCH],
  typescript: [CATCH],
  tsx: [CATCH],
  rust: [],
};

/** The query as ast-grep must be given it. Throws an `InputError` that says what is wrong with a bad one. */
export function compileQuery(grammar: Grammar, { rule, constraints, utils, transform, fix }: SyntaxQuery): NapiConfig {
  const written = JSON.stringify({ rule, constraints, utils, transform });
  const config: NapiConfig = JSON.parse(written, (key, value) =>
    key === "pattern" && typeof value === "string" ? placePattern(grammar, value.trim()) : value,
  );
  const empty = parseCode(grammar, "");
  try {
    empty.find(config);
  } catch (error) {
    const cause = messageOf(error).split("|->").at(-1) ?? "";
    throw new InputError(cause.replaceAll(WILDCARD_LETTER, "$").replace(/\s+/g, " ").replace(/\.$/, ""));
  }
  const known = new Set([...namesIn(written), ...Object.keys(transform ?? {})]);
  const unknown = namesIn(fix ?? "").find((name) => !known.has(name));
  if (unknown) throw new InputError(`the fix uses $${unknown}, which the rule does not capture`);
  return config;
}

function namesIn(text: string): string[] {
  return [...text.matchAll(METAVARIABLE)].map(([, , name = ""]) => name);
}

function placePattern(grammar: Grammar, pattern: string): string | { context: string; selector: string } {
  const code = pattern.replaceAll("$", WILDCARD_LETTER);
  for (const { before, after, kinds } of CONTEXTS[grammar]) {
    const root = parseCode(grammar, before + code + after);
    const node = root
      .findAll({ rule: { regex: "." } })
      .find((each) => kinds.test(String(each.kind())) && each.text() === code);
    if (node) return { context: before + pattern + after, selector: String(node.kind()) };
  }
  const root = parseCode(grammar, code);
  const isWildcard = /^\$+\w*$/.test(pattern);
  if (!isWildcard && [root, ...root.children()].some((node) => node.kind() === "ERROR" && node.text() === code)) {
    throw new InputError(
      `the pattern ${JSON.stringify(pattern)} does not parse as ${grammar}; complete it, or give it a context and a selector`,
    );
  }
  return pattern;
}
