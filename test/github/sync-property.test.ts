import fc from "fast-check";
import { expect, test } from "vitest";
import { IncompleteError } from "../../src/errors.js";
import { openStore } from "../../src/store/open-store.js";
import { freshness } from "../../src/store/sync-freshness.js";
import { sync } from "../support/github/connect.js";
import { expectMirror } from "../support/github/expected.js";
import { LIMITS, silentTruncation, TIMEOUTS } from "../support/github/faults.mjs";
import { comment, DAY, iso, pull, repo, review, START, thread, times } from "../support/github/history.mjs";
import { startGitHub } from "../support/github/stand-in.mjs";

const count = fc.oneof({ weight: 12, arbitrary: fc.nat(2) }, fc.nat(14));
const shape = fc.record({
  threads: fc.array(count, { maxLength: 3 }),
  reviews: count,
  comments: count,
  state: fc.constantFrom("OPEN", "CLOSED", "MERGED"),
  daysAgo: fc.integer({ min: 1, max: 20 }),
  anonymous: fc.boolean(),
});

function build({ threads, reviews, comments, state, daysAgo, anonymous }, index) {
  const say = () => comment(`On ${index}`, anonymous ? { author: null } : {});
  return pull(index + 1, {
    state,
    updatedAt: iso(START - daysAgo * DAY),
    threads: threads.map((replies) => thread(times(replies + 1, say))),
    reviews: times(reviews, () => review()),
    comments: times(comments, say),
  });
}

/** Each updates its pull, except for the resolving of a thread, as on GitHub. */
const CHANGES = {
  edit: (one) => Object.assign(one.comments[0] ?? one, { body: "Edited" }),
  reply: (one) => one.threads[0]?.comments.push(comment("Done")),
  "delete a thread": (one) => one.threads.pop(),
  "open a pull": (one, pulls) => pulls.push(pull(pulls.length + 1, { createdAt: one.updatedAt })),
  resolve: (one) => Object.assign(one.threads[0] ?? {}, { resolved: true }),
};

const change = fc.record({ change: fc.constantFrom(...Object.keys(CHANGES)), which: fc.nat() });
const event = fc.oneof(
  { weight: 5, arbitrary: fc.constant({}) },
  { weight: 2, arbitrary: fc.record({ fault: fc.constantFrom(...Object.values(TIMEOUTS), silentTruncation) }) },
  fc.record({ fault: fc.constantFrom(...Object.values(LIMITS)) }),
  { weight: 2, arbitrary: change },
);

const scenario = fc.record({
  shapes: fc.array(shape, { minLength: 1, maxLength: 30, size: "max" }),
  // What happens at each request, in order.
  events: fc.array(event, { minLength: 10, maxLength: 40, size: "max" }),
  // A run that does not wait is cut off by its first rate limit, at whatever point that comes.
  runs: fc.array(
    fc.record({
      wait: fc.boolean(),
      full: fc.boolean(),
      since: fc.constantFrom(undefined, iso(START - 5 * DAY), iso(START - 12 * DAY)),
    }),
    { minLength: 1, maxLength: 4 },
  ),
  // What happens before the last sync.
  lateChanges: fc.array(change, { minLength: 3, maxLength: 8 }),
  // A server that manages only small pages makes small histories page.
  largestPage: fc.constantFrom(100, 12, 6),
  offsetCursors: fc.boolean(),
});

async function check({ shapes, events, runs, lateChanges, largestPage, offsetCursors }, seen) {
  const pulls = shapes.map(build);
  const github = await startGitHub([repo("example/widgets", pulls)], { offsetCursors });
  const store = openStore(":memory:", "create");
  const apply = ({ change, which }) => {
    const one = pulls[which % pulls.length];
    github.time += 1000;
    if (change !== "resolve") one.updatedAt = iso(github.time);
    CHANGES[change](one, pulls);
  };
  let calm = false;
  github.intercept = ({ index, variables }) => {
    if (calm) return undefined;
    github.time += 240_000;
    const { fault, change, which } = events[index] ?? {};
    if (change) apply({ change, which });
    return fault ?? (variables.page > largestPage && TIMEOUTS["502 as HTML"]);
  };
  try {
    for (const request of runs) {
      await sync(github, store, request).catch((error) => {
        if (!(error instanceof IncompleteError)) throw error;
        seen.interruptions++;
      });
    }
    lateChanges.forEach(apply);
    calm = true;
    await sync(github, store);
    expectMirror(store, github.repos);
    expect(freshness(store)).toMatchObject([{ coverage: "full" }]);
  } finally {
    github.close();
    store.close();
  }
}

test("whatever the history, faults, changes and interruptions, one calm sync leaves GitHub's history", async () => {
  const seen = { interruptions: 0 };
  const numRuns = Number(process.env.PROPERTY_RUNS ?? 20);
  await fc.assert(
    fc.asyncProperty(scenario, (one) => check(one, seen)),
    { seed: 20_260_601, numRuns, endOnFailure: true },
  );
  expect(seen.interruptions).toBeGreaterThan(3);
});
