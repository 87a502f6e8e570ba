import { parseJson } from "../../text/parse-json.js";
import type { ChangedFile } from "../change.js";
import { addedLines, deletedLines, newSide } from "../diff/diff-lines.js";
import { type Language, languageOf } from "./languages.js";
import { maskSource, type Views } from "./mask-source.js";
import { pythonAliases } from "./python-aliases.js";
import { type CodeStatement, statementsOf } from "./statements.js";

export interface SourceLine extends Views {
  text: string;
  line: number;
  added: boolean;
  /** It stands in a hunk, where a review can comment on it. */
  inHunk: boolean;
  /** The change deleted what stood just above it. */
  afterDeletion: boolean;
}

/** A changed file's new side, as detectors see it. */
export interface SourceFile {
  path: string;
  language: Language | undefined;
  /** All that is known of the file. */
  text: string;
  /** The same, as runs of consecutive lines: the hunks or, when the file is `whole`, one run. */
  stretches: SourceLine[][];
  whole: boolean;
  /** One for each line that the change added, or that starts a call which the change edited. */
  statements: CodeStatement[];
  /** Those statements in every form that a pattern is tried on. */
  searchable: string;
  /** The dotted name that each imported name stands for. */
  aliases: Map<string, string>;
}

/** With the file's `whole` text, nothing about a hunk's surroundings needs guessing. */
export function readSource(file: ChangedFile, whole?: string): SourceFile {
  const language = languageOf(file.path);
  const added = new Set(addedLines(file).map(({ line }) => line));
  const deleted = new Set(deletedLines(file).map(({ line }) => line));
  const shown = new Set(newSide(file).map(({ line }) => line));

  const stretches = stretchesOf(file, whole).map((stretch) => {
    const texts = stretch.map(({ text }) => (file.path.endsWith(".ipynb") ? notebookLine(text) : text));
    const views = maskSource(texts.join("\n"), language, stretch[0]?.line !== 1);
    let offset = 0;
    return stretch.map(({ line }, index): SourceLine => {
      const text = texts[index] ?? "";
      const start = offset;
      offset += text.length + 1;
      const cut = (view: string) => view.slice(start, start + text.length);
      const [code, literal, comments] = [cut(views.code), cut(views.literal), cut(views.comments)];
      const [inHunk, afterDeletion] = [shown.has(line), deleted.has(line)];
      return { text, code, literal, comments, line, added: added.has(line), inHunk, afterDeletion };
    });
  });
  const joined = (view: "text" | "code") => stretches.flatMap((lines) => lines.map((line) => line[view])).join("\n");
  const statements = stretches.flatMap(statementsOf);
  return {
    path: file.path,
    language,
    text: joined("text"),
    stretches,
    whole: whole !== undefined || file.status === "added",
    statements,
    searchable: statements
      .map(({ first, code, literal }) => `${first.text}\n${first.comments}\n${code}\n${literal}`)
      .join("\n"),
    aliases: language?.name === "python" ? pythonAliases(joined("code")) : new Map(),
  };
}

function stretchesOf(file: ChangedFile, whole: string | undefined): { text: string; line: number }[][] {
  if (whole !== undefined) return [whole.split(/\r?\n/).map((text, index) => ({ text, line: index + 1 }))];
  return file.hunks.map((hunk) => hunk.lines.filter(({ kind }) => kind !== "deleted"));
}

/** A notebook keeps each line of a cell as a JSON string on a line of its own. */
function notebookLine(text: string): string {
  const value = parseJson(text.trim().replace(/,$/, ""));
  return typeof value === "string" ? value.replaceAll("\n", "") : "";
}
