import { shortHash } from "../text/short-hash.js";

/** 128 bits that stand for a JSON value. */
export function digest(value: unknown): string {
  return shortHash(JSON.stringify(value), 32);
}
