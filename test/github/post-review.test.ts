import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { postReview } from "../../src/github/post/post-review.js";
import { OWN_MARKER } from "../../src/vocabulary.js";
import { badToken, TIMEOUTS } from "../support/github/faults.mjs";
import { bot, comment, review, thread, times, user } from "../support/github/history.mjs";
import { changed, HEAD, NEXT, servePull } from "../support/github/open-pull.js";
import { VIEWER } from "../support/github/rest.mjs";

function finding(fields = {}) {
  const words = {
    title: "Close the file",
    problem: "It stays open.",
    evidence: "added",
    impact: "",
    fix: "Use `with`.",
  };
  const precedents = ["https://github.com/example/widgets/pull/3#discussion_r9"];
  return {
    ruleId: "close-files",
    severity: "medium",
    source: "detector",
    path: "src/widget.py",
    line: 10,
    precedents,
    ...words,
    ...fields,
  };
}

async function setUp(fields = {}) {
  const served = await servePull(fields);
  const post = async (findings, { complete = true, fetched = served.fetch(), ...options } = {}) => {
    const pull = await fetched;
    return postReview({ target: { head: pull.head }, complete, findings, questions: [] }, pull, {
      confirm: async () => false,
      ...options,
    });
  };
  const writes = () => served.github.requests.filter(({ method }) => method !== "GET");
  const texts = () =>
    [...served.open.reviews, ...served.open.threads.flatMap(({ comments }) => comments)].map(({ body }) => body);
  return { ...served, post, writes, texts };
}

const rejecting = (reason) => () => ({ status: 422, body: { message: "Unprocessable Entity", errors: [reason] } });

describe("staging and publishing", () => {
  test("shows the comments, then stages them on the reviewed commit, even after a push", async () => {
    const { github, open, post, fetch, writes, texts } = await setUp();
    const fetched = await fetch();
    Object.assign(open, { head: NEXT, earlierHeads: [HEAD] });
    let shown = "";
    github.intercept = ({ method }) => {
      if (method === "POST") shown = github.notes.join();
    };
    expect(await post([finding()], { fetched })).toMatchObject({ state: "pending", inline: 1, inBody: 0 });
    expect(shown).toMatch(/src\/widget.py:10\n {2}\*\*medium\*\*: Close the file/);
    expect(writes()).toHaveLength(1);
    expect(open.reviews).toMatchObject([{ state: "PENDING", commit: HEAD }]);
    expect(texts().map((text) => text.startsWith(OWN_MARKER))).toEqual([true, true]);
    expect(texts()[1]).toContain("pull/3#discussion_r9");
  });

  test.each([[{ confirm: async () => true }], [{ publish: true }]])("publishes when told to: %o", async (options) => {
    const { open, post } = await setUp();
    expect(await post([finding()], options)).toMatchObject({ state: "published" });
    expect(open.reviews).toMatchObject([{ state: "COMMENTED", body: expect.stringContaining(OWN_MARKER) }]);
  });

  test("its earlier draft is not staged twice, and can be published later", async () => {
    const { open, post, writes } = await setUp();
    await post([finding()]);
    expect(await post([finding()])).toMatchObject({ state: "pending", repeated: 1 });
    expect(writes()).toHaveLength(1);
    expect(await post([finding()], { publish: true })).toMatchObject({ state: "published" });
    expect(open.threads).toHaveLength(1);
  });

  test("posts nothing for a clean review, and says so of an unfinished one", async () => {
    const { post, writes, texts } = await setUp();
    expect(await post([], { publish: true })).toMatchObject({ state: "nothing" });
    expect(writes()).toEqual([]);
    await post([finding()], { complete: false });
    expect(texts()[0]).toContain("did not finish");
  });

  test("needs a login, and one that may write", async () => {
    const { github, post, fetch } = await setUp();
    await expect(post([finding()], { fetched: fetch({ env: {} }) })).rejects.toThrow("gh auth login");
    github.intercept = ({ method }) =>
      method === "POST" && (() => ({ status: 403, body: { message: "Not accessible" } }));
    await expect(post([finding()])).rejects.toThrow("may write to pull requests");
  });
});

describe("the user's own draft", () => {
  test("is never added to, published or deleted, even when it is empty", async () => {
    const { post, writes } = await setUp({
      reviews: [review("", { state: "PENDING", author: user(VIEWER), commit: HEAD })],
    });
    await expect(post([finding()], { publish: true })).rejects.toThrow(/pending review.*untouched/);
    expect(await post([], { publish: true })).toMatchObject({ state: "nothing" });
    expect(writes()).toEqual([]);
  });

  test("a draft of ours becomes the user's once they write in it", async () => {
    const { open, post } = await setUp();
    await post([finding()]);
    open.threads.push(thread([comment("Half a thought", { review: open.reviews[0] })]));
    await post([finding()], { publish: true });
    expect(open.reviews).toMatchObject([{ state: "PENDING" }]);
  });

  test("one that is started at the last moment gets the same message", async () => {
    const { github, open, post } = await setUp();
    github.intercept = ({ method }) =>
      void (method === "POST" && open.reviews.push(review("", { state: "PENDING", author: user(VIEWER) })));
    await expect(post([finding()])).rejects.toThrow(/pending review.*untouched/);
  });
});

describe("a second run", () => {
  test("repeats nothing, though lines have moved and the wording has changed", async () => {
    const { open, post } = await setUp();
    const whole = { ruleId: "add-tests", path: null, line: null };
    await post([finding(), finding({ source: "model", ruleId: "correctness" }), finding(whole)], { publish: true });
    Object.assign(open, {
      head: NEXT,
      changes: [changed("src/widget.py", "@@ -9 +29,3 @@\n before\n+    added\n+other")],
    });
    const again = [
      finding({ line: 30, title: "Reworded" }),
      finding({ line: 30, source: "model", ruleId: "runtime", evidence: "add" }),
      finding({ ...whole, problem: "Reworded" }),
      finding({ line: 29, alreadyRaised: "https://github.com/example/widgets/pull/7#r1" }),
      finding({ line: 31 }),
    ];
    expect(await post(again, { publish: true })).toMatchObject({ inline: 1, inBody: 0, repeated: 4 });
    expect(open.threads.at(-1).line).toBe(31);
  });

  test.each([
    ["after", true],
    ["before", false],
  ])("a write that times out %s taking effect is made once", async (_when, takesEffect) => {
    const { github, open, post, writes } = await setUp();
    const timeOut = (truth) => {
      if (takesEffect) truth();
      return TIMEOUTS["502 as HTML"]();
    };
    github.intercept = ({ method }) => method === "POST" && writes().length === 1 && timeOut;
    expect(await post([finding()], { publish: true })).toMatchObject({ state: "published" });
    expect(open.reviews).toHaveLength(1);
  });
});

describe("two runs at once", () => {
  const published = ({ reviews }) => reviews.filter(({ body }) => body.includes("An automated review"));

  test("of one account post once, however their requests interleave", async () => {
    const { github, open, post, fetch } = await setUp();
    const pulls = [await fetch(), await fetch(), await fetch()];
    const property = fc.asyncProperty(fc.array(fc.nat(6), { minLength: 40, maxLength: 40 }), async (delays) => {
      Object.assign(open, { reviews: [], threads: [] });
      github.intercept = async ({ index }) => void (await setTimeout(delays[index % delays.length] ** 2 / 2));
      await Promise.all(pulls.map((fetched) => post([finding()], { publish: true, fetched })));
      expect(open.reviews).toMatchObject([{ state: "COMMENTED" }]);
      expect(open.threads).toHaveLength(1);
    });
    await fc.assert(property, { seed: 18, numRuns: 15 });
  });

  test("one that stages just after the other has published discards its draft, and posts only what is new", async () => {
    const { github, open, post } = await setUp();
    github.intercept = async ({ method }) => {
      if (method !== "POST") return;
      github.intercept = () => undefined;
      await post([finding()], { publish: true });
    };
    expect(await post([finding(), finding({ line: 11 })], { publish: true })).toMatchObject({ inline: 1, repeated: 1 });
    expect(open.threads.map(({ line }) => line)).toEqual([10, 11]);
  });

  test("of two accounts leave one copy", async () => {
    const { github, open, post, fetch } = await setUp();
    github.accounts.other = bot("github-actions");
    const fetched = await fetch({ env: { GH_TOKEN: "other" } });
    github.intercept = async ({ path }) => {
      if (!path.endsWith("/events")) return;
      github.intercept = () => undefined;
      await post([finding()], { publish: true, fetched });
    };
    expect(await post([finding()], { publish: true })).toMatchObject({ state: "nothing" });
    expect([open.threads.length, published(open).length]).toEqual([1, 1]);
  });

  test("the draft of one that died is published by the next, even after a push", async () => {
    const { github, open, post } = await setUp();
    github.intercept = () => open.reviews.length > 0 && badToken;
    await expect(post([finding()], { publish: true })).rejects.toThrow("rejected the token");
    github.intercept = () => undefined;
    Object.assign(open, { head: NEXT, earlierHeads: [HEAD] });
    expect(await post([finding(), finding({ line: 11 })], { publish: true })).toMatchObject({ inline: 1, repeated: 1 });
    expect(open.reviews).toMatchObject([{ state: "COMMENTED" }, { state: "COMMENTED" }]);
  });
});

describe("markers", () => {
  test.each([
    ["the first release's", user("reviewer"), "nothing"],
    ["a workflow's", bot("github-actions"), "nothing"],
    ["a stranger's", user("stranger"), "published"],
  ])("after %s, the state is right", async (_whose, author, state) => {
    const { open, post } = await setUp();
    await post([finding()], { publish: true });
    const [, fingerprint] = /^<!-- precedent findings:(\w+) rule:close-files -->\n/.exec(
      open.threads[0].comments[0].body,
    );
    const earlier = comment(`<!-- precedent findings:${fingerprint} -->\n\nClose it.`, { author });
    Object.assign(open, { reviews: [], threads: [thread([earlier])] });
    expect(await post([finding()], { publish: true })).toMatchObject({ state });
  });

  test("a user without write access believes their own", async () => {
    const { github, post } = await setUp();
    github.viewer = user("contributor");
    await post([finding()], { publish: true });
    expect(await post([finding()], { publish: true })).toMatchObject({ state: "nothing" });
  });
});

describe("suggestions", () => {
  const changes = [changed("src/widget.py", "@@ -9,2 +9,3 @@\n before\n+added\n after\n@@ -11,0 +12 @@\n+more")];

  test.each([
    ["one line", { suggestion: "  mended" }, { line: 10 }, "```suggestion\n  mended\n```"],
    [
      "a range",
      { line: 9, endLine: 11, suggestion: "a\r\nb\r" },
      { startLine: 9, line: 11 },
      "```suggestion\na\nb\n```",
    ],
    ["a deletion", { suggestion: "" }, { line: 10 }, "```suggestion\n```"],
    ["a fence", { suggestion: "````\n<!-- @a" }, { line: 10 }, "`````suggestion\n````\n<!-- @a\n`````"],
  ])("%s is committable", async (_name, fields, place, block) => {
    const { open, post } = await setUp({ changes });
    await post([finding(fields)]);
    expect(open.threads).toMatchObject([place]);
    expect(open.threads[0].comments[0].body.split("\n\n").at(-1)).toBe(block);
  });

  test.each([
    ["ends in another hunk", { endLine: 12, suggestion: "a" }],
    ["ends outside the diff", { endLine: 40, suggestion: "a" }],
    ["is outside the diff", { line: 40, suggestion: "a" }],
    ["hides a character", { suggestion: "a\u202eb" }],
    ["holds a secret", { suggestion: `token = "ghp_${"a1".repeat(18)}"` }],
    ["is in prose or a quotation", { fix: "```suggestion\na\n```", quote: { text: "```suggestion\nb\n```", url: "" } }],
  ])("none is offered that %s", async (_name, fields) => {
    const { post, texts, writes } = await setUp({ changes });
    await post([finding(fields)]);
    expect(texts().join()).toContain("Close the file");
    expect(texts().join()).not.toContain("suggestion");
    expect(writes()).toHaveLength(1);
  });
});

describe("anchors", () => {
  test("all that were to go on their lines are listed in the body", async () => {
    const { github, post, texts } = await setUp();
    github.intercept = ({ body }) => body?.comments.length > 0 && rejecting("Line could not be resolved");
    await post(times(30, (index) => finding({ ruleId: `rule-${index}` })));
    expect(texts()[0].match(/^- /gm)).toHaveLength(30);
  });

  test.each([
    "Diff entry src/widget.py is too large",
    "start_side is invalid",
    { resource: "PullRequestReviewComment", code: "invalid", field: "pull_request_review_thread.line" },
    "Line could not be resolved",
    "Pull request review thread line must be part of the diff",
    "start_line must be part of the same hunk as the line",
  ])("after the 422 %j, the findings go in the body", async (reason) => {
    const { github, post, texts } = await setUp();
    github.intercept = ({ body }) => body?.comments.length > 0 && rejecting(reason);
    expect(await post([finding()])).toMatchObject({ state: "pending", inline: 0, inBody: 1 });
    expect(texts()).toEqual([expect.stringContaining("`src/widget.py:10`")]);
  });

  test("a commit that has been pushed over is not retried", async () => {
    const { open, post, fetch, writes } = await setUp();
    const fetched = await fetch();
    open.head = NEXT;
    await expect(post([finding()], { fetched })).rejects.toMatchObject({ exitCode: 3 });
    expect(writes()).toHaveLength(1);
  });

  test("for any hunks and lines, GitHub takes the review at once, and exactly the lines in a hunk are inline", async () => {
    const hunk = fc.record({
      gap: fc.integer({ min: 1, max: 4 }),
      signs: fc.array(fc.constantFrom(" ", "+", "-"), { minLength: 1, maxLength: 5 }),
    });
    const files = fc.array(fc.array(hunk, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 2 });
    const places = fc.array(
      fc.record({ path: fc.constantFrom("f0.py", "f1.py", null), line: fc.option(fc.integer({ min: -1, max: 16 })) }),
      { minLength: 1, maxLength: 25, size: "max" },
    );
    const { github, open, post, writes } = await setUp();

    const property = fc.asyncProperty(files, places, async (hunksByFile, where) => {
      const shown = new Set();
      const changes = hunksByFile.map((hunks, index) => {
        let [before, after] = [0, 0];
        const texts = hunks.map(({ gap, signs }) => {
          const [old, fresh] = ["+", "-"].map((other) => signs.filter((sign) => sign !== other).length);
          const header = `@@ -${before + gap + Number(old > 0)},${old} +${after + gap + Number(fresh > 0)},${fresh} @@`;
          for (const offset of times(fresh, (i) => i + 1)) shown.add(`f${index}.py:${after + gap + offset}`);
          [before, after] = [before + gap + old, after + gap + fresh];
          return [header, ...signs.map((sign) => `${sign}x = 1`)].join("\n");
        });
        return changed(`f${index}.py`, texts.join("\n"));
      });
      Object.assign(open, { changes, reviews: [], threads: [] });
      github.requests.length = 0;

      const posted = await post(where.map(finding), { publish: true });
      const name = ({ path, line }) => `${path}:${line}`;
      expect(open.threads.map(name)).toEqual(where.map(name).filter((place) => shown.has(place)));
      expect(posted.inline + posted.inBody).toBe(where.length);
      expect(await post(where.map(finding), { publish: true })).toMatchObject({ state: "nothing" });
      expect(writes()).toHaveLength(2);
    });
    await fc.assert(property, { seed: 422, numRuns: 25 });
  });
});

describe("the text", () => {
  test("pings nobody and opens no HTML, wherever it came from", async () => {
    const { post, texts } = await setUp();
    const text = "ask @octocat and @org/team <img src=x> <!-- hide";
    const words = { title: text, problem: text, impact: text, fix: text, quote: { text, url: "" } };
    await post([finding(words), finding({ ...words, line: 99 })]);
    expect(texts()).toHaveLength(2);
    for (const body of texts()) expect(body.replace(/.*\n/, "")).not.toMatch(/@(octocat|org)|(?<!\\)</);
  });

  test("stays short however much was found", async () => {
    const { post, texts } = await setUp();
    const long = "<&[".repeat(22_000);
    const many = times(300, (i) =>
      finding({ ruleId: `rule-${i}`, title: long, problem: long, fix: long, quote: { text: long, url: "" } }),
    );
    expect(await post(many, { publish: true })).toMatchObject({ inline: 30, inBody: 270 });
    expect(texts()[0].split("\n").length).toBeLessThan(20);
    expect(await post(many)).toMatchObject({ state: "nothing" });
  });
});
