// biome-ignore-all lint/suspicious/noControlCharactersInRegex: git's colours are escape sequences
const COLOURED_HEADER = /(?:^|\n)\x1b\[[\d;]{0,20}m(?:diff |--- |@@ )/;
const COLOUR = /\x1b\[[\d;]{0,20}m/g;

/** A patch as git wrote it, before a terminal, Windows or an editor had it. */
export function tidyPatch(saved: string): string {
  const plain = COLOURED_HEADER.test(saved) ? saved.replace(COLOUR, "") : saved;
  // A lone carriage return is content, unless nothing else ends a line. A converted patch of a CRLF file has two.
  const text = plain.replace(plain.includes("\n") ? /\r\r?\n/g : /\r/g, "\n");
  // Spaces after the last hunk would be read as one line too many.
  const end = text.indexOf("\n", text.trimEnd().length);
  const trimmed = end < 0 ? text : text.slice(0, end) + text.slice(end).replace(/[^\n]/g, "");
  // A mail's signature line, after an editor has trimmed its space.
  return trimmed.replace(/\n--\n(?=\d+\.\d+)/g, "\n-- \n");
}
