import { expect, test } from "vitest";
import { findRecords } from "../../src/import/find-records.js";
import { openStore } from "../../src/store/open-store.js";
import { historyWriter } from "../../src/store/save-history.js";
import { contents, restInline, restPull, restReview } from "../support/rest.js";

function storeAfter(...records) {
  const store = openStore(":memory:", "create");
  const writer = historyWriter(store);
  for (const { pull, comment } of records.flatMap(findRecords))
    pull ? writer.savePull(pull) : writer.saveComment(comment);
  return store;
}
const saved = (...records) => contents(storeAfter(...records));
const only = (record, ...keys) => Object.fromEntries(keys.map((key) => [key, record[key]]));
const LATER = "2025-09-09T00:00:00Z";

const pull = restPull(1);
const reply = restInline(2, {
  in_reply_to_id: 1,
  user: { login: "helper", type: "Bot" },
  body: "Use `a_b` here, please.",
});

test.each([
  ["a bare pull", pull, only(pull, "number", "html_url")],
  ["a pull from the issues API", pull, { ...pull, merged_at: undefined, files: undefined }],
  ["a pull with empty fields", pull, { ...pull, title: "", body: "", labels: [], files: [], user: null }],
  ["a bare comment", reply, only(reply, "id", "html_url", "created_at")],
  ["a comment of a deleted account", reply, { ...reply, user: { login: "ghost", type: "User" } }],
  ["a cut comment", reply, { ...reply, body: "Use `a_b`", diff_hunk: "+import sys" }],
  ["a flattened comment", reply, { ...reply, body: "Use ab here", diff_hunk: undefined, in_reply_to_id: undefined }],
  ["a link to the pull alone", reply, { ...reply, html_url: pull.html_url }],
  ["a review without its text", restReview(1), restReview(1, { body: null })],
])("%s never blanks a richer record, in either order", (_name, rich, poor) => {
  expect(saved(rich, poor)).toEqual(saved(rich));
  expect(saved(poor, rich)).toEqual(saved(rich));
});

test("the later record wins in either order, and keeps what it lacks", () => {
  const later = restPull(1, { updated_at: LATER, title: "New", body: "Why", labels: [], files: [] });
  const edited = restInline(2, { updated_at: LATER, body: "Use", diff_hunk: null });
  for (const found of [saved(pull, reply, later, edited), saved(later, edited, pull, reply)]) {
    expect(found.pulls).toMatchObject([{ title: "New", body: "Why", labels: "[]", files: '["src/widget.py"]' }]);
    expect(found.comments).toMatchObject([{ body: "Use", hunk: reply.diff_hunk, thread_id: "1" }]);
  }
});

test("a reopened pull is no longer closed", () => {
  const reopened = restPull(1, { state: "open", merged_at: null, closed_at: null, updated_at: LATER });
  expect(saved(restPull(1, { merged_at: null }), reopened).pulls).toMatchObject([{ state: "open", closed_at: null }]);
});

test("search finds an edited comment by its new words alone", () => {
  const store = storeAfter(
    restInline(1, { body: "old widgets" }),
    restInline(1, { body: "new gadgets", updated_at: LATER }),
  );
  const count = store.prepare("SELECT count(*) FROM comment_text WHERE comment_text MATCH ?").pluck();
  expect([count.get("widget"), count.get("gadget")]).toEqual([0, 1]);
});
