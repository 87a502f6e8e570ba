import { openStore } from "../../src/store/open-store.js";
import { historyWriter } from "../../src/store/save-history.js";

export const REPO = "example/widgets";
let nextId = 3_000_000_000;

/** An inline comment that opens a thread, unless `fields` says otherwise. */
export function comment(body, fields = {}) {
  const commentId = fields.commentId ?? String(nextId++);
  const inline = (fields.kind ?? "inline") === "inline";
  return {
    kind: "inline",
    commentId,
    threadId: inline ? commentId : null,
    replyTo: null,
    reviewId: null,
    reviewState: null,
    author: "reviewer",
    authorType: "User",
    association: "MEMBER",
    isBot: false,
    minimized: null,
    path: inline ? "src/widget.py" : null,
    line: inline ? 10 : null,
    updatedAt: null,
    body,
    hunk: null,
    originalCommitId: null,
    resolved: null,
    outdated: null,
    ...fields,
  };
}

/** A merged pull by "contributor", `number` days into 2025, with its comments. */
export function pull(number, comments = [], fields = {}) {
  const repo = fields.repo ?? REPO;
  const url = `https://github.com/${repo}/pull/${number}`;
  const time = fields.mergedAt ?? new Date(Date.UTC(2025, 0, number)).toISOString().replace(".000", "");
  return {
    repo,
    number,
    title: `Change ${number}`,
    author: "contributor",
    state: "merged",
    createdAt: time,
    updatedAt: time,
    closedAt: time,
    mergedAt: time,
    url,
    labels: [],
    files: ["src/widget.py"],
    body: "",
    baseSha: null,
    ...fields,
    comments: comments.map((c) => ({ repo, pull: number, createdAt: time, url: `${url}#r${c.commentId}`, ...c })),
  };
}

export function storeOf(pulls, file = ":memory:") {
  const store = openStore(file, "create");
  store.transaction(() => {
    const writer = historyWriter(store);
    for (const { comments, ...record } of pulls) {
      writer.savePull(record);
      for (const { resolved, outdated, ...fields } of comments) {
        writer.saveComment(fields);
        if (fields.threadId) writer.saveThread({ ...fields, resolved, outdated });
      }
    }
  })();
  return store;
}
