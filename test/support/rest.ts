/** Records as GitHub's REST API returns them, less the fields that nothing reads. */

const PAGE = "https://github.com/example/widgets/pull";
const API = "https://api.github.com/repos/example/widgets";
const TIME = "2025-03-01T10:00:00Z";
const reviewer = { login: "reviewer", type: "User" };

export const restPull = (number, fields = {}) => ({
  url: `${API}/pulls/${number}`,
  id: 900 + number,
  html_url: `${PAGE}/${number}`,
  issue_url: `${API}/issues/${number}`,
  number,
  state: "closed",
  title: `Change ${number}`,
  user: { login: "contributor", type: "User" },
  body: "Why and how.",
  created_at: TIME,
  updated_at: "2025-03-04T10:00:00Z",
  closed_at: "2025-03-03T10:00:00Z",
  merged_at: "2025-03-03T10:00:00Z",
  labels: [{ name: "bug" }],
  files: [{ filename: "src/widget.py" }],
  ...fields,
});

export const restInline = (id, fields = {}, pull = 1) => ({
  id,
  pull_request_review_id: 77,
  diff_hunk: "@@ -1 +1,2 @@\n import os\n+import sys",
  path: "src/widget.py",
  user: reviewer,
  body: `Inline remark ${id}`,
  created_at: TIME,
  updated_at: TIME,
  html_url: `${PAGE}/${pull}#discussion_r${id}`,
  pull_request_url: `${API}/pulls/${pull}`,
  author_association: "MEMBER",
  line: 2,
  original_line: 2,
  ...fields,
});

export const restReview = (id, fields = {}, pull = 1) => ({
  id,
  user: reviewer,
  body: `Review ${id}`,
  state: "APPROVED",
  html_url: `${PAGE}/${pull}#pullrequestreview-${id}`,
  pull_request_url: `${API}/pulls/${pull}`,
  submitted_at: TIME,
  ...fields,
});

export const restConversation = (id, fields = {}, pull = 1) => ({
  url: `${API}/issues/comments/${id}`,
  html_url: `${PAGE}/${pull}#issuecomment-${id}`,
  issue_url: `${API}/issues/${pull}`,
  id,
  user: reviewer,
  created_at: TIME,
  updated_at: TIME,
  body: `Conversation ${id}`,
  ...fields,
});

export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

/** All that the views show, in a fixed order. It throws if the full-text index disagrees with the comments. */
export function contents(store) {
  store.exec("INSERT INTO comment_text (comment_text, rank) VALUES ('integrity-check', 1)");
  return {
    pulls: store.prepare("SELECT * FROM pulls ORDER BY repo, pull").all(),
    comments: store.prepare("SELECT * FROM comments ORDER BY repo, kind, length(comment_id), comment_id").all(),
  };
}
