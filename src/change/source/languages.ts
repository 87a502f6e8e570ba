/** Just enough of each language's syntax to tell code from comments and strings. */

export interface Token {
  kind: "comment" | "string";
  /** Holds no capturing group. */
  open: RegExp;
  /** What ends it. Absent when `open` matches the whole token, and "\n" for a line comment. */
  close?: (opener: string) => string;
  escapes?: boolean;
  /** A string that is never closed ends with its line, which limits the harm of a misreading. */
  multiline?: boolean;
}

export interface Language {
  name: string;
  tokens: Token[];
  /** Finds the next token's opener; the group that matched is the token's index plus one. */
  opener: RegExp;
  /** Matches the source of a pattern that spells out this language's comment marker. */
  marker: RegExp;
}

const same = (opener: string) => opener;
const lineComment = (open: RegExp): Token => ({ kind: "comment", open, close: () => "\n" });
const blockComment = (open: RegExp, end: string): Token => ({
  kind: "comment",
  open,
  close: () => end,
  multiline: true,
});
const quoted = (open: RegExp, multiline = false): Token => ({
  kind: "string",
  open,
  close: same,
  escapes: true,
  multiline,
});
const raw = (open: RegExp, close: Token["close"]): Token => ({ kind: "string", open, close, multiline: true });

const SLASH_COMMENTS = [lineComment(/\/\//), blockComment(/\/\*/, "*/")];
const HASH_COMMENT = lineComment(/(?<![^\s])#/);
/** Whole, because a lone quote is a lifetime in Rust and a digit separator in C++. */
const CHARACTER: Token = { kind: "string", open: /'(?:\\[^\n]{1,9}?|[^'\\\n])'/ };
const REGEX_LITERAL: Token = {
  kind: "string",
  open: /\/(?<=(?:[(,=:[!&|?;]|=>|return) ?\/|^ {0,40}\/)(?:\\.|\[(?:\\.|[^\]\\\n]){0,80}\]|[^/\\[\n]){1,300}\//,
};
const CPP_RAW = raw(/R"[^\s()\\"]{0,16}\(/, (opener) => `)${opener.slice(2, -1)}"`);
const RUST_RAW = raw(/\bb?r#{0,8}"/, (opener) => `"${opener.replace(/[^#]/g, "")}`);
/** In YAML and the like, an apostrophe within a word opens nothing. */
const LOOSE_QUOTE = quoted(/(?<!\w)["']/);

const HASH = /#/;
const SLASHES = /\/\\?\/|\/\\\*/;

const TABLE: [name: string, extensions: string, marker: RegExp, tokens: Token[]][] = [
  ["python", "py pyi pyx pyw ipynb bzl", HASH, [lineComment(/#/), quoted(/"""|'''/, true), quoted(/["']/)]],
  [
    "cpp",
    "c h cc cpp cxx hh hpp hxx inl cu cuh hip m mm metal cl",
    SLASHES,
    [...SLASH_COMMENTS, CPP_RAW, quoted(/"/), CHARACTER],
  ],
  [
    "js",
    "js jsx mjs cjs ts tsx mts cts vue svelte",
    SLASHES,
    [...SLASH_COMMENTS, quoted(/`/, true), quoted(/["']/), REGEX_LITERAL],
  ],
  ["go", "go", SLASHES, [...SLASH_COMMENTS, raw(/`/, same), quoted(/"/), CHARACTER]],
  ["rust", "rs", SLASHES, [...SLASH_COMMENTS, RUST_RAW, quoted(/"/, true), CHARACTER]],
  ["java", "java kt kts scala cs swift zig", SLASHES, [...SLASH_COMMENTS, quoted(/"""/, true), quoted(/"/), CHARACTER]],
  ["php", "php dart groovy gradle proto sol", SLASHES, [...SLASH_COMMENTS, quoted(/["']/)]],
  ["sh", "sh bash zsh rb pl r jl ex exs ps1 tf cmake mk makefile dockerfile", HASH, [HASH_COMMENT, quoted(/["']/)]],
  ["yaml", "yaml yml toml cfg ini", HASH, [HASH_COMMENT, LOOSE_QUOTE]],
  ["sql", "sql lua hs", /--/, [lineComment(/--/), blockComment(/\/\*/, "*/"), LOOSE_QUOTE]],
];

const BY_EXTENSION = new Map(
  TABLE.flatMap(([name, extensions, marker, tokens]) => {
    const opener = new RegExp(tokens.map(({ open }) => `(${open.source})`).join("|"), "gm");
    return extensions.split(" ").map((extension) => [extension, { name, tokens, opener, marker }] as const);
  }),
);

/** Undefined for prose, data and languages not listed: all of such a file counts as code. */
export function languageOf(path: string): Language | undefined {
  return BY_EXTENSION.get((path.split(/[./]/).at(-1) ?? "").toLowerCase());
}
