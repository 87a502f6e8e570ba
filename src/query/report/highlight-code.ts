import { extname } from "node:path";
import hljs from "highlight.js/lib/common";
import { printable } from "../../terminal/output.js";
import { clip } from "../../text/clip.js";
import { commonIndent } from "../../text/lines.js";
import { redactSecrets } from "../../text/sanitise/redact-secrets.js";
import { hunkTail } from "../show/render-shown.js";

/** Also bounds the time that the highlighter's regular expressions can take. */
const MAX_LINE_CHARACTERS = 200;

const LANGUAGES: Record<string, string> = { cu: "cpp", cuh: "cpp", pyi: "python" };
const KINDS: Record<string, string> = { "+": "added", "-": "deleted" };

/** The end of a hunk, where the comment stands. */
export function highlightHunk(hunk: string | null | undefined, path: string | null | undefined) {
  const lines = hunk ? hunkTail(redactSecrets(hunk)).split("\n") : [];
  return highlightLines(
    lines.filter((line) => !line.startsWith("@@")),
    path,
  );
}

/** Lines that start with a diff's marker, in the language of the file at `path`. Only `html` is markup. */
export function highlightLines(lines: string[], path: string | null | undefined) {
  const extension = extname(path ?? "")
    .slice(1)
    .toLowerCase();
  const language = [LANGUAGES[extension], extension].find((name) => typeof name === "string" && hljs.getLanguage(name));
  const codeOf = (line: string) => printable(line).replace(/^[-+ ]/, "");
  const margin = commonIndent(lines.map(codeOf));
  // Line by line, as a hunk can start inside a string, which would turn all that follows inside out.
  return lines.map((line) => ({
    kind: KINDS[line.charAt(0)] ?? "context",
    marker: /^[+-]/.test(line) ? line.charAt(0) : " ",
    html: hljs.highlight(clip(codeOf(line).slice(margin), MAX_LINE_CHARACTERS), { language: language ?? "plaintext" })
      .value,
  }));
}
