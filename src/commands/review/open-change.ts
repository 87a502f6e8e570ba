import { existsSync, statSync } from "node:fs";
import type { Change } from "../../change/change.js";
import { changeFromDiff } from "../../change/diff/diff-change.js";
import { findCheckout } from "../../change/target/checkout.js";
import { localChange } from "../../change/target/local-change.js";
import { findCommit } from "../../change/target/resolve-commits.js";
import { stagedChange } from "../../change/target/staged-change.js";
import { listUncommitted } from "../../change/target/worktree.js";
import { InputError } from "../../errors.js";
import { decodeLossily } from "../../files/read-text.js";
import { parsePullTarget } from "../../github/parse-pull-target.js";
import { SAMPLE_PATCH } from "../../import/sample-files.js";
import type { OpenedChange } from "../../review/guard-checkout.js";
import { readInput } from "../options/read-input.js";
import type { OpenedPull } from "./open-pull.js";
import type { ChangeFlags } from "./options.js";

const PATCH_NAMES = new Map([
  ["-", "the patch on stdin"],
  [SAMPLE_PATCH, "the sample's change.diff"],
]);

type OpenedTarget = OpenedChange & { pull?: OpenedPull };

/** No config is read here: which version of it to trust depends on the change. */
export async function openChange(
  name: string | undefined,
  options: ChangeFlags & { findings?: string },
): Promise<OpenedTarget> {
  const { diff, base, sample, staged, mode, title, bodyFile, issueFile, label } = options;
  if (diff !== undefined && name !== undefined) throw new InputError("Give a target or --diff, not both.");
  if (staged && name !== undefined) throw new InputError("Give a target or --staged, not both.");
  if ([diff, bodyFile, issueFile, options.findings].filter((file) => file === "-").length > 1) {
    throw new InputError("Only one option can read stdin. Give the others a file.");
  }
  const patch =
    diff ?? (sample && (name ?? base) === undefined && mode !== "self" && !staged ? SAMPLE_PATCH : undefined);
  const opened =
    patch === undefined ? await openTarget(name, options) : { change: await openPatch(patch), uncommitted: [] };
  const { change } = opened;
  const description = bodyFile === undefined ? change.description : await readInput(bodyFile);
  const linkedIssue =
    issueFile === undefined ? change.linkedIssue : { url: issueFile, title: "", body: await readInput(issueFile) };
  return {
    ...opened,
    change: { ...change, title: title ?? change.title, labels: label ?? change.labels, description, linkedIssue },
  };
}

async function openPatch(file: string): Promise<Change> {
  return changeFromDiff(await readInput(file, decodeLossily), PATCH_NAMES.get(file) ?? file);
}

async function openTarget(name: string | undefined, options: ChangeFlags): Promise<OpenedTarget> {
  const named = name === undefined ? undefined : parsePullTarget(name);
  // A pull needs no git, so there its absence is no error.
  const checkout = await findCheckout(process.cwd()).catch((error) => (named ? undefined : Promise.reject(error)));
  // An abbreviated SHA can be all digits.
  const isSha = checkout && name && /^\d{7,}$/.test(name) && (await findCommit(checkout.root, name));
  const uncommitted = checkout ? await listUncommitted(checkout.root) : [];
  if (named && !isSha) {
    const { openPull } = await import("./open-pull.js");
    return { ...(await openPull(named, checkout, options)), uncommitted };
  }
  const isFile = name && existsSync(name) && statSync(name).isFile();
  if (isFile && !(checkout && (await findCommit(checkout.root, name)))) {
    throw new InputError(
      `${name} is a file, and a target is a pull, a range or a commit. For a patch, give --diff ${name}; for the rules on a file, run precedent brief --path ${name}.`,
    );
  }
  if (!checkout) {
    throw new InputError(
      "This folder is in no git repository. Run it in one, name a pull request's address, or give a patch to --diff.",
    );
  }
  if (options.staged) return { change: await stagedChange(checkout), uncommitted };
  const request = { name, base: options.base, uncommitted: options.mode === "self" ? uncommitted : undefined };
  return { change: await localChange(checkout, request), uncommitted };
}
