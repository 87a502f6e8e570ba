import { splitSpans, withoutBackticks } from "../../text/sanitise/split-code.js";

/** A rule's wording with its code spans told apart. No other Markdown is interpreted. */
export function presentProse(text: string) {
  return splitSpans(text).map(({ code, text }) => ({ code, text: code ? withoutBackticks(text).trim() : text }));
}
