import { z } from "zod";
import type { Change } from "../../change/change.js";
import { parseDiff } from "../../change/diff/parse-diff.js";
import { findClone } from "../../change/target/checkout.js";
import { askGit } from "../../change/target/git.js";
import { localChange } from "../../change/target/local-change.js";
import { InputError } from "../../errors.js";
import { isFolder } from "../../files/is-folder.js";
import { getJson, getText, isRefusal } from "../../github/client/ask-rest.js";
import { type Connection, type GitHub, openGitHub } from "../../github/client/open-github.js";
import { fetchPinned } from "../../github/fetch-pull-change.js";
import { once } from "../../once.js";
import type { Pull } from "../../store/records.js";
import type { PatchSource } from "./read-patches.js";

/**
 * A pull as it stood at the first of `commits` that can be read, which is then the target's head. A final patch has no
 * head. Undefined when there is neither.
 */
export type RevisionSource = (pull: Pull, commits: string[]) => Promise<Change | undefined>;

const comparison = z.object({ commits: z.array(z.object({ commit: z.object({ message: z.string() }) })) });

export function finalPatches(patchOf: PatchSource): RevisionSource {
  return async (pull) => {
    const files = await patchOf(pull);
    const said = { title: pull.title ?? undefined, description: pull.body ?? undefined };
    return files && { target: targetOf(pull, null), files, ...said };
  };
}

export async function revisionsInClone(folder: string): Promise<RevisionSource> {
  const clone = isFolder(folder) && (await findClone(folder));
  if (!clone) throw new InputError(`${folder} is no git repository. Give --clone a clone that has the pulls' commits.`);
  return async (pull, commits) => {
    if (!pull.baseSha) return undefined;
    for (const commit of commits) {
      const base = await askGit(["merge-base", "--end-of-options", pull.baseSha, commit], { cwd: clone.root });
      if (base)
        return { ...(await localChange(clone, { name: `${base}...${commit}` })), target: targetOf(pull, commit) };
    }
    return undefined;
  };
}

/** One client serves every pull, so that it looks for the login once and keeps to the rate limit across them. */
export function revisionsOnGitHub(connection: Connection): RevisionSource {
  const open = once(() => openGitHub(connection));
  return async (pull, commits) => {
    const github = await open();
    if (!pull.baseSha || commits.length === 0) return finalPatches((each) => fetchFinal(github, each))(pull, []);
    for (const commit of commits) {
      const change = await fetchAt(github, pull, commit);
      if (change) return change;
    }
    return undefined;
  };
}

async function fetchFinal(github: GitHub, { repo, number, url }: Pull) {
  const { diff, complete } = (await fetchPinned(github, repo, number)).diff;
  return complete ? parseDiff(diff, url) : undefined;
}

/** The pull's title and description may have been rewritten since, so the commits speak for it. */
async function fetchAt(github: GitHub, pull: Pull, commit: string): Promise<Change | undefined> {
  const path = `/repos/${pull.repo}/compare/${encodeURIComponent(`${pull.baseSha}...${commit}`)}`;
  try {
    const files = parseDiff(await getText(github, path, "application/vnd.github.diff"), pull.url);
    const commitMessages = (await getJson(github, path, comparison)).commits.map(({ commit }) => commit.message);
    return { target: targetOf(pull, commit), files, title: commitMessages[0]?.split("\n")[0], commitMessages };
  } catch (error) {
    // The commit was pushed away and collected, or its diff is too large.
    if (isRefusal(error, 404, 406, 422)) return undefined;
    throw error;
  }
}

function targetOf({ repo, number, baseSha }: Pull, head: string | null): Change["target"] {
  return { kind: head ? "range" : "diff", label: "the change", base: head && baseSha, head, repo, pull: number };
}
