-- Questions to put to the database. Give one to `precedent sql`, or all to the sqlite3 shell.

-- Who carries the reviewing?
SELECT c.author, count(DISTINCT p.url) AS pulls, count(*) AS comments
FROM comments c JOIN pulls p USING (repo, pull)
WHERE NOT is_bot AND c.author <> p.author
GROUP BY 1 ORDER BY pulls DESC, 1 LIMIT 20;

-- Whom should I ask to review a change in this folder?
SELECT author, count(DISTINCT repo || '#' || pull) AS pulls, max(created_at) AS latest
FROM feedback WHERE path GLOB '*diffusion/*'
GROUP BY 1 ORDER BY pulls DESC, 1 LIMIT 5;

-- Which files draw feedback on pull after pull?
SELECT repo, path, count(DISTINCT pull) AS pulls, count(*) AS comments
FROM feedback WHERE path IS NOT NULL
GROUP BY 1, 2 ORDER BY pulls DESC, 1, 2 LIMIT 20;

-- Which concerns do authors accept, and which do they dispute?
SELECT concern, count(*) AS comments, sum(outcome = 'accepted') AS accepted, sum(outcome = 'disputed') AS disputed
FROM feedback GROUP BY 1 ORDER BY comments DESC, 1;

-- Are requests for tests getting rarer?
SELECT substr(created_at, 1, 7) AS month, count(*) AS comments, 100 * sum(concern = 'tests') / count(*) AS percent
FROM feedback GROUP BY 1 ORDER BY 1;

-- Which threads ran longest?
SELECT count(*) AS comments, count(DISTINCT author) AS people, min(path) AS path, min(url) AS url
FROM comments WHERE kind = 'inline' AND NOT is_bot
GROUP BY repo, thread_id ORDER BY comments DESC, url LIMIT 20;

-- What was merged with a thread still unresolved?
SELECT p.title, c.path, c.url
FROM comments c JOIN pulls p USING (repo, pull)
WHERE state = 'merged' AND resolved = 0 AND comment_id = thread_id AND NOT is_bot
ORDER BY merged_at DESC, c.url LIMIT 20;

-- How long does a pull wait for its first response?
SELECT substr(opened, 1, 7) AS month, count(*) AS pulls,
       CAST(avg(strftime('%s', answered) - strftime('%s', opened)) / 3600 AS INTEGER) AS mean_hours
FROM (SELECT p.created_at AS opened, min(c.created_at) AS answered
      FROM pulls p JOIN comments c USING (repo, pull)
      WHERE NOT is_bot AND c.author <> p.author GROUP BY repo, pull)
GROUP BY 1 ORDER BY 1;

-- Which labels go with the most feedback?
SELECT label.value AS label, count(DISTINCT p.url) AS pulls, count(f.comment_id) AS comments
FROM pulls p JOIN json_each(p.labels) AS label LEFT JOIN feedback f USING (repo, pull)
GROUP BY 1 ORDER BY 1.0 * comments / pulls DESC, 1 LIMIT 20;

-- What did reviewers say where the code calls `torch.load`?
SELECT path, body, url FROM comments
WHERE comment_id = thread_id AND NOT is_bot AND instr(hunk, 'torch.load(')
ORDER BY created_at DESC, url LIMIT 20;
