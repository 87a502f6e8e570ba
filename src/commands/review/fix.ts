import type { Change } from "../../change/change.js";
import { findRootIfAny } from "../../change/target/checkout.js";
import { applyFixes } from "../../review/apply-fixes.js";
import type { Review } from "../../review/review.js";
import { note, plural, warn } from "../../terminal/output.js";

/** A patch's paths start at the checkout's root or, outside one, at the current folder. */
export async function fixWorkingTree({ findings }: Review, change: Change): Promise<void> {
  const root = change.checkout ?? (await findRootIfAny(process.cwd())) ?? process.cwd();
  const outcomes = applyFixes(findings, change, root);
  for (const { path, line, refused } of outcomes) if (refused) warn(`${path}:${line} was not fixed: ${refused}.`);
  const applied = outcomes.filter(({ refused }) => !refused);
  const files = new Set(applied.map(({ path }) => path)).size;
  if (outcomes.length === 0) note("No finding has a fix to apply.");
  else if (applied.length === 0) note("Nothing was fixed.");
  else {
    const unstaged =
      change.target.kind === "staged" ? " The fixes are not staged: git add them before you commit." : "";
    note(`Fixed ${plural(applied.length, "place")} in ${plural(files, "file")}.${unstaged}`);
  }
}
