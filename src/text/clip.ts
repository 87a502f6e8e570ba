/** The first `length` characters, and `mark` if there were more. It never splits a surrogate pair. */
export function clip(text: string, length: number, mark = "…"): string {
  if (text.length <= length) return text;
  const kept = [...text.slice(0, 2 * length)].slice(0, length).join("");
  return kept === text ? text : kept + mark;
}

/** Like `clip`, but the ellipsis counts towards the length. */
export function clipWithin(text: string, length: number): string {
  return clip(text, length) === text ? text : clip(text, length - 1);
}

/** Like `clip`, but it leaves no part of a word. */
export function clipAtWord(text: string, length: number): string {
  const kept = clip(text, length, "");
  return kept === text ? text : `${kept.replace(/ \S*$/, "")} …`;
}

/** One line, with single spaces and none at its ends. */
export function squeezeSpace(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** "a, b, c and 4 more". */
export function clipList(items: readonly string[], most = 3): string {
  return items.slice(0, most).join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");
}
