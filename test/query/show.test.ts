import { describe, expect, it } from "vitest";
import { lookUp } from "../../src/query/show/look-up.js";
import { renderShown } from "../../src/query/show/render-shown.js";
import { renderRule, showRule } from "../../src/query/show/show-rule.js";
import { skillSchema } from "../../src/skill/skill-schema.js";
import { comment, pull, REPO, storeOf } from "../support/history.js";
import { folder, precedent } from "../support/run.js";

const URL = `https://github.com/${REPO}/pull/7`;
const store = storeOf([
  pull(7, [
    comment("Guard this.", { commentId: "900", hunk: "@@ -1 +1 @@\n-old\n+new\u001b[2J", resolved: true }),
    comment("Guarded.", { commentId: "899", threadId: "900", replyTo: "900", author: null }),
    comment("Ship it.", { commentId: "55", kind: "review", reviewState: "APPROVED" }),
    comment("Thanks.", { commentId: "55", kind: "conversation" }),
  ]),
  pull(8),
  pull(8, [], { repo: "example/gadgets" }),
]);
const bodies = ({ threads }) => threads.flatMap(({ comments }) => comments.map(({ body }) => body));

describe("show", () => {
  it.each([
    URL,
    `${URL}/files?w=1`,
    `<${URL}>`,
    "Example/Widgets#7",
    "widgets#7",
    "#7",
    " 7 ",
    `https://api.github.com/repos/${REPO}/pulls/7`,
  ])("takes %s for the pull", (ref) => {
    expect(lookUp(store, ref)).toMatchObject({ type: "pull", repo: REPO, pull: 7, threads: { length: 3 } });
  });

  it.each([`${URL}#discussion_r900`, `${URL}/files#r899`, "899", "discussion_r900"])(
    "takes %s for the thread",
    (ref) => {
      expect(bodies(lookUp(store, ref))).toEqual(["Guard this.", "Guarded."]);
    },
  );

  it("tells the kinds of comment apart by the link", () => {
    expect(bodies(lookUp(store, `${URL}#issuecomment-55`))).toEqual(["Thanks."]);
    expect(bodies(lookUp(store, `${URL}#pullrequestreview-55`))).toEqual(["Ship it."]);
  });

  it.each([
    ["#8", /example\/gadgets#8, example\/widgets#8/],
    ["55", /several things/],
    ["widgets#99", /not in the database/],
    [`${URL}#discussion_r1`, /Comment 1 of/],
    ["gizmos#7", /nothing of gizmos/],
  ])("does not guess at %s", (ref, message) => {
    expect(() => lookUp(store, ref)).toThrow(message);
  });

  it("prints the hunk and the replies, without control characters", () => {
    expect(renderShown(lookUp(store, "900")).split("\n").slice(2)).toEqual([
      "src/widget.py:10 (resolved)",
      `${URL}#r900`,
      "  │ @@ -1 +1 @@",
      "  │ -old",
      "  │ +new[2J",
      "  reviewer, 2025-01-07",
      "    Guard this.",
      "  a deleted account, 2025-01-07",
      "    Guarded.",
    ]);
  });

  it("prints a rule with its threads, and links the evidence that is not stored", () => {
    const evidence = [7, 70].map((number) => ({
      repo: REPO,
      pull: number,
      commentId: `${893 + number}`,
      url: `link-${number}`,
    }));
    const rules = [{ id: "guard", title: "Guard it.", concern: "api", severity: "low", evidence }];
    const skills = [skillSchema.parse({ formatVersion: 1, name: "widgets-review-all", category: "all", rules })];
    expect(renderRule(showRule(store, skills, "all/Guard"))).toMatch(
      /^Guard it\..*Guarded\..*not in the database:\n {2}link-70$/s,
    );
    expect(() => showRule(store, skills, "nope")).toThrow(/No pull, comment or rule/);
  });

  it("shows the sample in an empty folder", async () => {
    const result = await precedent(["show", "makebelieve#101", "--sample", "--json"], { cwd: folder() });
    expect(result.json()).toMatchObject({ type: "pull", pull: 101 });
  });
});
