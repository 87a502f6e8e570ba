import { statSync } from "node:fs";
import { codeOf, messageOf } from "../errors.js";
import { NOT_DECODABLE, readText } from "../files/read-text.js";
import type { Converted } from "./convert-record.js";
import { STDIN } from "./find-dumps.js";
import { findRecords } from "./find-records.js";
import { FormatError } from "./name-format.js";
import { readDump } from "./read-dump.js";
import { type Position, parseWhole, RecordSplitter } from "./split-records.js";

/** `unreadable` is no JSON, and `otherFormat` is known to be something else. A whole file's fault has no position. */
export type Entry = (Converted | { type: "unreadable" | "otherFormat"; problem: string }) & { at?: Position };

/** What a dump holds, good and bad, a chunk of the file at a time. */
export async function* readRecords(path: string): AsyncGenerator<Entry[]> {
  const entries: Entry[] = [];
  const onUnreadable = (problem: string, at?: Position) => entries.push({ type: "unreadable", problem, at });
  const onRecord = (value: unknown, at: Position) => {
    for (const record of findRecords(value)) entries.push("problem" in record ? { ...record, at } : record);
  };
  const lone = readLoneRecord(path);
  if (lone !== undefined) {
    onRecord(lone, { line: 1, record: 1 });
    return yield entries;
  }
  const splitter = new RecordSplitter({ onUnreadable, onRecord });
  try {
    for await (const chunk of readDump(path)) {
      splitter.write(chunk);
      yield entries.splice(0);
    }
    splitter.end();
  } catch (error) {
    if (error instanceof FormatError) entries.push({ type: "otherFormat", problem: error.message });
    else if (codeOf(error) === NOT_DECODABLE) {
      const unread = splitter.line > 1 ? `, and was not read from line ${splitter.line} on` : "";
      onUnreadable(`it is not UTF-8 text${unread}. Save it as UTF-8.`);
    } else if (codeOf(error).startsWith("Z_")) onUnreadable(`the gzip data is damaged (${messageOf(error)})`);
    else if (/^E[A-Z]+$/.test(codeOf(error))) onUnreadable(messageOf(error));
    else throw error;
  }
  yield entries;
}

const MAX_LONE_RECORD_BYTES = 4 * 2 ** 20;

/** A backup has a file for each pull, and parsing one whole is several times faster than streaming it. */
function readLoneRecord(path: string): unknown {
  try {
    const file = path === STDIN ? undefined : statSync(path);
    return file?.isFile() && file.size <= MAX_LONE_RECORD_BYTES ? parseWhole(readText(path)) : undefined;
  } catch {
    // Streaming it says what is wrong.
    return undefined;
  }
}
