/**
 * From a thread's path and hunk alone, is its own group among the first three that retrieval reaches?
 * The thread's pull is left out, and only threads whose group occurs in another pull count.
 * `--development` scores only the half of the repositories on which settings are chosen.
 */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { findDumps } from "../dist/import/find-dumps.js";
import { importDumps } from "../dist/import/import-dumps.js";
import { similarFeedback } from "../dist/review/precedents/similar-feedback.js";
import { openStore } from "../dist/store/open-store.js";
import { termIndex } from "../dist/text/tf-idf.js";

const corpus = join(process.env.PRECEDENT_SHARED ?? fileURLToPath(new URL("../../shared", import.meta.url)), "corpus");
const TOP = 3;

async function loadRepo(file) {
  const store = openStore(":memory:", "create");
  await importDumps(store, findDumps([join(corpus, "with-hunks", ...file.replace(".jsonl", "").split("__"))]));
  const select = store.prepare("SELECT repo, pull, comment_id AS id, path, hunk FROM comments WHERE comment_id = ?");
  const threads = readFileSync(join(corpus, "groups", file), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .map(({ id, group }) => ({ ...select.get(String(id)), group }));
  return { store, threads };
}

function wordCounts({ path, hunk }) {
  const spaced = `${path} ${hunk}`.replace(/([a-z\d])([A-Z])/g, "$1 $2").toLowerCase();
  const counts = new Map();
  for (const word of spaced.match(/[a-z][a-z\d]+/g) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
  return new Map([...counts].map(([word, count]) => [word, 1 + Math.log(count)]));
}

/** Each method ranks the other pulls' threads for one thread. */
function methods({ store, threads }) {
  const index = termIndex(threads.length);
  for (const [at, thread] of threads.entries()) {
    for (const [word, weight] of wordCounts(thread)) index.add(at, [word], weight);
  }
  const byId = new Map(threads.map((thread) => [thread.id, thread]));
  const others = (query) => threads.filter(({ pull }) => pull !== query.pull);
  const rankBy = (query, score) =>
    others(query)
      .map((thread) => [thread, score(thread)])
      .sort((a, b) => b[1] - a[1])
      .map(([thread]) => thread);
  return {
    "most frequent": (query) => rankBy(query, ({ group }) => others(query).filter((t) => t.group === group).length),
    "TF-IDF neighbours": (query) => {
      const cosines = index.cosines(wordCounts(query).keys());
      return rankBy(query, (thread) => cosines[threads.indexOf(thread)]);
    },
    precedent: ({ repo, pull, path, hunk }) => {
      const search = { excludePull: { repo, number: pull }, limit: 50 };
      return similarFeedback(store, [{ path, code: hunk ?? "" }], search)[0].map(({ commentId }) =>
        byId.get(commentId),
      );
    },
  };
}

function scoreRepo(repo) {
  const queries = repo.threads.filter((a) => repo.threads.some((b) => b.group === a.group && b.pull !== a.pull));
  return Object.entries(methods(repo)).flatMap(([method, rank]) =>
    queries.map((query) => {
      const groups = rank(query).map(({ group }) => group);
      return {
        method,
        inGroups: [...new Set(groups)].slice(0, TOP).includes(query.group),
        inThreads: groups.slice(0, TOP).includes(query.group),
      };
    }),
  );
}

function report(name, results) {
  const table = {};
  for (const method of new Set(results.map((result) => result.method))) {
    const own = results.filter((result) => result.method === method);
    const share = (key) => `${((100 * own.filter((result) => result[key]).length) / own.length).toFixed(1)}%`;
    table[method] = { queries: own.length, "top 3 groups": share("inGroups"), "top 3 threads": share("inThreads") };
  }
  console.log(name);
  console.table(table);
}

if (existsSync(join(corpus, "groups"))) {
  const halves = [[], []];
  const developmentOnly = process.argv.includes("--development");
  for (const [at, file] of readdirSync(join(corpus, "groups")).sort().entries()) {
    if (at % 2 === 0 || !developmentOnly) halves[at % 2].push(...scoreRepo(await loadRepo(file)));
  }
  report("Development half (every other repository, by name)", halves[0]);
  if (!developmentOnly) {
    report("Held-out half", halves[1]);
    report("All", halves.flat());
  }
} else {
  console.log(`Skipped the retrieval benchmark: there is no corpus in ${corpus}.`);
}
