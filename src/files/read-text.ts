import { readFileSync } from "node:fs";
import { decodeBuffer } from "encoding-sniffer";

/** UTF-8, unless a byte order mark says otherwise. */
export const DECODING = { transportLayerEncodingLabel: "utf-8" };

export function decodeText(bytes: Buffer): string {
  return decodeBuffer(bytes, DECODING);
}

export function readText(file: string): string {
  return decodeText(readFileSync(file));
}
