import { oncePer } from "../../once.js";
import { isEnglish } from "../../text/english.js";
import { stemOf } from "../../text/extract-terms.js";
import { splitWords } from "../../text/words.js";
import type { Ask } from "../types.js";

/** Prose with hardly any of the small words of English, so that the silence of the cues means nothing. */
export const isOtherLanguage = oncePer(({ text }: Ask): boolean => {
  const words = splitWords(text.replace(/`[^`]*`/g, "")).filter((word) => /^\p{L}+$/u.test(word));
  return (
    words.length > 1 &&
    words.filter((word) => (word.length > 1 && !stemOf(word)) || isEnglish(word)).length * 2 <= words.length
  );
});

/** How much of a hunk's end is taken as the code that a comment is on. */
const NEAR = 800;

/** What the author had put before the reviewer. To bring up something that it lacks is to ask for it. */
export function underReview({ feedback: { comment, pull } }: Ask): string {
  return `${pull.title ?? ""}\n${comment.path ?? ""}\n${comment.hunk?.slice(-NEAR) ?? ""}`;
}

const BRIEF_LENGTH = 120;

/** On a line of code, a remark this short is a request whatever its grammar, and is about whatever it names. */
export function isBrief({ text }: Ask): boolean {
  return text.length <= BRIEF_LENGTH;
}
