import { describe, expect, test } from "vitest";
import { openStore } from "../../src/store/open-store.js";
import { describeFreshness, freshness } from "../../src/store/sync-freshness.js";
import { contentsOf, pullsRead, serve, sync } from "../support/github/connect.js";
import { expectMirror } from "../support/github/expected.js";
import { LIMITS } from "../support/github/faults.mjs";
import {
  bot,
  comment,
  DAY,
  discussed,
  iso,
  pull,
  repo,
  review,
  START,
  thread,
  times,
} from "../support/github/history.mjs";
import * as stored from "../support/history.js";

const NAME = "example/widgets";

async function setUp(pulls, options = {}) {
  const github = await serve([repo(NAME, pulls)], options);
  const store = openStore(":memory:", "create");
  /** Syncs, and returns the requests that it took. */
  const run = async (request = {}) => {
    const before = github.requests.length;
    await sync(github, store, request);
    return github.requests.slice(before);
  };
  return { github, store, run };
}

describe("what is stored", () => {
  test("every list is paged to its end", async () => {
    const { github, store, run } = await setUp([
      pull(1, { threads: times(300, (i) => thread(times(i === 250 ? 150 : 1, () => comment()))) }),
      pull(2, { files: times(3000, (i) => `f${i}.py`), labels: times(120, (i) => `label ${i}`) }),
      pull(3, { reviews: times(230, () => review()), comments: times(201, () => comment()) }),
      pull(4, { threads: [thread(times(150, () => comment()))] }),
      pull(5, { files: null, comments: [comment()] }),
    ]);
    await run();
    expectMirror(store, github.repos);
    expect(github.mostAtOnce).toBe(1);
    expect(github.requests.every(({ headers }) => headers["x-github-next-global-id"] === "1")).toBe(true);
  });

  test("comments have REST's ids, logins and lines, and drafts are left out", async () => {
    const copilot = bot("copilot-pull-request-reviewer");
    const summary = review("Summary", { id: 7, author: copilot, state: "APPROVED" });
    const first = comment("First", { id: 4_294_967_299, author: copilot, review: summary });
    const reply = comment("Reply", { id: 4_294_967_300, author: null, fullDatabaseId: null });
    const { store, run } = await setUp([
      pull(1, {
        author: null,
        threads: [
          thread([first, reply, comment("Draft", { state: "PENDING" })], { outdated: true, resolved: true, line: 42 }),
          thread([comment("Draft", { state: "PENDING" })]),
        ],
        reviews: [summary, review("Draft", { state: "PENDING" })],
        comments: [comment("Conflicts", { id: 7, author: bot("mergify"), minimizedReason: "OUTDATED" })],
      }),
    ]);
    await run();
    const inThread = { kind: "inline", thread_id: "4294967299", line: 42, resolved: 1, outdated: 1 };
    expect(contentsOf(store)).toMatchObject({
      pulls: [{ author: null, state: "merged" }],
      comments: [
        { kind: "conversation", comment_id: "7", author: "mergify[bot]", is_bot: 1, minimized: "outdated" },
        {
          ...inThread,
          comment_id: "4294967299",
          author: "Copilot",
          review_id: "7",
          hunk: expect.stringContaining("+added"),
        },
        { ...inThread, comment_id: "4294967300", author: null, is_bot: 0, reply_to: "4294967299" },
        { kind: "review", comment_id: "7", author: "copilot-pull-request-reviewer[bot]", review_state: "APPROVED" },
      ],
    });
  });

  test("GitHub's account replaces an imported one, even one with a later date", async () => {
    const github = await serve([
      repo(NAME, [pull(1, { state: "OPEN", threads: [thread([comment("Short", { id: 5 })])] })]),
    ]);
    const late = { updatedAt: "2030-01-01T00:00:00Z" };
    const imported = [stored.comment("Short, and more", { commentId: "5", ...late }), stored.comment("Gone")];
    const store = stored.storeOf([stored.pull(1, imported, { labels: ["old"], body: "old", ...late })]);
    await sync(github, store);
    expectMirror(store, github.repos);
    expect(contentsOf(store).pulls[0]).toMatchObject({ merged_at: null, closed_at: null });
  });
});

describe("later runs", () => {
  test("few requests at first, and at most three when nothing has changed", async () => {
    const { run } = await setUp(times(1000, (i) => pull(i + 1, { threads: times(i % 20 ? 0 : 5, () => thread()) })));
    const first = await run();
    expect(first.length).toBeLessThanOrEqual(60);
    expect(pullsRead(first)).toHaveLength(1000);
    expect((await run()).length).toBeLessThanOrEqual(3);
  });

  test("an updated pull is read again, with its edits and deletions", async () => {
    const pulls = times(5, (i) => discussed(i + 1, { labels: ["bug"], body: "Why" }));
    pulls[1].comments = [comment("Hidden", { minimizedReason: "spam" })];
    const { github, store, run } = await setUp(pulls);
    await run();
    store.exec("INSERT INTO reading (comment, concern) SELECT id, 'tests' FROM comment WHERE pull = 2");
    Object.assign(pulls[1], { updatedAt: iso(START), title: "New", body: "", labels: [], files: [], threads: [] });
    Object.assign(pulls[1].reviews[0], { body: "" });
    Object.assign(pulls[1].comments[0], { minimizedReason: null, author: null });
    expect(pullsRead(await run())).toEqual([2]);
    expectMirror(store, github.repos);
    expect(store.prepare("SELECT kind FROM feedback").pluck().all()).toEqual(["conversation"]);
    expect(store.prepare("SELECT count(minimized) FROM comments").pluck().get()).toBe(0);
  });

  test("a count that falls gives away a deletion that did not update the pull", async () => {
    const { github, store, run } = await setUp([discussed(1), discussed(2)]);
    await run();
    github.repos[0].pulls[0].comments = [];
    expect(pullsRead(await run())).toEqual([1]);
    expectMirror(store, github.repos);
  });

  test("a thread that is resolved after the merge is noticed, for recent pulls", async () => {
    const pulls = [
      discussed(1),
      discussed(2, { updatedAt: iso(START - 3 * DAY) }),
      discussed(3, { updatedAt: iso(START - DAY) }),
    ];
    const { github, store, run } = await setUp(pulls);
    await run();
    for (const { threads } of pulls.slice(0, 2)) threads[0].resolved = true;
    github.time += 90 * DAY;
    expect(pullsRead(await run())).toEqual([2]);
    expect(store.prepare("SELECT pull FROM comments WHERE resolved").pluck().all()).toEqual([2]);
  });

  test("thread state is paged too", async () => {
    const threads = times(120, () => thread());
    const { run } = await setUp([pull(1, { threads, updatedAt: iso(START - DAY) })]);
    await run();
    expect(pullsRead(await run())).toEqual([]);
    threads[119].resolved = true;
    expect(pullsRead(await run())).toEqual([1]);
  });

  test("--full finds silent edits and removed pulls", async () => {
    const { github, store, run } = await setUp(times(3, (i) => discussed(i + 1)));
    await run();
    github.repos[0].pulls.pop();
    github.repos[0].pulls[0].threads[0].comments[0].body = "Edited";
    expect(pullsRead(await run())).toEqual([]);
    await run({ full: true });
    expectMirror(store, github.repos);
    expect(github.notes.join()).toContain(`${NAME}#3 is no longer on GitHub`);
    expect(pullsRead(await run({ full: true }))).toHaveLength(2);
  });

  test("an interrupted --full continues, across repositories", async () => {
    const github = await serve([
      repo("a/one", [discussed(1)]),
      repo(
        "a/two",
        times(100, (i) => pull(i + 101)),
      ),
    ]);
    const store = openStore(":memory:", "create");
    await sync(github, store);
    const before = github.requests.length;
    github.intercept = () => pullsRead(github.requests.slice(before)).length > 50 && LIMITS.RATE_LIMIT;
    await expect(sync(github, store, { full: true, wait: false })).rejects.toThrow("rate limit");
    github.requests.pop();
    github.intercept = () => undefined;
    await sync(github, store, { full: true });
    expect(pullsRead(github.requests.slice(before))).toHaveLength(101);
  });

  test.each([false, true])(
    "a pull that changes during the pass is not missed (offset cursors: %s)",
    async (offsetCursors) => {
      const pulls = times(250, (i) => pull(i + 1));
      const { github, store, run } = await setUp(pulls, { offsetCursors });
      const change = (one) => Object.assign(one, { title: "Changed", updatedAt: iso(github.time) });
      github.intercept = ({ index }) => {
        github.time += 600_000;
        if (index === 2) change(pulls[0]);
        if (index === 9) change(pulls[249]);
      };
      await run({ since: "2020-01-01T00:00:00Z" });
      expect(pulls.filter(({ title }) => title === "Changed")).toHaveLength(2);
      expectMirror(store, github.repos);
    },
  );

  test("changes are dated by GitHub's clock, not by ours", async () => {
    const { github, store, run } = await setUp([pull(1)]);
    await run({ clock: { ...github.clock, now: () => github.time + 30 * DAY } });
    expect(freshness(store)[0].syncedAt).toBe(iso(START));
  });
});

describe("--since", () => {
  const since = (days) => iso(START - days * DAY);

  test("a window is not a backfill, and widening it fills the gap without reading anything twice", async () => {
    const { github, store, run } = await setUp(times(300, (i) => pull(i + 1, { updatedAt: since(300 - i) })));
    await run({ since: since(7) });
    expect(freshness(store)).toMatchObject([{ pulls: 7, coverage: "since", since: since(7) }]);
    await run({ settings: { since: since(90) } });
    await run({ since: since(3) });
    expect(freshness(store)).toMatchObject([{ pulls: 90, coverage: "since", since: since(90) }]);
    await run();
    expectMirror(store, github.repos);
    expect(pullsRead(github.requests)).toHaveLength(300);
    expect(describeFreshness(freshness(store)[0], START + 4 * DAY)).toBe(
      "the whole history, synced 2026-06-01 (4 days ago)",
    );
  });

  test("a narrow window does not carry on an unfinished backfill, or pass for it", async () => {
    const { github, store, run } = await setUp(times(350, (i) => pull(i + 1, { updatedAt: since(350 - i) })));
    github.intercept = ({ index }) => index === 2 && LIMITS.RATE_LIMIT;
    await expect(run({ wait: false })).rejects.toThrow("rate limit");
    expect(freshness(store)).toMatchObject([{ coverage: "partial", pending: 100, syncedAt: null }]);
    await run({ since: since(7) });
    expect(freshness(store)).toMatchObject([{ coverage: "since", pulls: 100 }]);
    await run();
    expectMirror(store, github.repos);
  });
});

describe("repositories", () => {
  test("a misspelt one stops the run before anything is fetched", async () => {
    const { store, run } = await setUp([pull(1)]);
    await expect(run({ repos: [NAME, "example/wigdets"] })).rejects.toThrow(/example\/wigdets was not found.*spelling/);
    expect(freshness(store)).toMatchObject([{ repo: NAME, pulls: 0 }]);
  });

  test("a renamed one keeps its history, under the new name", async () => {
    const { github, store, run } = await setUp([discussed(1)]);
    await run({ repos: ["Example/WIDGETS"] });
    expect(github.notes).toEqual([]);
    Object.assign(github.repos[0], { name: "example/gadgets", formerNames: [NAME] });
    expect(pullsRead(await run({ repos: [NAME, "example/gadgets"] }))).toEqual([]);
    expect(github.notes).toEqual([expect.stringContaining(`${NAME} has been renamed to example/gadgets`)]);
    expectMirror(store, github.repos);
  });

  test("another one of the same name is not mixed in", async () => {
    const { github, run } = await setUp([pull(1)]);
    await run();
    github.repos[0].id = "R_other";
    await expect(run()).rejects.toThrow(/another repository.*--db/);
  });

  test("an empty one, on an Enterprise server with no rate limit", async () => {
    const { github, store } = await setUp([], { enterprise: true, points: null });
    expect(await sync(github, store)).toMatchObject({ pointsLeft: null, repos: [{ coverage: "full", pulls: 0 }] });
  });
});
