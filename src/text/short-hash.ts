import { createHash } from "node:crypto";

/** The first hexadecimal digits of the SHA-256. Ids, markers and caches hold the results, so they must not change. */
export function shortHash(text: string, length: number): string {
  return createHash("sha256").update(text).digest("hex").slice(0, length);
}
