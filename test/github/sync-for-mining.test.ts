import { describe, expect, test } from "vitest";
import { resolveCategory } from "../../src/config/resolve-category.js";
import { syncSettings } from "../../src/config/sync-settings.js";
import { searchesFor } from "../../src/github/sync/search-terms.js";
import { syncForMining } from "../../src/github/sync-for-mining.js";
import { openStore } from "../../src/store/open-store.js";
import { freshness } from "../../src/store/sync-freshness.js";
import { connect, pullsRead, serve, sync } from "../support/github/connect.js";
import { expectMirror } from "../support/github/expected.js";
import { LIMITS } from "../support/github/faults.mjs";
import { comment, DAY, discussed, iso, pull, repo, START, times } from "../support/github/history.mjs";
import * as stored from "../support/history.js";

async function forMining(github, store, { category = "diffusion", ...request } = {}) {
  const repos = github.repos.map(({ name }) => name);
  const categories = [resolveCategory(category)];
  return syncForMining(
    store,
    { repos, categories, settings: syncSettings.parse({}), ...request },
    await connect(github, request),
  );
}

const numbersIn = (store) => store.prepare("SELECT pull FROM pulls ORDER BY pull").pluck().all();
const empty = () => openStore(":memory:", "create");
const daily = (number, fields = {}) => pull(number, { updatedAt: iso(START - (300 - number) * DAY), ...fields });

describe("with a login", () => {
  test("fetches the category's merged pulls by title, label and files, in each repository", async () => {
    const github = await serve([
      repo("a/one", [
        discussed(1, { title: "[Diffusion] Cache steps" }),
        discussed(2, { labels: ["diffusion"] }),
        discussed(3, { files: ["pkg/diffusion/steps.py"] }),
        discussed(4, { title: "[Diffusion] Unmerged", state: "OPEN" }),
        discussed(5, { title: "Pin the Docker image" }),
      ]),
      repo("a/two", [discussed(6, { title: "Faster text-to-image" }), discussed(7)]),
    ]);
    const store = empty();
    expect(await forMining(github, store)).toEqual({ repos: ["a/one", "a/two"], fetched: true });
    expect(numbersIn(store)).toEqual([1, 2, 3, 6]);
    expect(store.prepare("SELECT count(*) FROM comments").pluck().get()).toBe(12);
    expect(github.notes[0]).toBe(
      "a/one: fetched 3 pulls, 3 stored. That is part of its history; precedent sync fetches the rest.",
    );
  });

  test("takes the most recent, as many as asked, then only what changed, and never passes for a backfill", async () => {
    const pulls = times(250, (i) => daily(i + 1, i % 2 ? { title: "Fix a crash" } : {}));
    const [github, store] = [await serve([repo("a/one", pulls)]), empty()];
    await forMining(github, store, { category: "bugfix", pulls: 3 });
    expect(numbersIn(store)).toEqual([246, 248, 250]);
    await forMining(github, store, { category: "bugfix", pulls: 110 });
    expect(numbersIn(store)).toHaveLength(110);

    pulls.push(pull(251, { title: "Fix a leak", updatedAt: iso(START) }));
    const before = github.requests.length;
    await forMining(github, store, { category: "bugfix", pulls: 110 });
    expect(pullsRead(github.requests.slice(before))).toEqual([251]);
    expect(github.requests.slice(before).filter(({ variables }) => variables.after)).toEqual([]);
    expect(freshness(store)).toMatchObject([{ coverage: "partial" }]);

    await sync(github, store);
    expectMirror(store, github.repos);
    expect(pullsRead(github.requests)).toHaveLength(251);
  });

  test.each(["bugfix", "all"])("keeps to the period, for %s", async (category) => {
    const [github, store] = [
      await serve([
        repo(
          "a/one",
          times(9, (i) => daily(i + 1, { title: "Fix it" })),
        ),
      ]),
      empty(),
    ];
    await forMining(github, store, {
      category,
      pulls: 3,
      since: iso(START - 297 * DAY),
      until: iso(START - 295 * DAY),
    });
    expect(numbersIn(store)).toEqual([3, 4, 5]);
  });

  test("finds a category that nobody defined in the comments too", async () => {
    const github = await serve([
      repo("a/one", [pull(1, { comments: [comment("This breaks prefix caching.")] }), pull(2)]),
    ]);
    const store = empty();
    await forMining(github, store, { category: "prefix caching" });
    expect(numbersIn(store)).toEqual([1]);
  });

  test.each([false, true])(
    "finds the same pulls by title when GitHub's search is advanced: %s",
    async (advancedSearch) => {
      const titled = (number, title, fields) => pull(number, { title, ...fields });
      const pulls = [
        titled(1, "Mend the kelp"),
        titled(2, "Mend the moss"),
        titled(3, "Mend the moss", { state: "CLOSED" }),
        ...times(1001, (index) => pull(index + 4, { body: "No moss here." })),
      ];
      const [github, store] = [await serve([repo("a/one", pulls)], { advancedSearch }), empty()];
      const routing = { paths: [], tags: [], labels: [], words: ["kelp", "moss"] };
      await forMining(github, store, { categories: [{ name: "plants", title: "plants", routing }] });
      expect(numbersIn(store)).toEqual([1, 2]);
    },
  );

  test("updates a backfilled repository without searching", async () => {
    const [github, store] = [await serve([repo("a/one", [pull(1)])]), empty()];
    await sync(github, store);
    github.repos[0].pulls.push(pull(2, { updatedAt: iso(START) }));
    await forMining(github, store);
    expectMirror(store, github.repos);
    expect(github.requests.filter(({ operation }) => operation === "SearchPulls")).toEqual([]);
  });

  test("an interrupted fetch continues, and a failure mentions --offline once there is something stored", async () => {
    const [github, store] = [
      await serve([
        repo(
          "a/one",
          times(60, (i) => daily(i + 1)),
        ),
      ]),
      empty(),
    ];
    github.intercept = ({ index }) => index === 4 && LIMITS.RATE_LIMIT;
    await expect(forMining(github, store, { category: "all", wait: false })).rejects.toThrow("--offline");
    await forMining(github, store, { category: "all" });
    expectMirror(store, github.repos);
  });
});

describe("without a login", () => {
  test("says how old the stored history is, and asks GitHub nothing", async () => {
    const github = await serve([repo(stored.REPO)]);
    const store = stored.storeOf([stored.pull(1, [], { mergedAt: iso(START - 12 * DAY) })]);
    expect(await forMining(github, store, { env: {} })).toEqual({ repos: [stored.REPO], fetched: false });
    expect(github.notes.join("\n")).toMatch(/gh auth login.*\n.*2026-05-20 \(12 days ago\)/);
    await expect(forMining(github, store, { env: {}, needsLogin: true })).rejects.toThrow("gh auth login");
    expect(github.requests).toEqual([]);
  });

  test("with nothing stored, points to the login and to the sample", async () => {
    const github = await serve([repo("a/one")]);
    await expect(forMining(github, stored.storeOf([stored.pull(1)]), { env: {} })).rejects.toThrow(
      /gh auth login.*--sample/,
    );
  });
});

test("a category's words stay words in a search, within GitHub's limits", () => {
  const words = ["OR", 'x" repo:other/one', "-not", "w".repeat(300), ...times(9, (i) => `word${i}`)];
  const category = { name: "own", title: "own", routing: { paths: [], tags: [], labels: ["type: bug", "bug"], words } };
  const scope = "repo:a/one is:pr is:merged sort:updated-desc";
  expect(searchesFor("a/one", category, {})).toEqual([
    `${scope} label:"type: bug",bug`,
    ...['"or"', '"x repo:other/one"', '"-not"', ...words.slice(4)].map((term) => `${scope} in:title ${term}`),
  ]);
});
