import { describe, expect, test, vi } from "vitest";
import { askGraphql } from "../../src/github/client/ask-graphql.js";
import { openStore } from "../../src/store/open-store.js";
import { freshness } from "../../src/store/sync-freshness.js";
import * as progress from "../../src/terminal/progress.js";
import { connect, contentsOf, pullsRead, serve, sync } from "../support/github/connect.js";
import { expectMirror } from "../support/github/expected.js";
import { LIMITS, silentTruncation, TIMEOUTS } from "../support/github/faults.mjs";
import { discussed, iso, pull, repo, START, thread, times } from "../support/github/history.mjs";

const HOUR = 3_600_000;
const timeout = TIMEOUTS["502 as HTML"];
const reads = (github) => github.requests.filter(({ operation }) => operation === "ReadPulls");
const touches = ({ operation, variables }, number) =>
  operation === "ReadPulls" && variables.ids.some((id) => id.endsWith(` ${number}`));

async function setUp(count, options = {}, make = discussed) {
  const pulls = times(count, (i) => make(i + 1));
  return {
    pulls,
    github: await serve([repo("example/widgets", pulls)], options),
    store: openStore(":memory:", "create"),
  };
}

describe("the stand-in", () => {
  const nested = (
    pulls,
    threads,
    comments,
  ) => `query Nested { rateLimit { cost } repository(owner: "example", name: "widgets") {
    pullRequests(first: ${pulls}, orderBy: { field: CREATED_AT, direction: DESC }) { nodes {
      reviewThreads(first: ${threads}) { nodes { comments(first: ${comments}) { nodes { body } } } } } } } }`;

  test("prices and refuses queries as GitHub documents", async () => {
    const client = await connect((await setUp(1)).github);
    expect((await askGraphql(client, nested(20, 50, 50), {})).data.rateLimit.cost).toBe(10);
    expect((await askGraphql(client, nested(5, 50, 50), {})).data.rateLimit.cost).toBe(3);
    await expect(askGraphql(client, nested(50, 100, 100), {})).rejects.toThrow("Too many possible nodes");
    await expect(askGraphql(client, nested(101, 1, 1), {})).rejects.toThrow("limit of 100");
  });

  test("an unknown field is bad input, and is not asked for again", async () => {
    const { github } = await setUp(1);
    await expect(askGraphql(await connect(github), "query Odd { nonsense }", {})).rejects.toMatchObject({
      exitCode: 2,
    });
    expect(github.requests).toHaveLength(1);
  });
});

describe("rate limits", () => {
  test.each([
    ["RATE_LIMITED with points left", HOUR + 1000, "hourly"],
    ["RATE_LIMIT", HOUR + 1000, "hourly"],
    ["403 with no points left", HOUR + 1000, "hourly"],
    ["secondary 403 with retry-after", 17_000, "secondary"],
    ["secondary 403", 60_000, "secondary"],
    ["secondary 200", 60_000, "secondary"],
    ["abuse detection", 60_000, "secondary"],
    ["429", 60_000, "secondary"],
  ])("%s: waits, and says why and until when", async (name, waitMs, why) => {
    const { github, store } = await setUp(3);
    github.intercept = ({ index }) => index === 2 && LIMITS[name];
    await sync(github, store);
    expect(github.sleeps).toEqual([waitMs]);
    expect(github.notes).toEqual([expect.stringMatching(new RegExp(`${why}.*until ${iso(START + waitMs)}`))]);
    expectMirror(store, github.repos);
  });

  test("a comment about rate limits is no rate limit", async () => {
    const { github, store, pulls } = await setUp(2);
    pulls[0].body = '{"errors":[{"type":"RATE_LIMITED"}]} You have exceeded a secondary rate limit. 123n';
    await sync(github, store);
    expect(github.sleeps).toEqual([]);
    expectMirror(store, github.repos);
  });

  test("a secondary limit that lasts is waited out for longer each time, and then left alone", async () => {
    const { github, store } = await setUp(1);
    github.intercept = () => LIMITS["secondary 403"];
    await expect(sync(github, store)).rejects.toMatchObject({ exitCode: 3 });
    expect(github.sleeps).toEqual([1, 2, 4, 8, 16].map((minutes) => minutes * 60_000));
  });

  test("refusals that outlast their reset are not answered by hammering", async () => {
    const { github, store } = await setUp(1);
    const late = () => ({ ...LIMITS.RATE_LIMIT(), headers: { "x-ratelimit-reset": START / 1000 } });
    github.intercept = ({ index }) => index < 4 && late;
    await sync(github, store);
    expect(github.sleeps).toEqual([1000, 4000, 16_000, 64_000]);
  });

  test("the last allowed reply is kept, and the next request waits for the reset", async () => {
    const { github, store } = await setUp(3, { points: 5 });
    await sync(github, store);
    expect(github.sleeps).toEqual([HOUR + 1000]);
    expect(github.requests.filter(({ refused }) => refused)).toEqual([]);
    expect(pullsRead(github.requests)).toHaveLength(3);
  });

  test("a small allowance is enough, over several hours", async () => {
    const { github, store } = await setUp(450, { points: 20 }, pull);
    await sync(github, store);
    expect(github.sleeps.length).toBeGreaterThan(1);
    expectMirror(store, github.repos);
  });

  test("without waiting, it keeps what it has, names the time to come back, and continues from there", async () => {
    const { github, store } = await setUp(650, { points: 20 }, pull);
    await expect(sync(github, store, { wait: false })).rejects.toMatchObject({
      exitCode: 3,
      message: expect.stringContaining(`again after ${iso(START + HOUR + 1000)}`),
    });
    expect(freshness(store)).toMatchObject([{ coverage: "partial", pulls: 120 }]);
    Object.assign(github.allowance, { remaining: 5000 });
    await sync(github, store);
    expectMirror(store, github.repos);
    const answered = github.requests.filter(({ refused }) => !refused);
    expect(pullsRead(answered)).toHaveLength(650);
    expect(answered.filter(({ variables }) => variables.order === "CREATED_AT")).toHaveLength(7);
  });
});

describe("timeouts", () => {
  test.each(Object.keys(TIMEOUTS))("%s: halves the request, at the same cursor", async (name) => {
    const { github, store } = await setUp(8);
    github.intercept = ({ index }) => [0, 2, 4].includes(index) && TIMEOUTS[name];
    await sync(github, store);
    expect(github.requests.slice(2, 4).map(({ variables }) => [variables.page, variables.after])).toEqual([
      [100, null],
      [50, null],
    ]);
    expect(reads(github).map(({ variables }) => variables.ids.length)).toEqual([8, 4, 4]);
    expect(github.notes).toEqual([]);
    expectMirror(store, github.repos);
  });

  test("the batch grows back", async () => {
    const { github, store } = await setUp(200, {}, pull);
    github.intercept = ({ operation }) => operation === "ReadPulls" && reads(github).length <= 2 && timeout;
    await sync(github, store);
    expect(reads(github).map(({ variables }) => variables.ids.length)).toEqual([
      40, 20, 10, 10, 10, 20, 20, 20, 40, 40, 30,
    ]);
  });

  test("a size that always fails is tried ever more rarely", async () => {
    const { github, store } = await setUp(400, {}, pull);
    github.intercept = ({ variables }) => variables.ids?.length > 10 && timeout;
    await sync(github, store);
    expect(reads(github).filter(({ variables }) => variables.ids.length > 10).length).toBeLessThanOrEqual(5);
  });

  test("threads that time out at 20 a page come in smaller pages", async () => {
    const { github, store } = await setUp(1, {}, (number) => pull(number, { threads: times(70, () => thread()) }));
    github.intercept = ({ body, variables }) =>
      body.query.includes("diffHunk") && (variables.threads ?? variables.page) >= 20 && timeout;
    await sync(github, store);
    expectMirror(store, github.repos);
  });

  test("an outage stops the run soon, without the page that GitHub sent", async () => {
    const { github, store } = await setUp(100, {}, pull);
    github.intercept = ({ index }) => index > 2 && timeout;
    await expect(sync(github, store)).rejects.toMatchObject({
      exitCode: 3,
      message: expect.not.stringContaining("Unicorn"),
    });
    expect(github.requests.length).toBeLessThan(40);
    github.intercept = () => undefined;
    await sync(github, store);
    expectMirror(store, github.repos);
  });
});

describe("partial replies", () => {
  const timeOutIfCounted = (truth) => {
    const reply = truth();
    const { nodes = [] } = reply.body.data.repository?.pullRequests ?? reply.body.data;
    return nodes.some((node) => node.number === 7 && node.reviewThreads) ? timeout() : reply;
  };

  test.each([
    ["times out", (github) => (github.intercept = (request) => touches(request, 7) && timeout), 11],
    ["times out in the listing too", (github) => (github.intercept = () => timeOutIfCounted), 11],
    ["has a field that fails", (_github, one) => (one.broken = "title"), 11],
    ["has a count that fails in the listing too", (_github, one) => (one.broken = "reviewThreads"), 11],
    ["has reviews that fail", (_github, one) => (one.broken = "reviews"), 12],
  ])("a pull that always %s is recorded, reported and tried again next time", async (_name, spoil, stored) => {
    const { github, store, pulls } = await setUp(12);
    spoil(github, pulls[6]);
    const failed = [{ pull: 7, error: expect.stringMatching(/502|unavailable/) }];
    expect((await sync(github, store)).repos).toMatchObject([{ pulls: stored, coverage: "partial", failed }]);
    expect(github.notes).toEqual([expect.stringContaining("example/widgets#7")]);
    expect((await sync(github, store)).repos).toMatchObject([{ failed }]);

    github.intercept = () => undefined;
    delete pulls[6].broken;
    expect((await sync(github, store)).repos).toMatchObject([{ fetched: 1, coverage: "full", failed: [] }]);
    expectMirror(store, github.repos);
  });

  test("a failed read deletes nothing, and a failed list of files is no failure", async () => {
    const { github, store, pulls } = await setUp(2);
    await sync(github, store);
    const before = contentsOf(store);
    [pulls[0].broken, pulls[1].broken] = ["reviews", "files"];
    expect((await sync(github, store, { full: true })).repos[0].failed).toMatchObject([{ pull: 1 }]);
    expect(contentsOf(store)).toEqual(before);
  });

  test("a pull that vanishes after the listing leaves its siblings intact", async () => {
    const { github, store, pulls } = await setUp(5);
    github.intercept = ({ index }) => void (index === 2 && pulls.splice(2, 1));
    expect((await sync(github, store)).repos).toMatchObject([{ removed: [3], failed: [] }]);
    expect(pullsRead(github.requests)).toHaveLength(6);
    expectMirror(store, github.repos);
  });

  test("a pull that is missing from one reply only is neither failed nor deleted", async () => {
    const { github, store } = await setUp(1);
    const missing = () => ({ body: { data: { nodes: [null] }, errors: [{ type: "NOT_FOUND", path: ["nodes", 0] }] } });
    github.intercept = ({ index }) => index === 2 && missing;
    await sync(github, store);
    expectMirror(store, github.repos);
  });

  test("a batch that is cut short in silence is noticed by its counts", async () => {
    const { github, store } = await setUp(5);
    github.intercept = () => silentTruncation;
    await sync(github, store);
    expectMirror(store, github.repos);
  });

  test("a saved cursor that GitHub no longer takes restarts the listing", async () => {
    const { github, store } = await setUp(150, {}, pull);
    github.intercept = ({ index }) => index === 2 && LIMITS.RATE_LIMIT;
    await expect(sync(github, store, { wait: false })).rejects.toThrow("rate limit");
    store.exec("UPDATE sync_repo SET backfill = json_set(backfill, '$.cursor', 'expired')");
    await sync(github, store);
    expectMirror(store, github.repos);
  });
});

test("a token that may not read the repository gets GitHub's reason", async () => {
  const { github, store } = await setUp(1);
  const errors = [{ type: "FORBIDDEN", path: ["repository"], message: "Resource protected by SAML enforcement." }];
  github.intercept = () => () => ({ body: { data: { repository: null }, errors } });
  await expect(sync(github, store)).rejects.toMatchObject({ exitCode: 2, message: expect.stringContaining("SAML") });
});

test("progress gives the pulls done, the points left and the time to go", async () => {
  const { github, store } = await setUp(100, {}, pull);
  const lines = [];
  vi.spyOn(progress, "startProgress").mockReturnValueOnce({ update: (line) => lines.push(line), stop() {} });
  github.intercept = () => {
    github.time += 4000;
  };
  await sync(github, store);
  expect(lines).toContain("example/widgets: 40 of 100 pulls, 4,994 points left, 6 s to go");
});
