import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe } from "vitest";
import { ROOT } from "./run.js";

/** Other people's data, read in place and never copied: real review history, answer keys and diffs. */
export const SHARED = process.env.PRECEDENT_SHARED ?? join(ROOT, "..", "shared");

export function describeWithShared(name, body) {
  if (existsSync(join(SHARED, "corpus"))) return describe(name, body);
  console.warn(`Skipped "${name}": there is no corpus in ${SHARED}.`);
  return describe.skip(name, body);
}
