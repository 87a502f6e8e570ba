import { parseJson } from "../text/parse-json.js";
import { LimitError, type ObjectStream, objectStream } from "./stream-objects.js";

/** `record` counts from the start of the file: an array on one line has no other landmark. */
export interface Position {
  line: number;
  record: number;
}

export interface RecordListener {
  onRecord(value: unknown, at: Position): void;
  onUnreadable(problem: string, at: Position): void;
}

/** A longer line is not gathered, but passed on in pieces. */
const MAX_WHOLE_LINE = 2 ** 20;

/**
 * Splits a dump's text into records. A line that is one whole object goes to `JSON.parse`, which is several times
 * faster than a streaming parser; the rest is streamed. After a fault, it goes on at the next line that starts a record.
 */
export class RecordSplitter {
  /** The first line that is not yet read to its end. */
  line = 1;
  private records = 0;
  private pending = "";
  private midLine = false;
  private indent = 0;
  /** Where the streamed record began. */
  private start = { line: 1, record: 1, indent: 0 };
  private stream: ObjectStream | undefined;
  /** After a fault, the indentation beyond which a line is still part of the bad record. */
  private skipDeeperThan: number | undefined;

  constructor(private readonly listener: RecordListener) {}

  write(chunk: string): void {
    const lines = chunk.split("\n");
    const rest = lines.pop() ?? "";
    for (const line of lines) {
      this.finishLine(this.pending + line, "\n");
      this.line++;
    }
    this.pending += rest;
    if (this.pending.length <= MAX_WHOLE_LINE) return;
    this.streamPiece(this.pending);
    this.pending = "";
    this.midLine = true;
  }

  end(): void {
    if (this.pending === "" && !this.midLine) this.line--;
    this.finishLine(this.pending, "");
    const unfinished = this.stream?.unfinished();
    if (unfinished) this.listener.onUnreadable(`the file ends in the middle of ${ARTICLES[unfinished]}`, this.place());
    // The tokenizer holds back a word or a number until something follows it.
    else this.streamPiece("\n");
  }

  private finishLine(text: string, lineEnd: string): void {
    const whole = this.midLine ? undefined : parseWhole(text);
    if (whole === undefined) this.streamPiece(text + lineEnd);
    else {
      if (this.stream?.unfinished() === "record") this.fail("the record is cut short");
      this.skipDeeperThan = undefined;
      this.listener.onRecord(whole, { line: this.line, record: ++this.records });
    }
    this.pending = "";
    this.midLine = false;
  }

  private streamPiece(piece: string): void {
    // Files that were joined with `cat` have a byte order mark at each seam.
    const text = this.midLine ? piece : piece.replace(/^\ufeff/, "");
    if (!this.midLine) this.indent = text.search(/\S|$/);
    if (this.skipDeeperThan !== undefined) {
      const startsRecord = !this.midLine && this.indent <= this.skipDeeperThan && /[[{]/.test(text[this.indent] ?? "");
      if (!startsRecord) return;
      this.skipDeeperThan = undefined;
    }
    this.stream ??= objectStream({
      onStart: () => {
        this.start = { line: this.line, record: ++this.records, indent: this.indent };
      },
      onObject: (value) => this.listener.onRecord(value, this.start),
    });
    try {
      this.stream.write(text);
    } catch (error) {
      const problem = error instanceof LimitError ? error.message : explainSyntax(text);
      const lost = this.midLine || this.stream.unfinished() === "array" || text.trimStart().startsWith("[");
      this.fail(lost ? `${problem}; the rest of the line was not read` : problem);
    }
  }

  private fail(problem: string): void {
    this.listener.onUnreadable(problem, this.place());
    this.skipDeeperThan = this.start.indent;
    this.stream = undefined;
  }

  private place(): Position {
    return this.stream?.unfinished() === "record" ? this.start : { line: this.line, record: this.records + 1 };
  }
}

/** What scripts and editors commonly leave in a line. */
const SLIPS: [RegExp, string][] = [
  [/^\s*```/, "a Markdown fence"],
  [/^\s*(?:\/\/|\/\*|#)/, "a comment"],
  [/": ?(?:NaN|-?Infinity)\b/, "NaN or Infinity, where JSON needs null"],
  [/^\s*\[?\{'/, "single quotes, as Python prints them"],
  [/, ?[}\]],?\r?\n?$|^\s*\},?\r?\n?$/, "a comma before a closing bracket, or a missing value"],
];

function explainSyntax(line: string): string {
  const slip = SLIPS.find(([pattern]) => pattern.test(line))?.[1];
  return slip ? `not valid JSON (${slip})` : "not valid JSON";
}

const ARTICLES = { record: "a record", array: "an array" };

/** The text's value, if it is one object and nothing else. */
export function parseWhole(line: string): unknown {
  return line.startsWith("{") && line.trimEnd().endsWith("}") ? parseJson(line) : undefined;
}
