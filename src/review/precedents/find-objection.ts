import type { PastThread } from "../../store/precedents.js";
import { compoundNames, wordsOf } from "../../text/words.js";
import { type CodeLine, hunkEnd, proseOf } from "./read-lines.js";

/** "Avoid `x`", "rather than x()", "we don't use `x`": the words before a name that a reviewer wants gone. */
const AGAINST =
  /\b(?:avoid(?: using| calling)?|(?:don'?t|do not|never|shouldn'?t|should not|let's not) (?:use|call)|stop using|(?:instead of|rather than)(?: using| calling)?) (?:the |an? )?(`?)([A-Za-z_][\w.]{2,60})(?:\(\))?\1(?![\w(])/gi;

/**
 * The names that a comment objects to. A plain word such as `None` or `let` is everywhere, so it counts only as a call,
 * and where there is a hunk the commented lines must use the name.
 */
export function objectionsOf({ body, hunk }: PastThread): string[] {
  return [...proseOf(body).matchAll(AGAINST)].flatMap(([, quoted, found = ""]) => {
    const name = found.replace(/\.$/, "");
    const distinct = name.includes(".") || compoundNames(name).length > 0;
    const use = distinct ? name : `${name}(`;
    if (!hunk) return distinct ? [use] : [];
    return (distinct || quoted) && lineUsing(use, hunkEnd(hunk, 4)) !== undefined ? [use] : [];
  });
}

const COMMENT_OR_IMPORT = /^\s*(#|\/\/|\/?\*|import\b|from\b)/;

/** The first added line of code that uses the name. */
export function lineUsing(name: string, lines: readonly CodeLine[]): number | undefined {
  const at = lines.findIndex(
    ({ text, added }) =>
      added &&
      text.includes(name) &&
      !COMMENT_OR_IMPORT.test(text) &&
      wordsOf(name).every((word) => wordsOf(text).includes(word)),
  );
  return at < 0 ? undefined : at;
}
