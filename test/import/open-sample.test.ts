import { expect, test } from "vitest";
import { openSample } from "../../src/import/open-sample.js";
import { SAMPLE_REPOS } from "../../src/import/sample-files.js";
import { contents } from "../support/rest.js";

const store = await openSample();
const { pulls, comments } = contents(store);

test("the sample is in memory, and names nothing real", () => {
  expect(store.memory).toBe(true);
  expect([...new Set(pulls.map(({ repo }) => repo))]).toEqual(SAMPLE_REPOS);
  for (const { url, author } of [...pulls, ...comments]) {
    expect(new URL(url).hostname).toBe("github.invalid");
    expect(author).toMatch(/^pretend_/);
  }
});

test("every thread has a file of its pull, and code", () => {
  const inline = comments.filter(({ kind }) => kind === "inline");
  expect(inline.filter(({ path, hunk }) => !path || !hunk.includes("\n+"))).toEqual([]);
});

test("a transcript becomes a thread with its hunk, state and reply", () => {
  const thread = comments.filter(({ thread_id }) => thread_id === "10400");
  expect(thread).toMatchObject([
    { author: "pretend_heron", path: "diffusion/schedulers/euler.py", line: 48, resolved: 1, reply_to: null },
    { author: "pretend_badger", body: "Fixed.", reply_to: "10400" },
  ]);
  expect(thread[0].hunk).toMatch(/^@@ -47,2 \+47,2 @@\n {5}def step/);
});
