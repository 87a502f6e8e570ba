import type { Frame } from "../../syntax/find-matches.js";
import type { Grammar } from "../../syntax/grammars.js";

/** A hunk starts and ends anywhere. A frame opens what the hunk closes, and closes what it leaves open. */

interface Closer {
  bracket: string;
  row: number;
  column: number;
}

/** What an indented hunk may stand in, the likeliest first, with what opens a block directly inside that. */
interface Container {
  open: string;
  member?: string;
}

const SCRIPT: Container[] = [
  { open: "async function _() {" },
  { open: "class _ {", member: "async _() {" },
  { open: "_ = {", member: "_: {" },
  { open: "switch (_) { default:" },
];
const CONTAINERS: Record<Exclude<Grammar, "python">, Container[]> = {
  c: [{ open: "void _() {" }, { open: "struct _ {" }],
  cpp: [{ open: "void _() {" }, { open: "class _ {", member: "void _() {" }],
  go: [{ open: "func _() {" }, { open: "type _ struct {" }, { open: "var _ = T{" }, { open: "switch { default:" }],
  rust: [{ open: "fn f() {" }, { open: "impl T {", member: "fn f() {" }, { open: "struct T {" }, { open: "match x {" }],
  java: [{ open: "void f() {" }, { open: "class T {", member: "void f() {" }],
  javascript: SCRIPT,
  typescript: [...SCRIPT, { open: "interface _ {" }],
  tsx: [...SCRIPT, { open: "interface _ {" }],
};

const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

/** `code` is the hunk's lines without comments or the insides of strings. */
export function framesOf(grammar: Grammar, code: string[]): Frame[] {
  const { closers, open, depths } = scanBrackets(code);
  const closing = open.toReversed().map((bracket) => CLOSERS[bracket]);
  if (grammar === "python") return pythonFrames(code, closers, depths, closing.join(""));

  // The last of a run of parentheses ends a call, and so a statement.
  const endings = closing.map((bracket, at) => (bracket === ")" && closing[at + 1] !== ")" ? ");" : bracket));
  const after = `\n${endings.join("")}`;
  const openers = (list: Closer[], member?: string) =>
    list.toReversed().map((closer, index) => openerOf(closer, code, index === 0 ? member : undefined));
  const bare = { before: `${openers(closers).join(" ")}\n`, after };
  const first = code.find((line) => /^\s*[^\s#]/.test(line)) ?? "";
  if (closers.length === 0 && !/^\s/.test(first)) return [bare];

  const outermost = closers.at(-1);
  const closesItself = outermost?.bracket === "}" && outermost.column === 0;
  const containerEnd = grammar === "c" || grammar === "cpp" ? "};" : "}";
  const framed = CONTAINERS[grammar].map(({ open, member }) => ({
    before: `${[open, ...openers(closesItself ? closers.slice(0, -1) : closers, member)].join(" ")}\n`,
    after: closesItself ? after : after + containerEnd,
  }));
  return [...framed, bare];
}

/** The brackets that close nothing, those left open, and how many are open where each line starts. */
function scanBrackets(code: string[]): { closers: Closer[]; open: string[]; depths: number[] } {
  const [closers, open, depths]: [Closer[], string[], number[]] = [[], [], []];
  for (const [row, line] of code.entries()) {
    depths.push(open.length);
    for (const { 0: bracket, index: column } of line.matchAll(/[()[\]{}]/g)) {
      if (bracket in CLOSERS) open.push(bracket);
      else if (!open.pop()) closers.push({ bracket, row, column });
    }
  }
  return { closers, open, depths };
}

function openerOf({ bracket, row, column }: Closer, code: string[], member = "{"): string {
  const next = `${code[row]?.slice(column + 1, column + 20)} ${code[row + 1]?.trim().slice(0, 20)}`.trim();
  if (bracket === "]") return "x[";
  if (bracket === ")") return next.startsWith("{") ? "if (" : "x(";
  if (/^else\b/.test(next)) return "if (x) {";
  return /^(?:catch|finally)\b/.test(next) ? "try {" : member;
}

const PYTHON_OPENERS: Record<string, string> = { ")": "_(", "]": "[", "}": "{" };

/** Each time the hunk steps further out than it has been, a block ends, which a line of the frame has to open. */
function pythonFrames(code: string[], closers: Closer[], depths: number[], closing: string): Frame[] {
  const indentOf = (line: string) => line.slice(0, line.search(/\S|$/));
  const headerFor = (line: string) => (/^\s*(?:except|finally)\b/.test(line) ? "try:" : "if _:");
  const from = closers.at(-1)?.row ?? 0;
  const starts = code.filter((line, row) => line.trim() && (row === from || (row > from && depths[row] === 0)));
  const [first = ""] = starts;
  let indent = indentOf(first);
  const headers = /^\s*(?:except|finally|elif|else)\b/.test(first) ? [`${indent}${headerFor(first)} _\n`] : [];
  for (const line of [...starts, "_"]) {
    if (indentOf(line).length >= indent.length) continue;
    indent = indentOf(line);
    headers.unshift(`${indent}${headerFor(line)}\n`);
  }

  const last = code.findLast((line) => line.trim()) ?? "";
  const opensBlock = last.trimEnd().endsWith(":") && closing === "";
  const after = opensBlock ? `\n${indentOf(starts.at(-1) ?? "")} ...` : `\n${closing}`;
  if (closers.length === 0) return [{ before: headers.join(""), after }];
  const openers = closers.toReversed().map(({ bracket }) => PYTHON_OPENERS[bracket]);
  const leads = first.trimEnd().endsWith(":") ? ["def ", "if "] : [""];
  return leads.map((lead) => ({ before: `${headers.join("")}${indentOf(first)}${lead}${openers.join("")}\n`, after }));
}
