import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repo } from "./history.mjs";

/** A folder of REST records, one a line, as a repository for the stand-in. It shares no code with the importer. */
export function repoFromDump(name, folder) {
  const read = (file) =>
    readFileSync(join(folder, `${file}.jsonl`), "utf8")
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  const pulls = new Map(read("pulls").map((record) => [record.number, toPull(record)]));
  const pullOf = ({ html_url }) => pulls.get(Number(/\/pull\/(\d+)/.exec(html_url)[1]));
  for (const record of read("reviews")) pullOf(record).reviews.push({ ...toComment(record), state: record.state });
  for (const record of read("issue-comments")) pullOf(record).comments.push(toComment(record));

  const threads = new Map();
  const inline = read("review-comments");
  for (const record of [
    ...inline.filter((one) => !one.in_reply_to_id),
    ...inline.filter((one) => one.in_reply_to_id),
  ]) {
    const thread = threads.get(record.in_reply_to_id) ?? {
      id: record.id,
      path: record.path,
      resolved: false,
      outdated: false,
      comments: [],
    };
    if (thread.comments.length === 0) pullOf(record).threads.push(thread);
    thread.comments.push({ ...toComment(record), line: record.line, diffHunk: record.diff_hunk ?? "" });
    threads.set(record.id, thread);
  }
  return repo(name, [...pulls.values()]);
}

function toActor(user) {
  if (!user || user.login === "ghost") return null;
  const isApp = user.type === "Bot" || user.login.endsWith("[bot]");
  return isApp
    ? { __typename: "Bot", login: user.login.replace("[bot]", "") }
    : { __typename: "User", login: user.login };
}

function toComment(record) {
  return {
    id: record.id,
    body: record.body ?? "",
    author: toActor(record.user),
    createdAt: record.submitted_at ?? record.created_at,
  };
}

function toPull(record) {
  return {
    number: record.number,
    title: record.title,
    body: record.body ?? "",
    state: record.merged_at ? "MERGED" : record.state.toUpperCase(),
    author: toActor(record.user),
    createdAt: record.created_at,
    updatedAt: record.updated_at,
    closedAt: record.closed_at,
    mergedAt: record.merged_at,
    labels: record.labels.map(({ name }) => name),
    files: record.files?.map(({ filename }) => filename) ?? null,
    threads: [],
    reviews: [],
    comments: [],
  };
}
