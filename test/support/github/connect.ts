import { onTestFinished } from "vitest";
import { syncSettings } from "../../../src/config/sync-settings.js";
import { openGitHub } from "../../../src/github/client/open-github.js";
import { syncRepos } from "../../../src/github/sync-repos.js";
import { startGitHub } from "./stand-in.mjs";

/** A stand-in that lasts for the test. `notes` collects what clients in this process would tell the user. */
export async function serve(repos, options = {}) {
  const standIn = await startGitHub(repos, options);
  onTestFinished(standIn.close);
  return Object.assign(standIn, { notes: [] });
}

/** A client in this process, on the stand-in's clock. Its PATH is empty, so that it finds no real gh. */
export function connect(standIn, { wait = true, env = standIn.env, clock = standIn.clock } = {}) {
  return openGitHub(
    { apiUrl: standIn.url, wait },
    { env: { PATH: "", ...env }, clock, note: (text) => standIn.notes?.push(text) },
  );
}

export async function sync(standIn, store, { settings = {}, ...request } = {}) {
  const repos = standIn.repos.map(({ name }) => name);
  return syncRepos(
    store,
    { repos, ...request, settings: syncSettings.parse(settings) },
    await connect(standIn, request),
  );
}

/** All that a user can see of the store, in a fixed order. */
export function contentsOf(store) {
  return {
    pulls: store.prepare("SELECT * FROM pulls ORDER BY repo, pull").all(),
    comments: store.prepare("SELECT * FROM comments ORDER BY repo, kind, comment_id").all(),
  };
}

/** The numbers of the pulls that requests read in full, once for each time. */
export function pullsRead(requests) {
  const reads = requests.filter(({ operation }) => operation === "ReadPulls");
  return reads.flatMap(({ variables }) => variables.ids.map((id) => Number(id.split(" ")[2])));
}
