import { parseDiff } from "../../change/diff/parse-diff.js";
import { type Connection, type GitHub, openGitHub } from "../../github/client/open-github.js";
import { fetchPinned } from "../../github/fetch-pull-change.js";
import type { PatchSource } from "./read-patches.js";

/** One client serves every pull, so that it looks for the login once and keeps to the rate limit across them. */
export function patchesOnGitHub(connection: Connection): PatchSource {
  let github: GitHub | undefined;
  return async ({ repo, number, url }) => {
    github ??= await openGitHub(connection);
    const { diff, complete } = (await fetchPinned(github, repo, number)).diff;
    return complete ? parseDiff(diff, url) : undefined;
  };
}
