import type { Change } from "../../change/change.js";
import { sum, tally } from "../../collections.js";
import type { Comment, Pull } from "../../store/records.js";
import type { History } from "../../store/stored-history.js";
import { OWN_MARKER } from "../../vocabulary.js";
import type { ReviewTrial } from "../backtest-schema.js";
import type { ReviewedPull } from "../judge-pulls.js";
import type { NamedPull } from "./parse-pull-list.js";
import type { RevisionSource } from "./read-revisions.js";

export interface TrialPull {
  pull: Pull;
  /** All that the reviewer is shown. */
  change: Change;
  /** What people said of it, which only the judge is shown. */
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
  /** The history that the skill knows ends here. */
  split: string;
}

type Offered = NamedPull & Partial<Pick<ReviewedPull, "feedback">>;

/** The first of the pulls that can be reviewed as their reviewers saw them. No result has a say in it. */
export async function choosePulls(
  offered: Offered[],
  history: History,
  revisionOf: RevisionSource,
  limits: TrialLimits,
): Promise<TrialPulls> {
  const result: TrialPulls = { chosen: [], skipped: [] };
  for (const each of offered) {
    if (result.chosen.length === limits.pulls) break;
    const [{ comments = [] } = {}] = history.withComments([each.pull]);
    const replayed = await replay(each, comments, revisionOf, limits);
    if (typeof replayed !== "string") result.chosen.push(replayed);
    else result.skipped.push({ repo: each.pull.repo, pull: each.pull.number, reason: replayed });
  }
  return result;
}

/** A string says why the pull cannot be used. */
async function replay(
  { pull, commit = "", feedback }: Offered,
  all: Comment[],
  revisionOf: RevisionSource,
  limits: TrialLimits,
): Promise<TrialPull | string> {
  const others = all.filter(
    ({ author, isBot, body }) => author !== pull.author && !isBot && !body.includes(OWN_MARKER),
  );
  // The skill would then know of things later than the commit, or of this pull's own review.
  if (others.some(({ createdAt }) => createdAt < limits.split)) return "under review before the split";
  // A reply within a thread rests on what was said before it, which the reviewer cannot know.
  const isOpener = ({ replyTo }: Comment) => replyTo === null;
  const openers = others.filter(isOpener);
  const commits = tally(openers.flatMap(({ originalCommitId }) => originalCommitId ?? []))
    .map(([id]) => id)
    .filter((id) => id.startsWith(commit));
  if (commit && commits.length === 0) return "no thread was opened on that commit";

  const change = await revisionOf(pull, commits);
  if (!change?.files.length) return commits.length > 0 ? "no reviewed commit can be read" : "no patch";
  const lines = sum(change.files.map(({ added, deleted }) => (added ?? 0) + (deleted ?? 0)));
  if (lines > limits.lines) return `over ${limits.lines} changed lines`;
  const { head } = change.target;
  const comments = head
    ? openers.filter(({ originalCommitId }) => originalCommitId === head)
    : (feedback?.map(({ comment }) => comment).filter(isOpener) ?? openers);
  return comments.length > 0 ? { pull, change, comments } : "its only feedback is in replies";
}
