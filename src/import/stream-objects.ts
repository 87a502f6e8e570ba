import { Tokenizer, TokenParser, TokenType } from "@streamparser/json";

/** GitHub caps a body at 65,536 characters. What makes a record large is a long hunk, or 3,000 files with patches. */
const MAX_RECORD_MIB = 16;
/** GitHub's records nest 5 deep. */
const MAX_DEPTH = 64;

export class LimitError extends Error {}

export interface ObjectStream {
  /** Throws at a syntax error or a limit, after which the stream is spent. */
  write(text: string): void;
  /** What has begun and not ended, if anything. */
  unfinished(): "record" | "array" | undefined;
}

interface Listener {
  onStart(): void;
  onObject(value: unknown): void;
}

/** Finds the outermost objects in JSON text, whatever arrays stand around them, and holds one at a time. */
export function objectStream({ onStart, onObject }: Listener): ObjectStream {
  const tokenizer = new Tokenizer({ stringBufferSize: 2 ** 16 });
  const parser = new TokenParser({ paths: ["$"], separator: "" });
  let arrays = 0;
  let depth = 0;
  let size = 0;

  parser.onValue = ({ value }) => onObject(value);
  tokenizer.onToken = (token) => {
    size = depth > 0 ? size : 0;
    if (depth > 0 || token.token === TokenType.LEFT_BRACE) {
      if (depth === 0) onStart();
      if (token.token === TokenType.LEFT_BRACE || token.token === TokenType.LEFT_BRACKET) depth++;
      if (token.token === TokenType.RIGHT_BRACE || token.token === TokenType.RIGHT_BRACKET) depth--;
      parser.write(token);
    } else if (token.token === TokenType.LEFT_BRACKET) arrays++;
    else if (token.token === TokenType.RIGHT_BRACKET) arrays = Math.max(0, arrays - 1);
    else if (token.token !== TokenType.COMMA) {
      // In an array, a stray value spoils only itself.
      if (arrays === 0 || token.token === TokenType.COLON || token.token === TokenType.RIGHT_BRACE) {
        throw new SyntaxError("expected a record");
      }
      onStart();
      onObject(token.value);
    }
    if (arrays + depth > MAX_DEPTH) throw new LimitError(`nested over the limit of ${MAX_DEPTH} levels`);
  };

  return {
    write(text) {
      size += text.length;
      if (size > MAX_RECORD_MIB * 2 ** 20) throw new LimitError(`a record over the limit of ${MAX_RECORD_MIB} MiB`);
      tokenizer.write(text);
    },
    unfinished: () => (depth > 0 ? "record" : arrays > 0 ? "array" : undefined),
  };
}
