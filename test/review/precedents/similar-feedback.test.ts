import { describe, expect, it } from "vitest";
import { similarFeedback } from "../../../src/review/precedents/similar-feedback.js";
import { saveReadings } from "../../../src/store/save-readings.js";
import { comment, pull, REPO, storeOf } from "../../support/history.js";

const on = (line, body, fields = {}) =>
  comment(body, { hunk: `@@ -1,2 +1,3 @@ def run():\n     pass\n+${line}`, ...fields });
const find = (store, code, search = {}, path = "src/gadget.py") => similarFeedback(store, [{ path, code }], search)[0];
const bodies = (precedents) => precedents.map(({ body }) => body);

describe("ranking", () => {
  const sleep = on("    time.sleep(retry_delay)", "Wait on the event here.");
  const store = storeOf([
    pull(1, [on("    parser.add_argument('--width')", "Give this flag a help text.")]),
    pull(2, [sleep]),
    pull(3, [on("Retry after a delay.", "Say how long.", { path: "docs/retry.md" })]),
  ]);

  it("puts the thread on the most similar code first, with its link", () => {
    const [first, second] = find(store, "+    time.sleep(delay)");
    expect(first).toMatchObject({
      repo: REPO,
      pull: 2,
      commentId: sleep.commentId,
      url: expect.stringContaining("/2#"),
    });
    expect(first.similarity).toBeGreaterThan(second.similarity);
    expect(first.similarity).toBeLessThanOrEqual(1);
  });

  it("reads source, a diff and CRLF alike", () => {
    const expected = find(store, "x = 1\ntime.sleep(delay)");
    expect(find(store, "+x = 1\r\n+time.sleep(delay)")).toEqual(expected);
  });

  it("needs no path, and finds nothing for nothing", () => {
    expect(find(store, "parser.add_argument('--depth')", {}, "")[0].pull).toBe(1);
    expect(find(store, "", {}, "")).toEqual([]);
    expect(find(storeOf([]), "x = 1")).toEqual([]);
  });

  it("uses paths and the comments' words where there are no hunks", () => {
    const bare = storeOf([
      pull(1, [comment("The colour table belongs in the theme.")]),
      pull(2, [comment("Why is the retry delay fixed?")]),
    ]);
    expect(find(bare, "+retry_delay = 3")[0].pull).toBe(2);
  });

  it.each(["`", "[", " ", "a_", "avoid "])("takes a long run of %j in code and comments", (piece) => {
    const text = `word ${piece.repeat(65_536)}`;
    expect(find(storeOf([pull(1, [on(text, text)])]), `+${text}`)).toHaveLength(1);
  });
});

describe("what is no precedent", () => {
  const line = "    cache.clear()";

  it("skips bots, the author, replies, hidden comments, chatter and what mining dropped", () => {
    const kept = on(line, "Nice, but could this run under the lock?");
    const denied = on(line, "An automated remark about the cache.");
    const store = storeOf([
      pull(1, [
        kept,
        denied,
        on(line, "Clearing is slow.", { isBot: true }),
        on(line, "Note to readers: this is on purpose.", { author: "contributor" }),
        on(line, "It is held by the caller.", { replyTo: kept.commentId, threadId: kept.commentId }),
        on(line, "Buy cheap caches.", { minimized: "spam" }),
        ...["Nice catch!", "ditto", "nit: same here", "👍"].map((body) => on(line, body)),
      ]),
    ]);
    saveReadings(store, [{ ...denied, repo: REPO, dropped: "denied", concern: null, outcome: null }]);
    expect(bodies(find(store, `+${line}`, { limit: 20 }))).toEqual([kept.body]);
  });

  it("keeps to the repositories and the date, and leaves out the pull under review", () => {
    const store = storeOf([
      pull(1, [on(line, "The first remark."), on(line, "Edited later.", { updatedAt: "2025-03-01T00:00:00Z" })]),
      pull(2, [on(line, "The second remark.")]),
      pull(3, [on(line, "Elsewhere.")], { repo: "example/other" }),
      pull(40, [on(line, "A later remark.")]),
    ]);
    const search = { repos: ["Example/Widgets"], before: "2025-02-01T00:00:00Z", limit: 9 };
    expect(bodies(find(store, line, { ...search, excludePull: { repo: REPO, number: 2 } }))).toEqual([
      "The first remark.",
    ]);
    expect(find(store, line, { repos: ["example/unknown"] })).toEqual([]);
  });

  it("gives the same scores whatever was said after the date", () => {
    const past = [pull(1, [on(line, "Hold the lock.")]), pull(2, [on("    cache.fill()", "Fill it lazily.")])];
    const future = Array.from({ length: 600 }, (_, n) => pull(100 + n, [on(line, "Clear the cache elsewhere.")]));
    const search = { before: "2025-02-01T00:00:00Z" };
    expect(find(storeOf([...past, ...future]), line, search)).toEqual(find(storeOf(past), line, search));
  });
});

describe("close enough to ask", () => {
  const closeness = (thread, code, path) => find(storeOf([pull(1, [thread])]), code, {}, path)[0];
  const objection = on('    print("loaded")', "Use the logger instead of `print`.");
  const repeat = on("    device.flush_queue(wait=True)", "`flush_queue` stalls every other request.");
  const suggestion = on(
    "    rows = table.fetch_everything(connection, eager)",
    "```suggestion\n    rows = table.fetch_everything(connection)\n```",
  );

  it("is an objection from another folder only when it was made on several pulls", () => {
    const objecting = (number) => pull(number, [comment("Please avoid os.getenv here.")]);
    const isClose = (...pulls) => find(storeOf(pulls), "+os.getenv('H')", {}, "tools/run.py")[0].close;
    expect([isClose(objecting(1)), isClose(objecting(1), objecting(2))]).toEqual([false, true]);
  });

  it("is a name that the reviewer objected to, and says on which line", () => {
    expect(closeness(objection, " a = 1\n+b = 2\n+print(b)")).toMatchObject({ close: true, codeLine: 2 });
    expect(closeness(comment("Please avoid os.getenv in this layer."), "+home = os.getenv('H')").close).toBe(true);
  });

  it("is the commented line again", () => {
    expect(closeness(repeat, "+gpu.flush_queue(wait=True)").close).toBe(true);
    expect(closeness(suggestion, "+rows = table.fetch_everything(connection, eager)").close).toBe(true);
  });

  it.each([
    ["unchanged code", objection, " print(a)\n+b = 2"],
    ["removed code", objection, "-print(a)\n+b = 2"],
    ["a code comment", objection, "+# print(a)"],
    ["a longer name", objection, "+pprint(a)"],
    ["another language", objection, "+print(a)", "src/gadget.lua"],
    ["a common word", on("    if size is None:", "Default to 0 instead of `None`."), "+limit = None"],
    ["a trivial line", on("    return result", "This skips the clean-up."), "+    return result"],
    ["merely similar code", repeat, "+device.open_queue(wait=True)"],
    ["advice already taken", suggestion, "+rows = table.fetch_everything(connection)"],
  ])("is not %s", (_name, thread, code, path) => {
    expect(closeness(thread, code, path).close).toBe(false);
  });
});

describe("in a store too large to compare in full", () => {
  const filler = Array.from({ length: 900 }, (_, n) =>
    on(`    total = ${n}`, "Name this number.", { path: `src/m${n}.py` }),
  );
  const store = storeOf([
    pull(1, [on("    pool.drain_workers(force=True)", "Let them finish.", { path: "zoo/far.py" })]),
    pull(2, [on("    depth = 3", "This file is frozen.", { path: "src/m5/frozen.py" })]),
    pull(3, filler),
  ]);

  it("finds the same code in a distant file", () => {
    expect(find(store, "+pool.drain_workers()", {}, "app/main.py")[0].pull).toBe(1);
  });

  it("finds an old thread on the same file", () => {
    expect(find(store, "+width: int", {}, "src/m5/frozen.py")[0].pull).toBe(2);
  });

  it("takes names that are operators of the index, or not ASCII", () => {
    expect(find(store, '+NEAR(AND "größe_x" OR col:_ *)')).not.toEqual([]);
  });
});
