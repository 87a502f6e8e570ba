/** Version 1: what mining made of each comment that it read. */
export const READINGS = `
-- Either dropped says why the comment is no feedback, or concern and outcome describe the feedback.
CREATE TABLE reading (
  comment INTEGER PRIMARY KEY REFERENCES comment ON DELETE CASCADE,
  dropped TEXT,
  concern TEXT,
  outcome TEXT
);

CREATE VIEW feedback AS
SELECT repo.name AS repo, pull, comment_id, concern, outcome, kind, author, path, body, created_at, url
FROM reading JOIN comment ON comment.id = reading.comment JOIN repo ON repo.id = repo_id
WHERE dropped IS NULL;
`;
