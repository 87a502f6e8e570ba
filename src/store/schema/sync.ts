/** Version 1: how far each repository has been synced. Times are by GitHub's clock. */
export const SYNC = `
CREATE TABLE sync_repo (
  repo_id       INTEGER PRIMARY KEY REFERENCES repo,
  node_id       TEXT NOT NULL, -- outlasts a rename
  covered_since TEXT,          -- every pull updated since then has been listed; '' is all time, null is no backfill
  watermark     TEXT,          -- changes before then have been listed
  synced_at     TEXT,          -- the start of the last run that finished
  full_since    TEXT,          -- the --since of a --full that has not finished
  backfill      TEXT,          -- JSON: the unfinished listing of old pulls, with its cursor
  catch_up      TEXT           -- JSON: the unfinished listing of changes, with its cursor
);

-- What the listing last said of each pull. A pull is read again when that changes.
CREATE TABLE sync_pull (
  repo_id       INTEGER NOT NULL REFERENCES repo,
  number        INTEGER NOT NULL,
  node_id       TEXT NOT NULL,
  updated_at    TEXT NOT NULL,
  threads       INTEGER NOT NULL,
  reviews       INTEGER NOT NULL,
  comments      INTEGER NOT NULL,
  status        TEXT NOT NULL, -- queued, stored, failed, or stale: stored, and due again under --full
  thread_states TEXT,          -- a digest, since resolving a thread changes nothing that a listing shows
  error         TEXT,
  PRIMARY KEY (repo_id, number)
) WITHOUT ROWID;
CREATE INDEX sync_pull_by_status ON sync_pull (repo_id, status, number);

-- Mining's searches for a category's pulls.
CREATE TABLE sync_search (
  repo_id   INTEGER NOT NULL REFERENCES repo,
  search    TEXT NOT NULL,
  watermark TEXT NOT NULL, -- the latest update of any merged pull, when it last ran
  PRIMARY KEY (repo_id, search)
) WITHOUT ROWID;
`;
