import type { Language, Token } from "./languages.js";

/** The same text three ways. Each has the original's length and line breaks, with spaces for what it hides. */
export interface Views {
  /** Without comments, and with strings emptied. */
  code: string;
  /** Without comments. */
  literal: string;
  /** Comments and docstrings alone. */
  comments: string;
}

interface Span {
  kind: Token["kind"];
  /** Where its opening quote or marker is. */
  opener: number;
  start: number;
  end: number;
}

/** A hunk is a `fragment`: it may start inside a comment or a docstring. */
export function maskSource(text: string, language: Language | undefined, fragment: boolean): Views {
  const views = { code: "", literal: "", comments: "" };
  let done = 0;
  for (const { kind, start, end } of language ? findSpans(text, language, fragment) : []) {
    const [before, inner] = [text.slice(done, start), text.slice(start, end)];
    const hidden = blank(inner);
    views.code += before + hidden;
    views.literal += before + (kind === "string" ? inner : hidden);
    views.comments += blank(before) + (kind === "comment" ? inner : hidden);
    done = end;
  }
  const rest = text.slice(done);
  return { code: views.code + rest, literal: views.literal + rest, comments: views.comments + blank(rest) };
}

/** A hunk with spaces for the comment or string in which it starts, and for the one in which it ends. */
export function withoutCutEnds(text: string, language: Language | undefined, fragment: boolean): string {
  if (!language) return text;
  const from = fragment ? endOfOpenComment(text, language.name) : 0;
  // One more line shows whether the last span had ended.
  const last = [...findSpans(`${text}\n`, language, fragment)].at(-1);
  const to = last && last.end > text.length ? Math.max(from, last.opener) : text.length;
  return blank(text.slice(0, from)) + text.slice(from, to) + blank(text.slice(to));
}

function blank(text: string): string {
  return text.includes("\n") ? text.replace(/[^\n]+/g, (line) => " ".repeat(line.length)) : " ".repeat(text.length);
}

/** A comment's span has its markers; a string's is what stands between its quotes. */
function* findSpans(text: string, { name, tokens, opener }: Language, fragment: boolean): Generator<Span> {
  let position = fragment ? endOfOpenComment(text, name) : 0;
  if (position > 0) yield { kind: "comment", opener: 0, start: 0, end: position };
  for (;;) {
    opener.lastIndex = position;
    const match = opener.exec(text);
    const token = match && tokens.find((_token, index) => match[index + 1] !== undefined);
    if (!token) return;
    const opened = match.index + match[0].length;
    if (!token.close) {
      position = opened;
      yield { kind: "string", opener: match.index, start: match.index + 1, end: opened - 1 };
      continue;
    }
    const closer = token.close(match[0]);
    const end = findCloser(text, opened, closer, token);
    position = closer !== "\n" && text.startsWith(closer, end) ? end + closer.length : end;
    const docstring = name === "python" && token.multiline && startsStatement(text, match.index);
    const { index } = match;
    if (token.kind === "comment" || docstring) yield { kind: "comment", opener: index, start: index, end: position };
    else yield { kind: "string", opener: index, start: opened, end };
  }
}

function findCloser(text: string, from: number, closer: string, { escapes, multiline }: Token): number {
  for (let index = from; index < text.length; index++) {
    const character = text[index];
    if (escapes && character === "\\") index++;
    else if (character === "\n" && !multiline) return index;
    else if (character === closer[0] && text.startsWith(closer, index)) return index;
  }
  return text.length;
}

function startsStatement(text: string, index: number): boolean {
  const before = text.slice(Math.max(0, index - 200), index).replace(/[ru]$/i, "");
  const code = before.trimEnd();
  return (code === "" || before.includes("\n", code.length)) && !/[(,=[{]$/.test(code);
}

/** Where the comment or docstring in which a fragment starts ends, or 0 if it seems to start in code. */
function endOfOpenComment(text: string, language: string): number {
  if (language === "python") return endOfOpenDocstring(text);
  if (/^(?:sh|yaml)$/.test(language)) return 0;
  const tick = /^(?:js|go)$/.test(language) ? text.indexOf("`") : -1;
  if (tick >= 0 && closesTemplate(text, tick)) return tick + 1;
  const closer = text.search(/(?<![^\s*])\*\/[ \t]{0,80}$/m);
  if (closer >= 0 && !text.slice(0, closer).includes("/*")) return closer + 2;
  return text.split("\n").every((line) => /^\s*\*(?: |$)/.test(line)) ? text.length : 0;
}

/** The first backtick ends a string when it ends a statement or an argument, with nothing before it that wants a value. */
function closesTemplate(text: string, tick: number): boolean {
  const before = text.slice(text.lastIndexOf("\n", tick) + 1, tick);
  const after = text.slice(tick + 1, tick + 6).split("\n")[0] ?? "";
  if (/\/\/|^\s*\/?\*|["']/.test(before)) return false;
  return /^[;,)]+$/.test(after) || (after === "" && before.trim() === "");
}

const DOCSTRING_HEADING =
  /^ {0,40}(?:Args|Arguments|Returns|Raises|Yields|Examples?|Notes?|Attributes):$|^ {0,40}>>> /m;
const LOOKS_LIKE_CODE = /^ {0,80}(?:(?:async )?def \w+\(|class \w+[(:]|(?:from [\w.]+ )?import \w)/m;

/** Triple quotes open and close alike, so the text around the first ones must say which they do. */
function endOfOpenDocstring(text: string): number {
  const first = text.search(/"""|'''/);
  const before = first < 0 ? text : text.slice(0, first);
  if (first < 0) return DOCSTRING_HEADING.test(before) && !LOOKS_LIKE_CODE.test(before) ? text.length : 0;
  const [after = "", next = ""] = text.slice(first + 3).split("\n", 2);
  if (!/^(?:[),].*|\.\w+\(.*)?$/.test(after.trim())) return 0;
  const lead = before.trimEnd();
  const previous = lead.slice(lead.lastIndexOf("\n") + 1).trim();
  if (lead === "") return after.trim() !== "" || !/^\s*[A-Z][a-z]* \w/.test(next) ? first + 3 : 0;
  const opens =
    /(?:[=(,] ?[rfbu]{0,2}|\breturn [rf]?|^[rfu])$/i.test(previous) || /^(?:def|async|class|\))|^#/.test(previous);
  return opens ? 0 : first + 3;
}
