/** Version 1: pulls, threads and comments. A column is null where no source has told us its value. */
export const HISTORY = `
CREATE TABLE repo (
  id   INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE COLLATE NOCASE
);

-- A pull that is known only from its comments has a row with no title and no state.
CREATE TABLE pull (
  repo_id     INTEGER NOT NULL REFERENCES repo,
  number      INTEGER NOT NULL,
  title       TEXT,
  author      TEXT,
  state       TEXT,
  created_at  TEXT,
  updated_at  TEXT,
  closed_at   TEXT,
  merged_at   TEXT,
  url         TEXT NOT NULL,
  labels      TEXT, -- JSON array of names
  files       TEXT, -- JSON array of paths
  body        TEXT,
  PRIMARY KEY (repo_id, number)
);

-- thread_id is the id of the thread's first comment.
CREATE TABLE thread (
  repo_id   INTEGER NOT NULL REFERENCES repo,
  thread_id TEXT NOT NULL,
  pull      INTEGER NOT NULL,
  resolved  INTEGER,
  outdated  INTEGER,
  PRIMARY KEY (repo_id, thread_id)
) WITHOUT ROWID;

-- GitHub numbers each kind of comment separately, so an id is unique only within its kind.
CREATE TABLE comment (
  id           INTEGER PRIMARY KEY,
  repo_id      INTEGER NOT NULL REFERENCES repo,
  pull         INTEGER NOT NULL,
  kind         TEXT NOT NULL,
  comment_id   TEXT NOT NULL,
  thread_id    TEXT,
  reply_to     TEXT,
  review_id    TEXT,
  review_state TEXT,
  author       TEXT,
  author_type  TEXT,
  association  TEXT,
  is_bot       INTEGER NOT NULL,
  minimized    TEXT,
  path         TEXT,
  line         INTEGER,
  created_at   TEXT NOT NULL,
  updated_at   TEXT,
  url          TEXT NOT NULL,
  unspaced     INTEGER NOT NULL, -- has Chinese or Japanese text, which the word index cannot split
  body         TEXT NOT NULL,
  hunk         TEXT,
  UNIQUE (comment_id, kind, repo_id)
);
CREATE INDEX comment_by_pull ON comment (repo_id, pull);
CREATE INDEX comment_by_author ON comment (author COLLATE NOCASE, is_bot);
CREATE INDEX comment_unspaced ON comment (id) WHERE unspaced;

CREATE VIRTUAL TABLE comment_text USING fts5 (
  body, content = comment, content_rowid = id, tokenize = 'porter unicode61 remove_diacritics 2'
);
-- A larger buffer (the default is 1 MiB) and less eager merging (4) save an import rounds of rewriting the index.
INSERT INTO comment_text (comment_text, rank) VALUES ('hashsize', 16777216), ('automerge', 8);
-- Whoever inserts a comment indexes it: under a trigger, FTS5 would flush its buffer after every row.
CREATE TRIGGER comment_edited AFTER UPDATE OF body ON comment WHEN old.body <> new.body BEGIN
  INSERT INTO comment_text (comment_text, rowid, body) VALUES ('delete', old.id, old.body);
  INSERT INTO comment_text (rowid, body) VALUES (new.id, new.body);
END;
CREATE TRIGGER comment_deleted AFTER DELETE ON comment BEGIN
  INSERT INTO comment_text (comment_text, rowid, body) VALUES ('delete', old.id, old.body);
END;

-- Two ways to the threads that people opened on similar code. commented_code only proposes candidates, which are
-- read again from comment, so a stale entry in it is harmless.
CREATE INDEX comment_by_path ON comment (path, created_at, repo_id)
WHERE path IS NOT NULL AND reply_to IS NULL AND NOT is_bot;
CREATE VIRTUAL TABLE commented_code USING fts5 (
  code, content = '', detail = none, columnsize = 0, tokenize = "ascii tokenchars '_'"
);

CREATE VIEW pulls AS
SELECT repo.name AS repo, number AS pull, title, author, state, created_at, merged_at, url,
       updated_at, closed_at, labels, files, body
FROM pull JOIN repo ON repo.id = repo_id;

CREATE VIEW comments AS
SELECT repo.name AS repo, c.pull, comment_id, kind, c.thread_id, author, is_bot, path, line, body, created_at, url,
       reply_to, review_id, review_state, author_type, association, resolved, outdated, minimized, updated_at, hunk
FROM comment c JOIN repo ON repo.id = c.repo_id
LEFT JOIN thread ON thread.repo_id = c.repo_id AND thread.thread_id = c.thread_id;
`;
