import { clipWithin } from "../../text/clip.js";
import { scrub, scrubCode } from "../../text/sanitise/scrub-text.js";
import { slug } from "../../text/slug.js";

/** How much of a comment stands as evidence for one ask. */
export const QUOTE_LENGTH = 400;

const HUNK_LINES = 8;
const HUNK_LINE_LENGTH = 160;

/** A comment as a model may see it: without mentions, secrets or hidden text. */
export function shownText(text: string, length: number): string {
  return clipWithin(scrub(text).trim(), length);
}

/** The end of a hunk, which is the code that the comment is on. */
export function shownHunk(hunk: string | null): string | undefined {
  if (!hunk) return undefined;
  const lines = scrubCode(hunk).trimEnd().split("\n").slice(-HUNK_LINES);
  return lines.map((line) => clipWithin(line, HUNK_LINE_LENGTH)).join("\n");
}

/** A model's wording, as one line. It loses its links too, because every link in a skill comes from the store. */
export function modelText(text: string, length: number): string {
  const line = scrub(text).replace(/\s+/g, " ");
  return clipWithin(line.replace(/\b(?:https?:\/\/|www\.)[^\s`)]*/gi, "(link)").trim(), length);
}

/** A model's name for something, fit to be a rule's id. Empty if it holds no letter or digit. */
export function slugOf(name: string): string {
  return slug(modelText(name, 80), { ascii: true }).split("-").slice(0, 8).join("-");
}
