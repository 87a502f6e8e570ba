import type { Change } from "../../change/change.js";
import { findCheckout } from "../../change/target/checkout.js";
import { stagedChange } from "../../change/target/staged-change.js";
import { plural } from "../../terminal/output.js";
import type { OpenedChange } from "../guard-checkout.js";
import type { Pass } from "../pass.js";
import type { Finding } from "../review.js";
import { type ReviewRequest, reviewChange } from "../review-change.js";

/** A self review reads the disk, but a commit takes the index. There is a pass only where the two differ. */
export async function stagedPasses(
  { change, uncommitted }: OpenedChange,
  cwd: string,
  settings: ReviewRequest["settings"],
): Promise<Pass[]> {
  const paths = uncommitted.filter(({ editedSinceStaged }) => editedSinceStaged).map(({ path }) => path);
  const inConflict = uncommitted.some(({ unmerged }) => unmerged);
  if (change.target.kind !== "worktree" || paths.length === 0 || inConflict) return [];
  const checkout = await findCheckout(cwd);
  return checkout ? [stagedPass(await stagedChange(checkout), paths, settings)] : [];
}

/** Runs the mechanical checks on the staged version of the files at `paths`. */
function stagedPass(staged: Change, paths: string[], settings: ReviewRequest["settings"]): Pass {
  const name = "staged versions";
  const change = { ...staged, files: staged.files.filter(({ path }) => paths.includes(path)) };
  const keyOf = ({ ruleId, path, evidence }: Finding) => JSON.stringify([ruleId, path, evidence]);
  return {
    name,
    async run({ skills, found }) {
      const { findings, complete, checks } = await reviewChange({ change, skills, route: false, settings });
      const onDisk = new Set(found.map(keyOf));
      return {
        findings: findings
          .filter((finding) => finding.line !== null && !onDisk.has(keyOf(finding)))
          // A fix for the staged lines does not fit those on disk.
          .map(({ suggestion: _suggestion, alsoAt: _alsoAt, ...finding }) => ({
            ...finding,
            problem: `${finding.problem} This is in the staged version of the file, not on disk. Stage the file again before you commit.`,
          })),
        ran: [{ name, detail: `the mechanical checks, on ${plural(paths.length, "file")} edited since staging` }],
        ...(!complete && { incomplete: true, skipped: checks.skipped }),
      };
    },
  };
}
