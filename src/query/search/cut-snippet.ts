import { MARKS } from "../../store/query/search-comments.js";
import { printable } from "../../terminal/output.js";
import { squeezeSpace } from "../../text/clip.js";

export type Span = [start: number, end: number];

export interface Snippet {
  /** One line, without control characters. */
  snippet: string;
  /** Where in `snippet` the search matched. */
  highlights: Span[];
}

const LENGTH = 220;
/** How much is shown before the match that the snippet is cut around. */
const LEAD = 60;
/** A word longer than this is cut, not dropped. */
const LONGEST_WORD = 20;
/** Enough to find the best place in any real comment, and few enough to compare pair by pair. */
const MAX_SPANS = 100;

/** The part of a comment that shows best why it was found. `marked` has `MARKS` around the words that the index matched. */
export function cutSnippet(marked: string, substrings: string[] = []): Snippet {
  const { text, spans: stemmed } = unmark(squeezeSpace(printable(marked)));
  const spelled = substrings.flatMap((substring) => occurrences(text, substring));
  const spans = merge([...stemmed, ...spelled]);
  const anchor = densest(text, spelled.length > 0 ? spelled : stemmed, spans);

  const from = wordEdge(text, Math.max(0, Math.min(anchor - LEAD, text.length - LENGTH)), 1);
  const to = wordEdge(text, Math.min(text.length, from + LENGTH), -1);
  const opening = from > 0 ? "…" : "";
  const shift = (index: number) => Math.min(Math.max(index, from), to) - from + opening.length;
  return {
    snippet: opening + text.slice(from, to) + (to < text.length ? "…" : ""),
    highlights: spans
      .filter(([start, end]) => end > from && start < to)
      .map(([start, end]) => [shift(start), shift(end)]),
  };
}

function unmark(marked: string): { text: string; spans: Span[] } {
  const [first = "", ...rest] = marked.split(MARKS.open);
  const spans: Span[] = [];
  let text = first;
  for (const part of rest) {
    const [match = "", ...after] = part.split(MARKS.close);
    if (spans.length < MAX_SPANS) spans.push([text.length, text.length + match.length]);
    text += match + after.join("");
  }
  return { text, spans };
}

function occurrences(text: string, substring: string): Span[] {
  const escaped = substring.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const pattern = new RegExp(/^[a-z\d]/i.test(substring) ? `(?<![a-z\\d])${escaped}` : escaped, "gi");
  const spans: Span[] = [];
  for (const { index } of text.matchAll(pattern))
    if (spans.push([index, index + substring.length]) === MAX_SPANS) break;
  return spans;
}

function merge(spans: Span[]): Span[] {
  const merged: Span[] = [];
  for (const [start, end] of spans.toSorted(([a], [b]) => a - b)) {
    const last = merged.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return merged;
}

/** The start of the first anchor that has the most different matches within reach. */
function densest(text: string, anchors: Span[], spans: Span[]): number {
  let best = { start: 0, variety: 0 };
  for (const [start] of anchors.toSorted(([a], [b]) => a - b)) {
    const near = spans.filter(([from, to]) => to > start && from < start + LENGTH - LEAD);
    const variety = new Set(near.map((span) => text.slice(...span).toLowerCase())).size;
    if (variety > best.variety) best = { start, variety };
  }
  return best.start;
}

/** The nearest place in `direction` where a cut splits no word, or at least no character. */
function wordEdge(text: string, index: number, direction: 1 | -1): number {
  if (index === 0 || index === text.length) return index;
  const space = direction > 0 ? text.indexOf(" ", index - 1) + 1 : text.lastIndexOf(" ", index);
  if (space > 0 && Math.abs(space - index) <= LONGEST_WORD) return space;
  return /[\udc00-\udfff]/.test(text.charAt(index)) ? index + direction : index;
}
