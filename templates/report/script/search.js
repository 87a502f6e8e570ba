/** Which rules the filters let through, and where in them the words are. */
import { all } from "./elements.js";

const SNIPPET = { before: 50, length: 170 };

const indexes = new Map();

/** Comments are read from the page, at the first search, so that the file holds each of them once. */
function indexOf(rule) {
  if (!indexes.has(rule)) {
    const comments = all(".comment:not(.hint)", rule.element).map((element) => {
      const bodies = all(".body", element);
      const text = (bodies.length > 0 ? bodies : [element]).map(({ textContent }) => textContent).join(" ");
      return { element, text, lower: text.toLowerCase(), cited: element.matches(".cited") };
    });
    const files = all(".path", rule.element).map(({ textContent }) => textContent.replace(/:\d+$/, ""));
    indexes.set(rule, { comments, paths: [...new Set([...files, ...rule.paths, ...rule.folders])] });
  }
  return indexes.get(rule);
}

export function wordsOf(text) {
  return text
    .toLowerCase()
    .split(/[\s`]+/)
    .filter(Boolean);
}

export function passesChoices(rule, { kind, concern, severity, folder }) {
  const isInFolder = (own) => (folder.endsWith("*") ? `${own}*` === folder : own.startsWith(folder));
  return (
    (!kind || rule.traits.includes(kind)) &&
    (!concern || rule.concern === concern) &&
    (!severity || rule.severity === severity) &&
    (!folder || rule.folders.some(isInFolder))
  );
}

/** Undefined unless every word is in the rule's wording, concern or paths, or the remaining ones are in one comment. */
export function findWords(rule, words) {
  const { comments, paths } = indexOf(rule);
  const hasAny = (text) => words.some((word) => text.toLowerCase().includes(word));
  const head = [rule.text, rule.concern, ...paths].join(" ").toLowerCase();
  const rest = words.filter((word) => !head.includes(word));
  const found = comments.filter(({ lower }) => (rest.length > 0 ? rest : words).every((word) => lower.includes(word)));
  if (rest.length > 0 && found.length === 0) return undefined;
  return {
    title: hasAny(rule.text),
    concern: hasAny(rule.concern),
    path: paths.find(hasAny),
    comment: found.length > 0 && found,
  };
}

/** The words around the first match in a comment. */
export function snippetOf({ text, lower }, words) {
  const at = words.map((word) => lower.indexOf(word)).find((index) => index >= 0);
  const start = at > SNIPPET.before ? text.lastIndexOf(" ", at - SNIPPET.before / 2) + 1 : 0;
  const from = Math.max(start, at - SNIPPET.before * 2);
  const end = from + SNIPPET.length;
  return `${from > 0 ? "…" : ""}${text.slice(from, end).trim()}${end < text.trimEnd().length ? "…" : ""}`;
}
