import type { Change, ChangedFile } from "../../change/change.js";
import type { Comment, Pull } from "../../store/records.js";
import type { ReviewTrial } from "../backtest-schema.js";
import type { ReviewedPull } from "../judge-pulls.js";
import type { PatchSource } from "./read-patches.js";

export interface TrialPull {
  pull: Pull;
  /** All that the reviewer is shown. */
  change: Change;
  /** What people asked for, which only the judge is shown. */
  comments: Comment[];
}

export interface TrialPulls {
  chosen: TrialPull[];
  skipped: ReviewTrial["skipped"];
}

export interface TrialLimits {
  pulls: number;
  /** Added and deleted, in one patch. */
  lines: number;
}

/** The first pulls after the split that have feedback and a patch within the limit. No result has a say in it. */
export async function choosePulls(
  later: ReviewedPull[],
  patchOf: PatchSource,
  limits: TrialLimits,
): Promise<TrialPulls> {
  const result: TrialPulls = { chosen: [], skipped: [] };
  for (const { pull, feedback } of later) {
    if (result.chosen.length === limits.pulls) break;
    const skip = (reason: string) => result.skipped.push({ repo: pull.repo, pull: pull.number, reason });
    // A reply within a thread rests on what was said before it, which the reviewer cannot know.
    const comments = feedback.map(({ comment }) => comment).filter(({ replyTo }) => replyTo === null);
    if (comments.length === 0) {
      skip("its only feedback is in replies");
      continue;
    }
    const files = await patchOf(pull);
    if (!files?.length) skip("no patch");
    else if (linesOf(files) > limits.lines) skip(`over ${limits.lines} changed lines`);
    else result.chosen.push({ pull, change: changeOf(pull, files), comments });
  }
  return result;
}

function linesOf(files: ChangedFile[]): number {
  return files.reduce((sum, { added, deleted }) => sum + (added ?? 0) + (deleted ?? 0), 0);
}

function changeOf({ repo, number, title, body }: Pull, files: ChangedFile[]): Change {
  return {
    target: { kind: "diff", label: `${repo}#${number}`, base: null, head: null, repo, pull: number },
    files,
    title: title ?? undefined,
    description: body ?? undefined,
  };
}
