import { createReadStream } from "node:fs";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { strictDecoder } from "../files/read-text.js";
import { STDIN } from "./find-dumps.js";
import { refuseOtherFormats } from "./name-format.js";

const CHUNK_BYTES = 2 ** 18;

/** A dump's text, in chunks. Gzip is known by its first byte, with which no JSON starts, not by the file's name. */
export async function* readDump(path: string): AsyncGenerator<string> {
  const source: Readable = path === STDIN ? process.stdin : createReadStream(path, { highWaterMark: CHUNK_BYTES });
  let decoder: ReturnType<typeof strictDecoder> | undefined;
  try {
    for await (const chunk of await gunzipped(source)) {
      if (!decoder) refuseOtherFormats(chunk, path);
      decoder ??= strictDecoder(chunk);
      yield decoder.decode(chunk, { stream: true });
    }
  } finally {
    source.destroy();
  }
}

async function gunzipped(source: Readable): Promise<AsyncIterable<Buffer>> {
  const chunks: AsyncIterableIterator<Buffer> = source[Symbol.asyncIterator]();
  const first = await chunks.next();
  async function* bytes() {
    if (first.done) return;
    yield first.value;
    yield* chunks;
  }
  // A failure at either stage destroys the last, and so reaches whoever reads it.
  return first.value?.[0] === 0x1f ? pipeline(bytes, createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : bytes();
}
