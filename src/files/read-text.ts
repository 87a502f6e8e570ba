import { readFileSync, statSync } from "node:fs";
import { TextDecoder } from "node:util";
import { getEncoding } from "encoding-sniffer/sniffer";
import { codeOf, InputError } from "../errors.js";

/** The code of the error that a strict decoder throws. */
export const NOT_DECODABLE = "ERR_ENCODING_INVALID_ENCODED_DATA";

/** UTF-8, unless a byte order mark says otherwise. */
function encodingOf(start: Buffer): string {
  return getEncoding(start, { transportLayerEncodingLabel: "utf-8" });
}

export function strictDecoder(start: Buffer): TextDecoder {
  return new TextDecoder(encodingOf(start), { fatal: true });
}

/** `name` is the file's, for the refusal. */
export function decodeText(bytes: Buffer, name: string): string {
  try {
    return strictDecoder(bytes).decode(bytes);
  } catch (error) {
    if (codeOf(error) !== NOT_DECODABLE) throw error;
    throw new InputError(`${name} is not UTF-8 text. Save it as UTF-8 and run the command again.`);
  }
}

/** For what is never kept or written back, such as a patch, which quotes each file in that file's own encoding. */
export function decodeLossily(bytes: Buffer): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

/** The largest text that is read whole is a rules.json, at about 250 bytes for each comment of its evidence. */
const MAX_MIB = 128;

export function readBytes(file: string, maxMib = MAX_MIB): Buffer {
  if (statSync(file).size > maxMib * 2 ** 20) {
    throw new InputError(`${file} is over the limit of ${maxMib} MiB. Check that it is the right file.`);
  }
  return readFileSync(file);
}

export function readText(file: string, maxMib = MAX_MIB): string {
  return decodeText(readBytes(file, maxMib), file);
}
