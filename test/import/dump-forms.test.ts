import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findDumps } from "../../src/import/find-dumps.js";
import { findRecords } from "../../src/import/find-records.js";
import { restId } from "../../src/import/graphql-fields.js";
import { importDumps } from "../../src/import/import-dumps.js";
import { openStore } from "../../src/store/open-store.js";
import { contents, jsonLines, restConversation, restInline, restPull, restReview } from "../support/rest.js";
import { folder } from "../support/run.js";

const json = JSON.stringify;

async function importFolder(files, { name = "", repos = undefined } = {}) {
  const store = openStore(":memory:", "create");
  const report = await importDumps(store, findDumps([join(folder(files), name)]), { repos });
  return { report, problems: report.problems.map(({ problem }) => problem), ...contents(store) };
}
const importFile = (content, options = {}) => importFolder({ dump: content }, { name: "dump", ...options });

const COMMIT = "c0ffee".padEnd(40, "0");
const pull = restPull(1, { base: { sha: "ba5e".padEnd(40, "0") } });
const inline = [restInline(11, { original_commit_id: COMMIT }), restInline(12, { in_reply_to_id: 11 })];
const review = restReview(77, { author_association: "MEMBER" });
const talk = restConversation(5);
const issue = restPull(2, { html_url: "https://github.com/example/widgets/issues/2" });
const onIssue = restConversation(6, { html_url: `${issue.html_url}#issuecomment-6` }, 2);

const event = (type, payload, fields = {}) => ({
  id: "1",
  type,
  actor: { login: "contributor" },
  repo: { name: "example/widgets" },
  payload,
  created_at: "2025-11-02T10:00:00Z",
  ...fields,
});
const EVENTS = [
  event("PushEvent", { commits: [{ message: "Fix it" }] }),
  event("PullRequestEvent", { action: "closed", number: 1, pull_request: pull }),
  ...inline.map((comment) => event("PullRequestReviewCommentEvent", { comment, pull_request: pull })),
  event("PullRequestReviewEvent", { review: { ...review, state: "approved" }, pull_request: pull }),
  event("IssueCommentEvent", { comment: talk, issue: { ...pull, pull_request: { html_url: pull.html_url } } }),
  event("IssueCommentEvent", { comment: onIssue, issue }),
];

const node = (rest) => ({
  url: rest.html_url,
  author: { __typename: "User", login: rest.user.login },
  authorAssociation: rest.author_association,
  body: rest.body,
  createdAt: rest.created_at,
  updatedAt: rest.updated_at,
  submittedAt: rest.submitted_at,
  state: rest.state?.toUpperCase(),
  path: rest.path,
  line: rest.line,
  diffHunk: rest.diff_hunk,
  originalCommit: rest.original_commit_id && { oid: rest.original_commit_id },
  pullRequestReview: rest.pull_request_review_id && { databaseId: rest.pull_request_review_id },
});
const nodes = (items) => ({ nodes: items });
const edges = (items) => ({ edges: items.map((item) => ({ cursor: "Y3Vy", node: item })) });
const pullNode = (list, comment = node) => ({
  ...node(pull),
  number: 1,
  title: pull.title,
  state: "MERGED",
  closedAt: pull.closed_at,
  mergedAt: pull.merged_at,
  baseRefOid: pull.base.sha,
  labels: list([{ name: "bug" }]),
  files: list([{ path: "src/widget.py" }]),
  comments: list([comment(talk)]),
  reviews: list([comment(review)]),
  reviewThreads: list([{ comments: list(inline.map(comment)) }]),
});
const reply = (pullRequests, fields = {}) => ({ data: { repository: { ...fields, pullRequests } } });
const byNumber = (rest) => ({ ...node(rest), url: undefined, databaseId: rest.id });

const FORMS = {
  "GH Archive": { "2025-03-01-10.json.gz": gzipSync(jsonLines(EVENTS)) },
  "GH Archive from BigQuery": { a: jsonLines(EVENTS.map((each) => ({ ...each, payload: json(each.payload) }))) },
  "github-backup": {
    "repositories/widgets/pulls/1.json": json(
      {
        ...pull,
        comment_data: inline,
        comment_regular_data: [talk],
        review_data: [review],
        commit_data: [{ commit: { message: "Fix" } }],
      },
      null,
      4,
    ),
    "repositories/widgets/issues/2.json": json({ ...issue, comment_data: [onIssue] }),
    "repositories/widgets/releases/v1.json": json({
      html_url: "https://github.com/example/widgets/releases/tag/v1",
      author: { login: "a" },
      body: "Notes",
    }),
    "repositories/widgets/labels/labels.json": json([{ name: "bug" }]),
    "repositories/widgets/repository/.git/HEAD": "ref: refs/heads/main",
    "repositories/widgets/repository/tsconfig.json": "{ // not JSON\n}",
    "repositories/widgets/pulls/attachments/1/log.json": "{",
  },
  "github-metadata-backup": {
    "state.json": json({ version: 2, last_backup: "2025-03-05T00:00:00Z", failed_pulls: [] }),
    "pulls/1.json": json(
      {
        type: "pull",
        pull,
        events: [
          { event: "labeled", id: 3, actor: { login: "a" } },
          { event: "cross-referenced", source: { issue: restPull(9) } },
          { event: "commented", ...talk },
          { event: "reviewed", ...review, created_at: null },
        ],
        comments: inline,
      },
      null,
      2,
    ),
    "issues/2.json": json({ type: "issue", issue, events: [{ event: "commented", ...onIssue }] }),
  },
  "a script's own wrapping": { a: json({ exported: { prs: [pull], by_pull: { 1: [...inline, review, talk] } } }) },
  "comments with the pull's number and title": {
    a: jsonLines([pull, ...[...inline, review, talk].map((each) => ({ ...each, number: 1, title: "x" }))]),
  },
  "comments that only their pull places": {
    a: json({
      ...pull,
      comments: [...inline, review, talk].map(({ url, html_url, issue_url, pull_request_url, ...rest }) => rest),
    }),
  },
  "GraphQL's nodes": { a: json(reply(nodes([null, pullNode(nodes)]))) },
  "GraphQL's edges": { a: json(reply(edges([pullNode(edges)])), null, 2) },
  "GraphQL with --paginate": { a: json(reply(nodes([pullNode(nodes)]))) + json(reply(nodes([]))) },
  "GraphQL with --slurp": { a: json([reply(nodes([pullNode(nodes)])), reply(nodes([]))]) },
  "GraphQL's search": { a: json({ data: { search: nodes([{}, pullNode(nodes)]) } }) },
  "GraphQL with an alias, and only the comments' addresses": {
    a: json({ data: { repository: { first: { ...pullNode(nodes), url: undefined } } } }),
  },
  "GraphQL with numbers in place of addresses": {
    a: json(reply(nodes([{ ...pullNode(nodes, byNumber), url: undefined }]), { nameWithOwner: "example/widgets" })),
  },
};

test.each(Object.keys(FORMS))("%s gives what REST gives", async (form) => {
  const [expected, found] = [
    await importFile(jsonLines([pull, ...inline, review, talk])),
    await importFolder(FORMS[form]),
  ];
  expect(found.problems).toEqual([]);
  expect([found.pulls, found.comments]).toEqual([expected.pulls, expected.comments]);
  expect(found.report.pulls).toEqual(expected.report.pulls);
  expect(found.comments[1].original_commit_id).toBe(COMMIT);
});

describe("events", () => {
  test("a pull with only its number takes its author and its merge from the events", async () => {
    const payload = (action) => ({ action, number: 1, pull_request: { url: pull.url, id: 901, number: 1 } });
    const found = await importFile(
      jsonLines([
        event("PullRequestEvent", payload("merged"), { actor: { login: "lead" }, created_at: "2025-11-03T10:00:00Z" }),
        event("PullRequestEvent", payload("opened")),
        event("PullRequestReviewCommentEvent", { ...payload("created"), comment: inline[0] }),
      ]),
    );
    expect(found.pulls).toMatchObject([
      { author: "contributor", state: "merged", created_at: "2025-11-02T10:00:00Z", merged_at: "2025-11-03T10:00:00Z" },
    ]);
    expect([found.comments.length, found.problems]).toEqual([1, []]);
  });

  test("before 2015, a comment has links for addresses, and an issue has an empty pull_request", async () => {
    const { html_url, pull_request_url, ...old } = inline[0];
    const found = await importFile(
      jsonLines([
        event("PullRequestReviewCommentEvent", { comment: { ...old, _links: { html: { href: html_url } } } }),
        event("IssueCommentEvent", { comment: onIssue, issue: { ...issue, pull_request: { html_url: null } } }),
        event("IssueCommentEvent", { issue_id: 2, comment_id: 6 }),
      ]),
    );
    expect(found).toMatchObject({ comments: [{ comment_id: "11" }], report: { ignored: 3, problemCount: 0 } });
  });

  test("only the repositories that are asked for are kept", async () => {
    const other = event("PullRequestEvent", {
      pull_request: restPull(1, { html_url: "https://github.com/a/b/pull/1" }),
    });
    const { report, pulls } = await importFile(jsonLines([...EVENTS, other]), { repos: ["Example/Widgets"] });
    expect([pulls.length, report.repos, report.otherRepos]).toEqual([1, ["example/widgets"], 1]);
  });
});

describe("gh and GraphQL", () => {
  const ghReview = {
    id: "PRR_kwDOAAAAAc4AAABN",
    author: { login: "bob" },
    body: "No.",
    submittedAt: talk.created_at,
    state: "COMMENTED",
  };

  test.each([
    ["PRR_kwDOAAAAAc4AAABN", "77"],
    ["PRR_kwDOAAAAAc8AAAABAAAAAQ", "4294967297"],
    [btoa("017:PullRequestReview77"), "77"],
    ["PRR_kw1", "PRR_kw1"],
    ["PRR_kwDOAAAA", "PRR_kwDOAAAA"],
  ])("the node id %s is stored as %s", (id, expected) => {
    expect(restId({ id })).toBe(expected);
  });

  test("gh pr list gives pulls, reviews and conversation, and says what it lacks", async () => {
    const listed = {
      ...pullNode((items) => items),
      reviewThreads: undefined,
      author: { is_bot: true, login: "app/helper" },
    };
    const found = await importFile(
      json([{ ...listed, reviews: [ghReview], latestReviews: [{ ...ghReview, id: "" }] }]),
    );
    expect(found.pulls).toMatchObject([{ author: "helper[bot]", state: "merged", files: '["src/widget.py"]' }]);
    expect(found.comments.map(({ url }) => url)).toEqual([talk.html_url, review.html_url]);
    expect(found.report).toMatchObject({ problemCount: 0, warnings: [expect.stringContaining("no inline comments")] });
  });

  test("gh pr view's reviews are placed by the comments beside them", async () => {
    const { comments } = await importFile(json({ comments: [node(talk)], reviews: [{ ...ghReview, id: "PRR_kw1" }] }));
    expect(comments).toMatchObject([{ comment_id: "5" }, { pull: 1, kind: "review", url: pull.html_url }]);
  });

  test("with nothing to place them, they are counted, and the message has the command", async () => {
    const { problems } = await importFile(json({ reviews: [ghReview, ghReview, ghReview] }));
    expect(problems).toEqual([expect.stringMatching(/^reviews\[0\] and 2 more: no url .* gh pr list .*--json url,/)]);
  });

  test("a thread gives its state and its place to its comments", async () => {
    const bare = (rest) => ({
      ...node(rest),
      path: undefined,
      line: undefined,
      isMinimized: true,
      minimizedReason: "SPAM",
    });
    const comments = { ...nodes(inline.map(bare)), pageInfo: { hasNextPage: true } };
    const thread = { isResolved: true, isOutdated: false, path: "a.py", line: null, originalLine: 4, comments };
    const found = await importFile(json({ data: { repository: { pullRequest: { reviewThreads: nodes([thread]) } } } }));
    const expected = { thread_id: "11", resolved: 1, outdated: 0, path: "a.py", line: 4, minimized: "spam" };
    expect(found.comments).toMatchObject([expected, { ...expected, reply_to: "11" }]);
    expect(found.report.warnings).toEqual([expect.stringContaining("only their first page")]);
  });

  test("a review gives its id to the comments in it", async () => {
    const comments = nodes([
      { ...byNumber(inline[0]), path: undefined, diffHunk: undefined, pullRequestReview: undefined },
    ]);
    const found = await importFile(json({ url: pull.html_url, reviews: nodes([{ ...node(review), comments }]) }));
    expect(found.comments).toMatchObject([{ kind: "inline", review_id: "77" }, { kind: "review" }]);
  });

  test("an error in a reply is reported, and the data beside it kept", async () => {
    const found = await importFile(json({ ...reply(nodes([pullNode(nodes)])), errors: [{ message: "Timed out" }] }));
    expect([found.comments.length, found.problems]).toEqual([4, [expect.stringContaining("Timed out")]]);
  });
});

test.each([
  [{ comments: ["Add a test.", "Rename it."] }, /^comments\[0\] and 1 more: a comment as bare text/],
  [{ review_notes: [{ by: "bob", text: "Add a test." }] }, /^review_notes\[0\]: .* in "text"/],
  [{ discussion: [{ by: "bob", text: "Add a test." }] }, /^discussion\[0\]: .* in "text"/],
  [{ comments: [{ by: "bob", says: "Add a test." }] }, /^comments\[0\]: .*by, says/],
  [{ comments: nodes([{ author: { login: "bob" }, body: "Add a test." }]) }, /^comments.nodes\[0\]: id is missing/],
  [{ comments: [{ ...node(talk), body: undefined, bodyHTML: "<p>No.</p>" }] }, /^comments\[0\]: .* in "bodyHTML"/],
  [{ comment_data: [restInline(1, { created_at: "soon" })] }, /^comment_data\[0\]: created_at/],
])("comments in a form that is not read are counted and named: %j", async (fields, problem) => {
  const found = await importFolder({ "1.json": json({ ...pull, ...fields }) });
  expect([found.pulls.length, found.problems]).toEqual([1, [expect.stringMatching(problem)]]);
});

test("no arrangement of known fields makes the search throw", () => {
  const names =
    "comments reviews reviewThreads nodes edges node pull_request repository payload type id url number title body author user state replyTo isResolved errors labels";
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 5 },
      fc.constantFrom(null, 1, "", "PRR_kw", "PRR_kwAA", true, pull.html_url, talk.html_url, "PullRequestEvent"),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom(...names.split(" ")), tie("value"), { maxKeys: 6 }),
    ),
  }));
  fc.assert(
    fc.property(value, (record) => Array.isArray(findRecords(record))),
    { seed: 4, numRuns: 2000 },
  );
  expect(findRecords(JSON.parse(`${'{"a":'.repeat(50_000)}1${"}".repeat(50_000)}`))).toEqual([
    { type: "bad", problem: "nested over the limit of 64 levels" },
  ]);
});

describe("a file that is something else is named once", () => {
  const tar = Buffer.from(`${"pulls.json".padEnd(257, "\0")}ustar\u000000${"\0".repeat(247)}${jsonLines(inline)}`);

  test.each([
    ["a table (CSV or TSV)", `id,body\n${"1,Add a test.\n".repeat(300)}`],
    ["a table (CSV or TSV)", `\ufeff"id";"user.login"\r\n1;bob\r\n`],
    ["a zip archive", Buffer.from("PK\x03\x04\xff\n\xfe\n", "latin1")],
    ["a tar archive", tar],
    ["a tar archive", gzipSync(tar)],
    ["compressed with zstd", Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0])],
    ["not UTF-8 text. Save it as UTF-8", Buffer.from(jsonLines([restInline(1, { body: "Größe" })]), "latin1")],
    ["UTF-16 with no byte order mark", Buffer.from(jsonLines(inline), "utf16le")],
    ["not valid JSON", "<html>\n<p>Sign in</p>\n[x]\n{y}\n</html>\n"],
    ["its fields are note, by; nor was anything of GitHub's in the 299", '{"note":"x","by":"y"}\n'.repeat(300)],
  ])("%s", async (name, content) => {
    const found = await importFile(content);
    expect([found.comments, found.problems, found.report.problemCount]).toEqual([
      [],
      [expect.stringContaining(name)],
      1,
    ]);
  });

  test("in a folder, it is a warning", async () => {
    const { report } = await importFolder({ "all.tgz": gzipSync(tar), "a.json": json(pull) });
    expect(report).toMatchObject({ problemCount: 0, warnings: [expect.stringMatching(/all.tgz .* a tar archive/)] });
  });
});
