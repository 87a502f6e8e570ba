import { type ParsedTokenInfo, Tokenizer, TokenParser, TokenType } from "@streamparser/json";

/** GitHub caps a body at 65,536 characters, but not a hunk. */
const MAX_TEXT_MIB = 16;
/** A backup's record is a pull with all its comments, each of which may quote a whole file. */
const MAX_RECORD_MIB = 64;
/** Small values cost far more memory than their bytes. A pull with 3,000 files has about 140,000 tokens. */
const MAX_RECORD_TOKENS = 2_000_000;
/** How often the size is checked. */
const SLICE_BYTES = 2 ** 16;
/** A GraphQL reply nests about 15 deep. */
export const MAX_DEPTH = 64;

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

const NESTING: Partial<Record<TokenType, number>> = {
  [TokenType.LEFT_BRACE]: 1,
  [TokenType.LEFT_BRACKET]: 1,
  [TokenType.RIGHT_BRACE]: -1,
  [TokenType.RIGHT_BRACKET]: -1,
};

/** Finds the outermost objects in JSON text, whatever arrays stand around them, and holds one at a time. */
export function objectStream({ onStart, onObject }: Listener): ObjectStream {
  const tokenizer = new Tokenizer({ stringBufferSize: SLICE_BYTES });
  const parser = new TokenParser({ paths: ["$"], separator: "" });
  let [arrays, depth, bytes, tokens, tokenBytes] = [0, 0, 0, 0, 0];

  function betweenRecords({ token, value }: ParsedTokenInfo): void {
    if (token === TokenType.LEFT_BRACKET) arrays++;
    else if (token === TokenType.RIGHT_BRACKET) arrays = Math.max(0, arrays - 1);
    else if (token === TokenType.COMMA) return;
    else if (arrays === 0 || token === TokenType.COLON || token === TokenType.RIGHT_BRACE) throw new SyntaxError();
    else {
      // In an array, a stray value spoils only itself.
      onStart();
      onObject(value);
    }
  }

  function inRecord(token: ParsedTokenInfo): void {
    if (depth === 0) onStart();
    if (++tokens > MAX_RECORD_TOKENS) throw new LimitError("a record over the limit of two million JSON tokens");
    parser.write(token);
    depth += NESTING[token.token] ?? 0;
  }

  parser.onValue = ({ value }) => onObject(value);
  tokenizer.onToken = (token) => {
    tokenBytes = 0;
    if (depth === 0) [bytes, tokens] = [0, 0];
    if (depth > 0 || token.token === TokenType.LEFT_BRACE) inRecord(token);
    else betweenRecords(token);
    if (arrays + depth > MAX_DEPTH) throw new LimitError(`nested over the limit of ${MAX_DEPTH} levels`);
  };

  return {
    write(text) {
      const buffer = Buffer.from(text);
      for (let start = 0; start < buffer.length; start += SLICE_BYTES) {
        const slice = buffer.subarray(start, start + SLICE_BYTES);
        bytes += slice.length;
        tokenBytes += slice.length;
        if (tokenBytes > MAX_TEXT_MIB * 2 ** 20) throw new LimitError(`a text over the limit of ${MAX_TEXT_MIB} MiB`);
        if (bytes > MAX_RECORD_MIB * 2 ** 20) throw new LimitError(`a record over the limit of ${MAX_RECORD_MIB} MiB`);
        tokenizer.write(slice);
      }
    },
    unfinished() {
      if (depth > 0) return "record";
      return arrays > 0 ? "array" : undefined;
    },
  };
}
