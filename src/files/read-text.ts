import { readFileSync, statSync } from "node:fs";
import { decodeBuffer } from "encoding-sniffer";
import { InputError } from "../errors.js";

/** UTF-8, unless a byte order mark says otherwise. */
export const DECODING = { transportLayerEncodingLabel: "utf-8" };

export function decodeText(bytes: Buffer): string {
  return decodeBuffer(bytes, DECODING);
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
  return decodeText(readBytes(file, maxMib));
}
