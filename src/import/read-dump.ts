import { createReadStream } from "node:fs";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { DecodeStream } from "encoding-sniffer";
import { DECODING } from "../files/read-text.js";
import { STDIN } from "./find-dumps.js";

/** A dump's text, in chunks. Gzip is known by its first byte, with which no JSON starts, not by the file's name. */
export async function readDump(path: string): Promise<AsyncIterable<string>> {
  const source: Readable = path === STDIN ? process.stdin : createReadStream(path, { highWaterMark: 2 ** 18 });
  const chunks: AsyncIterableIterator<Buffer> = source[Symbol.asyncIterator]();
  const first = await chunks.next();
  async function* bytes() {
    if (first.done) return;
    yield first.value;
    yield* chunks;
  }
  const text = new DecodeStream(DECODING);
  // A failure at any stage destroys `text`, and so reaches whoever reads it.
  const ignore = () => {};
  if (first.value?.[0] === 0x1f) pipeline(bytes, createGunzip({ chunkSize: 2 ** 18 }), text, ignore);
  else pipeline(bytes, text, ignore);
  return text;
}
