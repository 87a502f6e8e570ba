// biome-ignore-all lint/suspicious/noControlCharactersInRegex: git's colours are escape sequences
const COLOURED_HEADER = /(?:^|\n)\x1b\[[\d;]{0,20}m(?:diff |--- |@@ )/;
const COLOUR = /\x1b\[[\d;]{0,20}m/g;

/** A patch as git wrote it, before a terminal, Windows or an editor had it. */
export function tidyPatch(saved: string): string {
  const plain = COLOURED_HEADER.test(saved) ? saved.replace(COLOUR, "") : saved;
  return (
    plain
      // A patch of a CRLF file that was itself converted has two carriage returns.
      .replace(/\r\r?\n/g, "\n")
      // A mail's signature line, after an editor has trimmed its space.
      .replace(/\n--\n(?=\d+\.\d+)/g, "\n-- \n")
  );
}
