import { NOBODY, type People, redactPeople } from "./redact-people.js";
import { redactSecrets } from "./redact-secrets.js";
import { fenceFor, splitFences, splitSpans } from "./split-code.js";

/** Text in, text out: what may not be repeated in any format. For Markdown, use to-markdown.ts, which calls these. */

const LINE_BREAK = /\r\n?|[\u0085\u2028\u2029]/g;
const INVISIBLE = /(?![\n\t])[\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Default_Ignorable_Code_Point}]/gu;

export function visible(text: string): string {
  return text.replace(LINE_BREAK, "\n").replace(INVISIBLE, "");
}

/** Agents run !`command`, and a fence that opens with ```!, as shell, even inside another fence. */
export function defuse(text: string): string {
  return text.replaceAll("!`", "! `").replaceAll("```!", "``` !").replaceAll("<!--", "<! --");
}

/**
 * What an agent expands as it loads a skill or a rules file, in code spans and fences too: it fills in placeholders, attaches
 * the file that an @path names, and thinks at length on a keyword. A backslash stops only some of these; a space stops all.
 */
export function defuseForAgent(markdown: string): string {
  return markdown
    .replace(/\$(?=\d|ARGUMENTS|\{(?:\d|ARGUMENTS|CLAUDE_|user_config\.))/g, "$ ")
    .replace(/(?<=^|[\s。、？！])@(?=[^\s@])/g, "@ ")
    .replace(/\b(ultra)(think)\b/gi, "$1 $2");
}

/** A comment, or anything worded from comments: no people, secrets, images, hidden text or shell spans. */
export function scrub(text: string, people: People = NOBODY): string {
  const shown = visible(text)
    .replace(/(?<!`)<!--[\s\S]*?(?:-->|$)/g, "")
    .replace(/!\[[^[\]\n]{0,300}\]\([^()\n]{0,2000}\)|<img\b[^<>]{0,2000}>/gi, "(image)");
  const blocks = splitFences(redactSecrets(shown)).map((block) => {
    if (!block.code) return block.text.replace(/.+/g, (line) => scrubLine(line, people));
    const fence = fenceFor(block.text, 3);
    return `${fence}${fenceLanguage(block.language)}\n${scrubCode(block.text, people)}\n${fence}`;
  });
  return defuse(blocks.join("\n"));
}

/** A hunk, a path or a symbol. Decorators stay, but an @name in a code comment is a person. */
export function scrubCode(code: string, people: People = NOBODY): string {
  const redacted = redactSecrets(visible(code)).replace(/.+/g, (line) => {
    const comment = line.search(/(?<=^|[\s+-])(?:#|\/\/)|$/);
    return redactPeople(line.slice(0, comment), people, "code") + redactPeople(line.slice(comment), people, "prose");
  });
  return defuse(redacted);
}

export function fenceLanguage(info: string): string {
  return /^[a-z][a-z+#]{0,14}$/i.test(info) ? info : "";
}

function scrubLine(line: string, people: People): string {
  return splitSpans(line)
    .map(({ code, text }) => redactPeople(text, people, code ? "code" : "prose"))
    .join("");
}
