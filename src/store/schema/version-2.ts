/** Version 2: the commits that were reviewed, who has write access, and what became of the findings that were posted. */
export const VERSION_2 = `
ALTER TABLE pull ADD COLUMN base_sha TEXT;
ALTER TABLE comment ADD COLUMN original_commit_id TEXT;

-- What GitHub last said of a person's access. A comment's association depends on who asks, and this does not.
CREATE TABLE access (
  repo_id    INTEGER NOT NULL REFERENCES repo,
  login      TEXT NOT NULL COLLATE NOCASE,
  can_write  INTEGER NOT NULL,
  checked_at TEXT NOT NULL,
  PRIMARY KEY (repo_id, login)
) WITHOUT ROWID;

-- A thread whose first comment has the marker of a finding, whoever wrote it. Its replies are in comment.
CREATE TABLE marked_thread (
  repo_id     INTEGER NOT NULL REFERENCES repo,
  thread_id   TEXT NOT NULL,
  pull        INTEGER NOT NULL,
  node_id     TEXT NOT NULL,
  due         INTEGER NOT NULL DEFAULT 1, -- its pull has been read since the columns below were
  resolved_by TEXT,
  thumbs_up   TEXT NOT NULL DEFAULT '[]', -- JSON array of logins
  thumbs_down TEXT NOT NULL DEFAULT '[]',
  committed   INTEGER, -- whether the merged pull holds the code that it suggested
  PRIMARY KEY (repo_id, thread_id)
) WITHOUT ROWID;
CREATE INDEX marked_thread_by_pull ON marked_thread (repo_id, pull);

DROP VIEW pulls;
CREATE VIEW pulls AS
SELECT repo.name AS repo, number AS pull, title, author, state, created_at, merged_at, url,
       updated_at, closed_at, labels, files, body, base_sha
FROM pull JOIN repo ON repo.id = repo_id;

DROP VIEW comments;
CREATE VIEW comments AS
SELECT repo.name AS repo, c.pull, comment_id, kind, c.thread_id, author, is_bot, path, line, body, created_at, url,
       reply_to, review_id, review_state, author_type, association, resolved, outdated, minimized, updated_at, hunk,
       original_commit_id, can_write
FROM comment c JOIN repo ON repo.id = c.repo_id
LEFT JOIN thread ON thread.repo_id = c.repo_id AND thread.thread_id = c.thread_id
LEFT JOIN access ON access.repo_id = c.repo_id AND access.login = c.author;
`;
