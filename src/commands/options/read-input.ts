import { createReadStream, existsSync } from "node:fs";
import { InputError } from "../../errors.js";
import { decodeText } from "../../files/read-text.js";

const MAX_MIB = 16;

/** The text of a file, or of stdin for `-`. */
export async function readInput(file: string, decode = decodeText): Promise<string> {
  if (file !== "-" && !existsSync(file)) throw new InputError(`There is no file at ${file}. Check the path.`);
  const name = file === "-" ? "The input" : file;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of file === "-" ? process.stdin : createReadStream(file)) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_MIB * 2 ** 20) {
      throw new InputError(`${name} is over the limit of ${MAX_MIB} MiB. Give a part of it.`);
    }
  }
  return decode(Buffer.concat(chunks), name);
}
