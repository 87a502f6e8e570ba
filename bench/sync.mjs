// Counts what a sync of 30,000 pulls with 45,000 threads costs, against the GitHub stand-in on loopback.
// Usage: npm run build && node bench/sync.mjs [HISTORY...]
import { resolveCategory } from "../dist/config/resolve-category.js";
import { syncSettings } from "../dist/config/sync-settings.js";
import { openGitHub } from "../dist/github/client/open-github.js";
import { syncForMining } from "../dist/github/sync-for-mining.js";
import { syncRepos } from "../dist/github/sync-repos.js";
import { openStore } from "../dist/store/open-store.js";
import {
  bot,
  comment,
  DAY,
  iso,
  pull,
  repo,
  review,
  START,
  thread,
  thumb,
  times,
  user,
} from "../test/support/github/history.mjs";
import { startGitHub } from "../test/support/github/stand-in.mjs";

const [PULLS, THREADS, DAYS] = [30_000, 45_000, 1000];
const NAME = "example/large";

let seed = 1;
function random() {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
}
const geometric = (mean) => Math.floor(Math.log(random()) / Math.log(mean / (mean + 1)));

/** How many threads a pull that has any gets, and the hourly allowance. */
const HISTORIES = {
  even: { threads: () => 1 + geometric(2), points: 5000 },
  "heavy-tailed": { threads: () => Math.min(400, Math.floor(random() ** -0.8)), points: 5000 },
  answered: { threads: () => 1 + geometric(2), points: 5000, answered: true },
  actions: { threads: () => 1 + geometric(2), points: 1000 },
};

/** Makes a third of the threads findings, half of those with a changed suggestion, and has 1,000 people take part. */
function answerFindings({ pulls }) {
  const someone = () => user(`person${Math.floor(random() * 1000)}`);
  const body = "<!-- precedent findings:0a rule:some-rule -->\n\n```suggestion\nmended\n```";
  for (const { threads, comments } of pulls) {
    for (const one of comments) one.author = someone();
    for (const one of threads.filter(() => random() < 1 / 3)) {
      Object.assign(one.comments[0], { body, author: bot("github-actions"), reactions: [thumb("up", "reviewer")] });
      one.outdated = random() < 0.5;
    }
  }
}

function invent(drawThreads) {
  seed = 1;
  const counts = times(PULLS, () => 0);
  for (let left = THREADS; left > 0; ) {
    const index = Math.floor(random() * PULLS);
    if (counts[index] > 0) continue;
    counts[index] = Math.min(left, drawThreads());
    left -= counts[index];
  }
  const pulls = counts.map((count, index) => {
    const updatedAt = iso(START - DAY - (DAYS * DAY * (PULLS - index)) / PULLS);
    return pull(index + 1, {
      title: random() < 0.1 ? "[Diffusion] A change" : "A change",
      createdAt: updatedAt,
      updatedAt,
      files: times(1 + geometric(4), (i) => `src/file${i}.py`),
      threads: times(count, () => thread(times(1 + geometric(1), () => comment()))),
      reviews: times(geometric(1) + Math.ceil(count / 2), () => review()),
      comments: times(geometric(3), () => comment()),
    });
  });
  return repo(NAME, pulls);
}

async function measure(standIn, label, run) {
  const [before, waitsBefore] = [standIn.requests.length, standIn.sleeps.length];
  const around = { env: standIn.env, clock: standIn.clock, note() {} };
  await run({ repos: [NAME], settings: syncSettings.parse({}) }, await openGitHub({ apiUrl: standIn.url }, around));
  const requests = standIn.requests.slice(before);
  const rechecks = requests.filter(({ operation }) => /^Thread(States|Signals)$/.test(operation)).length;
  const points = requests.reduce((sum, { cost }) => sum + cost, 0);
  const waits = standIn.sleeps.length - waitsBefore;
  console.log(
    `  ${label}: ${requests.length} requests (${rechecks} for thread state), ${points} points, ${waits} waits for a reset`,
  );
}

function checkComplete(store, { pulls }) {
  const comments = pulls.flatMap((one) => [...one.threads.flatMap((t) => t.comments), ...one.reviews, ...one.comments]);
  const stored = store
    .prepare("SELECT (SELECT count(*) FROM pulls), count(DISTINCT thread_id), count(*) FROM comments")
    .raw()
    .get();
  if (String(stored) !== String([PULLS, THREADS, comments.length])) throw new Error(`Only ${stored} were stored.`);
  console.log(`  stored: all ${PULLS} pulls, ${THREADS} threads and ${comments.length} comments`);
}

const chosen = process.argv.slice(2);
for (const [name, { threads, points, answered }] of Object.entries(HISTORIES)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  const history = invent(threads);
  if (answered) answerFindings(history);
  const largest = Math.max(...history.pulls.map((one) => one.threads.length));
  console.log(`${name}: up to ${largest} threads a pull, ${points} points an hour`);
  const standIn = await startGitHub([history], { points });
  const [store, forMining] = times(2, () => openStore(":memory:", "create"));
  const sync = (request, github) => syncRepos(store, request, github);
  const mine = (request, github) =>
    syncForMining(forMining, { ...request, categories: [resolveCategory("diffusion")] }, github);
  await measure(standIn, "first sync", sync);
  checkComplete(store, history);
  await measure(standIn, "nothing changed", sync);
  await measure(standIn, "mine --category diffusion, on an empty database", mine);
  await measure(standIn, "the same again", mine);
  standIn.close();
}
console.log(
  "Targets: a first sync in 1,800 requests and 5,000 points; then 3 requests, besides those for thread state.",
);
