import { squeezeSpace } from "../clip.js";
import { defuse, fenceLanguage, scrub, scrubCode, visible } from "./scrub-text.js";
import { fenceFor, splitFences, splitSpans, withoutBackticks } from "./split-code.js";

/** Anybody's text in, Markdown out that shows that text and does nothing else. Each function scrubs first. */

/** One line, for a paragraph, a heading or a list item. Code spans stay code; all other markup becomes text. */
export function inline(text: string): string {
  const blocks = splitFences(scrub(text)).map((block) => (block.code ? span(block.text) : block.text));
  return escapeLine(blocks.join(" "));
}

export function tableCell(text: string): string {
  return inline(text).replaceAll("\\|", "\\ |").replaceAll("|", "\\|");
}

export function codeSpan(code: string): string {
  return span(scrubCode(code));
}

export function codeBlock(code: string, language = ""): string {
  return fenced(scrubCode(code), language);
}

/** Several lines, with their paragraphs and fenced code. */
export function paragraphs(text: string): string {
  return splitFences(scrub(text))
    .map((block) => (block.code ? fenced(block.text, block.language) : escapeLines(block.text)))
    .filter((block) => block !== "")
    .join("\n\n");
}

export function blockQuote(text: string): string {
  return paragraphs(text)
    .split("\n")
    .map((line) => (line ? `> ${line}` : ">"))
    .join("\n");
}

/** Only a web address is linked; with any other, the label stands alone. */
export function link(label: string, url: string): string {
  if (!/^https?:\/\/[^\s/]/i.test(url)) return inline(label);
  const address = visible(url).replace(/[\s()<>`\\|"$]/g, (character) =>
    encodeURIComponent(character).replace("(", "%28").replace(")", "%29"),
  );
  return `[${inline(label)}](${address})`;
}

function span(code: string): string {
  const text = defuse(squeezeSpace(code));
  const fence = fenceFor(text, 1);
  const padding = /^[`!]|[`!]$/.test(text) ? " " : "";
  return text && fence + padding + text + padding + fence;
}

function fenced(code: string, language: string): string {
  const fence = fenceFor(code, 3);
  return `${fence}${fenceLanguage(language)}\n${code.trimEnd()}\n${fence}`;
}

function escapeLines(text: string): string {
  const lines = text.split("\n").map(escapeLine).join("\n");
  return lines.trim().replace(/\n{3,}/g, "\n\n");
}

/** What GitHub would turn into a link or a notification: an address, an @name taken for code, an agent's @./file. */
const ACTIVE = /((?:\b(?:https?|ftp):\/\/|\bwww\.|(?<![a-z0-9])@(?=[\w.~/]))[^\s`<>()[\]"]*[\w/])/i;

function escapeLine(line: string): string {
  const pieces = splitSpans(squeezeSpace(line)).flatMap(({ code, text }) => {
    if (code) return [span(withoutBackticks(text))];
    return text.split(ACTIVE).map((piece, index) => (index % 2 === 1 ? span(piece) : escapeProse(piece)));
  });
  // Two spans that touch would be read as one run of backticks, and a ! before one as a command.
  const spaced = pieces
    .filter((piece) => piece !== "")
    .map((piece, index, all) => (/[`!]$/.test(piece) && all[index + 1]?.startsWith("`") ? `${piece} ` : piece));
  return spaced
    .join("")
    .trim()
    .replace(/^[#>+=|:-]|(?<=^\d{1,9})[.)](?= |$)|#$/g, "\\$&");
}

/** Escapes little, because agents read the source: `snake_case` and `a < b` mean nothing to Markdown. */
function escapeProse(text: string): string {
  return text
    .replaceAll("`", "'")
    .replace(/[\\*[\]~$]|<(?! )|&(?=#?\w{1,32};)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, "\\$&");
}
