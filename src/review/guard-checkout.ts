import { resolve } from "node:path";
import type { Change } from "../change/change.js";
import { findCommit } from "../change/target/resolve-commits.js";
import { listUncommitted, type Uncommitted } from "../change/target/worktree.js";
import { pathIn, realLocation } from "../change/trusted-text.js";
import type { Config } from "../config/config-schema.js";
import { InputError } from "../errors.js";
import { note, plural } from "../terminal/output.js";
import { clipList } from "../text/clip.js";
import type { Pass } from "./pass.js";
import type { Mode } from "./review.js";

const NAME = "read-only";

export interface OpenedChange {
  change: Change;
  /** The checkout's state before the review. */
  uncommitted: Uncommitted[];
}

/** The files that the user named for this review, which are no part of the change. */
type NamedFiles = Partial<Record<"db" | "skills" | "bodyFile" | "issueFile" | "findings" | "handoffDir", string>>;

/** Untracked files came from no pull: whatever they say, the user wrote it. */
export function withoutUntracked({ change, uncommitted }: OpenedChange, keep = (_path: string) => false): Change {
  const untracked = new Set(uncommitted.filter((entry) => entry.untracked).map(({ path }) => path));
  if (change.target.kind !== "worktree") return change;
  return { ...change, files: change.files.filter(({ path }) => !untracked.has(path) || keep(path)) };
}

/**
 * Keeps precedent's own untracked files out of the change, refuses a deep review of unfinished work, and gives the
 * pass that shows the checkout to be untouched.
 */
export async function guardCheckout(
  opened: OpenedChange,
  config: Config,
  options: NamedFiles & { mode?: Mode },
): Promise<{ change: Change; passes: Pass[] }> {
  const { checkout: root, target } = opened.change;
  if (!root) return { change: opened.change, passes: [] };

  const isOurs = ownFiles(root, config, options);
  const work = (entries: Uncommitted[]) => entries.filter(({ path, untracked }) => !(untracked && isOurs(path)));
  const before = work(opened.uncommitted);
  const leftOut =
    before.length > 0 &&
    !/^(?:pull|worktree|staged)$/.test(target.kind) &&
    target.head === (await findCommit(root, "HEAD"));
  if (leftOut && options.mode === "deep") {
    throw new InputError(
      `A deep review takes committed work only, and there are uncommitted changes (${namePaths(before)}). Commit or stash them, or use --mode self.`,
    );
  }
  if (leftOut) note(`Uncommitted changes are left out (${namePaths(before)}). --mode self includes them.`);
  const skipped = leftOut
    ? [{ name: "uncommitted work", detail: `${plural(before.length, "file")}; --mode self includes it` }]
    : [];

  const run = async () => {
    const changed = difference(before, work(await listUncommitted(root)));
    if (changed.length === 0)
      return {
        skipped,
        ran: [{ name: NAME, detail: "the working tree and index did not change while they were read" }],
      };
    const detail = `the working tree or index changed during the review (${namePaths(changed)}); run it again`;
    return { incomplete: true, skipped: [...skipped, { name: NAME, detail }] };
  };
  return { change: withoutUntracked(opened, (path) => !isOurs(path)), passes: [{ name: NAME, run }] };
}

function ownFiles(root: string, config: Config, options: NamedFiles): (path: string) => boolean {
  const db = options.db ?? config.db;
  const files = [
    db,
    `${db}-wal`,
    `${db}-shm`,
    config.out,
    options.skills,
    config.file,
    options.bodyFile,
    options.issueFile,
    options.findings,
    ...config.review.lenses.map((lens) => resolve(config.root, lens)),
    options.handoffDir ?? resolve(config.root, config.llm.handoffDir),
  ];
  const own = files.flatMap((file) => (file === undefined ? [] : pathIn(root, realLocation(file))));
  return (path) => own.some((each) => `${path}/`.startsWith(`${each}/`));
}

function difference(before: Uncommitted[], after: Uncommitted[]): Uncommitted[] {
  const notIn = (others: Uncommitted[]) => {
    const fingerprints = new Set(others.map(({ fingerprint }) => fingerprint));
    return ({ fingerprint }: Uncommitted) => !fingerprints.has(fingerprint);
  };
  return [...before.filter(notIn(after)), ...after.filter(notIn(before))];
}

function namePaths(entries: Uncommitted[]): string {
  return clipList([...new Set(entries.map(({ path }) => path))]);
}
