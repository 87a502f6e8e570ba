import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findRecords } from "../../src/import/find-records.js";
import { openStore } from "../../src/store/open-store.js";
import { listPulls, withComments } from "../../src/store/read-history.js";
import { historyWriter } from "../../src/store/save-history.js";
import { serve, sync } from "../support/github/connect.js";
import { comment, pull, repo, thread } from "../support/github/history.mjs";
import { restInline, restPull } from "../support/rest.js";
import { folder, ROOT } from "../support/run.js";

const [BASE, SEEN] = ["b", "c"].map((digit) => digit.repeat(40));
const WITH_COMMITS = [{ baseSha: BASE, comments: [{ originalCommitId: SEEN }] }];
const historyOf = (store) => [...withComments(store, listPulls(store, "example/widgets"))];

test("a database of version 1 gains the new columns, empty, and keeps every row", () => {
  const file = join(folder(), "reviews.db");
  copyFileSync(join(ROOT, "test/fixtures/v1/reviews.db"), file);
  const store = openStore(file, "read");
  const row = (query) => store.prepare(query).raw().get();
  expect(store.pragma("user_version", { simple: true })).toBe(2);
  expect(row("SELECT count(*), count(base_sha) FROM pulls")).toEqual([49, 0]);
  expect(row("SELECT count(*), count(original_commit_id), count(can_write) FROM comments")).toEqual([279, 0, 0]);
});

test("importing again fills the commits of old rows, and a dump without them does not blank them", () => {
  const store = openStore(":memory:", "create");
  const writer = historyWriter(store);
  const save = (...records) =>
    records.flatMap(findRecords).map((one) => (one.pull ? writer.savePull(one.pull) : writer.saveComment(one.comment)));
  save(restPull(1), restInline(2));
  const saved = save(restPull(1, { base: { sha: BASE } }), restInline(2, { original_commit_id: SEEN }));
  expect(saved).toEqual(["updated", "updated"]);
  save(restPull(1), restInline(2));
  expect(historyOf(store)).toMatchObject(WITH_COMMITS);
});

test("sync stores the commits, and --full fills them on old rows", async () => {
  const reviewed = pull(1, { base: BASE, threads: [thread([comment("Why?", { commit: SEEN })])] });
  const github = await serve([repo("example/widgets", [reviewed])]);
  const store = openStore(":memory:", "create");
  await sync(github, store);
  expect(historyOf(store)).toMatchObject(WITH_COMMITS);
  store.exec("UPDATE pull SET base_sha = NULL; UPDATE comment SET original_commit_id = NULL");
  await sync(github, store, { full: true });
  expect(historyOf(store)).toMatchObject(WITH_COMMITS);
});
