import { codeOf, messageOf } from "../errors.js";
import { type Converted, convertRecord } from "./convert-record.js";
import { readDump } from "./read-dump.js";
import { type Position, RecordSplitter } from "./split-records.js";

/** `unreadable` is no JSON at all. A fault of the whole file has no position. */
export type Entry = (Converted | { type: "unreadable"; problem: string }) & { at?: Position };

/** What a dump holds, good and bad, a chunk of the file at a time. */
export async function* readRecords(path: string): AsyncGenerator<Entry[]> {
  const entries: Entry[] = [];
  const onUnreadable = (problem: string, at?: Position) => entries.push({ type: "unreadable", problem, at });
  const splitter = new RecordSplitter({
    onUnreadable,
    onRecord(value, at) {
      for (const record of convertRecord(value)) entries.push("problem" in record ? { ...record, at } : record);
    },
  });
  try {
    for await (const chunk of await readDump(path)) {
      splitter.write(chunk);
      yield entries.splice(0);
    }
    splitter.end();
  } catch (error) {
    if (codeOf(error).startsWith("Z_")) onUnreadable(`the gzip data is damaged (${messageOf(error)})`);
    else if (/^E[A-Z]+$/.test(codeOf(error))) onUnreadable(messageOf(error));
    else throw error;
  }
  yield entries;
}
