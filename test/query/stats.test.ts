import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { gatherStats } from "../../src/query/stats/gather-stats.js";
import { renderStats } from "../../src/query/stats/render-stats.js";
import { openStore } from "../../src/store/open-store.js";
import { saveReadings } from "../../src/store/save-readings.js";
import { comment, pull, REPO, storeOf } from "../support/history.js";
import { folder, precedent } from "../support/run.js";

const ASK = "Please add a unit test for this.";
const history = [
  pull(1, [comment(ASK, { commentId: "1" }), comment("LGTM", { kind: "review" })], { title: "[Bugfix] Mend it" }),
  pull(40, [
    comment(ASK),
    comment("Rebased.", { kind: "conversation", author: "contributor" }),
    comment("Summary", { isBot: true }),
  ]),
  pull(41, [comment(ASK, { path: "other.py" })], { repo: "example/gadgets" }),
];

describe("stats", () => {
  it("counts a database that was never mined, and leaves it as it was", () => {
    const file = join(folder(), "reviews.db");
    storeOf(history, file).close();
    const stats = gatherStats(openStore(file, "read"), {});
    expect(stats).toMatchObject({
      pulls: 3,
      comments: 6,
      repos: [{ comments: 1 }, { repo: REPO, coverage: "imported", kinds: { inline: 3, review: 1, conversation: 1 } }],
      fates: { feedback: 3, bot: 1, author: 1, chatter: 1, unread: 0 },
      categories: [
        { category: "all", concerns: { tests: 3 } },
        { category: "bugfix", feedback: 1 },
      ],
      months: [
        { month: "2025-01", feedback: 1 },
        { month: "2025-02", feedback: 2 },
      ],
      files: [
        { path: "src/widget.py", pulls: 2 },
        { path: "other.py", pulls: 1 },
      ],
    });
    expect(renderStats(stats)).toMatch(/kept as feedback +3 +50/);
    expect(openStore(file, "read").prepare("SELECT * FROM feedback").all()).toEqual([]);
  });

  it("keeps the concern that mining gave", () => {
    const store = storeOf(history);
    saveReadings(store, [
      { repo: REPO, kind: "inline", commentId: "1", dropped: null, concern: "security", outcome: "unknown" },
    ]);
    expect(gatherStats(store, {}).categories[0].concerns).toMatchObject({ security: 1, tests: 2 });
  });

  it.each([
    [{ repo: [REPO] }, 5],
    [{ category: ["bugfix"] }, 2],
    [{ since: "2025-02-01T00:00:00Z" }, 4],
  ])("narrows to %j", (options, comments) => {
    expect(gatherStats(storeOf(history), options).comments).toBe(comments);
  });

  it("says so when there is too much to read on the spot", async () => {
    const cwd = folder();
    storeOf(
      [
        pull(
          1,
          Array.from({ length: 25_001 }, () => comment("x")),
        ),
      ],
      join(cwd, "data", "reviews.db"),
    ).close();
    const result = await precedent(["stats", "--json"], { cwd });
    expect(result.json().fates.unread).toBe(25_001);
    expect(result.stderr).toMatch(/25,001 comments that mine has not read/);
  });

  it("copes with an empty database", () => {
    expect(renderStats(gatherStats(storeOf([]), {}))).toBe("0 pulls and 0 comments in 0 repositories");
  });
});
