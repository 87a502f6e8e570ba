import { describe, expect, it } from "vitest";
import { OWN_MARKER } from "../../src/vocabulary.js";
import { comment } from "../support/history.js";
import { checksOf, read } from "./support.js";

const review = (body, fields = {}) => comment(body, { kind: "review", reviewState: "COMMENTED", ...fields });
const replyTo = (opener, author, body) =>
  comment(body, { author, threadId: opener.commentId, replyTo: opener.commentId });

describe("what is feedback", () => {
  it.each([
    ["bot", comment("Add a test.", { isBot: true })],
    ["author", comment("Add a test.", { author: "Contributor" })],
    ["generated", comment(`Add a test.\n${OWN_MARKER} finding=1 -->`)],
    ["generated", review("Add a test for the parser.\n\nGenerated with Claude Code")],
    ["chatter", comment("Add a test.", { minimized: "spam" })],
    ["chatter", comment("Nice catch!")],
    ["chatter", review("LGTM, thanks! I left a few comments.")],
    ["chatter", review("")],
    ["chatter", comment("@someone can you rebase on main?", { kind: "conversation" })],
    ["chatter", comment("When will this be released?", { kind: "conversation" })],
    ["chatter", comment("The CI failures look unrelated, retrying.", { kind: "conversation" })],
  ])("drops it as %s: %#", (reason, dropped) => {
    expect(read([dropped])).toMatchObject({ feedback: [], dropped: [{ dropped: reason }] });
  });

  it.each([
    comment("why?"),
    comment("unused"),
    comment("这里为什么不加锁"),
    comment("Add a test.", { author: null }),
    review("Thanks, this looks great! Could you also post benchmark numbers?"),
    comment("Please add a regression test.", { kind: "conversation" }),
  ])("keeps %#", (kept) => expect(read([kept]).feedback).toHaveLength(1));

  it("infers the author of a pull that is known only from its comments", () => {
    const opener = comment("Please add a test.");
    const { feedback } = read([opener, replyTo(opener, "writer", "Should it cover errors?")], {
      title: null,
      author: null,
    });
    expect(feedback.map((item) => item.comment.author)).toEqual(["reviewer"]);
  });
});

describe("asks", () => {
  it("leaves out quotes, logs, tables, code and hidden text", () => {
    const body = [
      "> Please add a test.",
      "<!-- Please add a docstring. -->",
      "<details>This is unused.</details>",
      "| typo | rename | x |",
      "2025-01-02 10:11:12 ERROR race condition",
      "```",
      "# TODO remove the debug print",
      "```",
      "Where does 4096 come from?",
    ].join("\r\n");
    expect(read([comment(body)]).feedback[0].asks.map(({ text }) => text)).toEqual(["Where does 4096 come from?"]);
  });

  it("finds each request of a long comment, down to the last clause", () => {
    const body =
      "I went through the loader twice and the design is what we agreed on, but could you add a unit test?\n\n- Please update the README.\n- Rename `x` to something descriptive.";
    expect(checksOf(body, { kind: "review" })).toEqual(["add-tests", "update-docs", "descriptive-names"]);
  });

  it("reads a paragraph of any length, but not a line of pasted data", () => {
    expect(checksOf(`Please add a test. ${"The total can change twice. ".repeat(200)}`)).toContain("add-tests");
    expect(read([comment(`add a test ${"0x1f, ".repeat(900)}`)]).feedback).toEqual([]);
  });

  it("tells a request for a benchmark from a report of one", () => {
    expect(checksOf("Can you run a benchmark on this?", { kind: "review" })).toEqual(["benchmark-evidence"]);
    expect(checksOf("I ran a benchmark on this and it is fine.", { kind: "review" })).toEqual([]);
  });

  it("tells adding an assert from dropping one", () => {
    expect(checksOf("Please add an assert here.")).toEqual(["reject-unsupported"]);
    expect(checksOf("Please drop this assert.")).toEqual(["remove-redundant-check"]);
  });

  it("reads ditto as the same reviewer's previous ask", () => {
    const { feedback } = read([
      comment("This import is unused."),
      comment("Please add a docstring.", { author: "other" }),
      comment("ditto"),
      comment("same here", { author: "third" }),
    ]);
    expect(feedback.map(({ asks }) => asks[0].checks[0].id)).toEqual([
      "remove-unused",
      "document-interface",
      "remove-unused",
    ]);
    expect(feedback[2].asks[0].quote).toBe("ditto");
  });

  it.each([
    ["+    print(x)", "", "Remove this debug print."],
    ["+    # recieve the batch", "    # receive the batch", "Fix the typo."],
    ["+    now = time.time()", "    now = frozen_clock()", "Use `frozen_clock` instead of `time.time`."],
    ["+def f(x):", "def f(x: int):", "Add the type annotation."],
    ["+    f( x )", "    f(x)", "Fix the formatting."],
    ['+    raise KeyError("bad key")', '    raise KeyError("no such user")', "Reword the error message."],
    ["+  size = user.photo.size;", "  size = user.photo?.size;", "Add a null check."],
    ["+  // Returns the size", "  // Gives its width in pixels", "How about this comment?"],
    ["+  /** The old name. */", "  /** @deprecated Use title. */", "Mark this as deprecated."],
  ])("reads a suggestion on %j as an edit", (line, suggested, text) => {
    const suggestion = comment(`\`\`\`suggestion\n${suggested}\n\`\`\``, { hunk: `@@ -1 +1 @@\n${line}` });
    expect(read([suggestion]).feedback[0].asks[0].text).toBe(text);
  });

  // Quadratic work on these would run for minutes, past the test's limit.
  it.each(["`", "[", "(", " ", "<!--", "<details", "a.", "a_", "@", "*", "![", "|", "a ", "\n", "> ", "猫"])(
    "gets through 65,536 of %j",
    (piece) => {
      const body = `Please add a test.\n\n${piece.repeat(65_536)}`;
      const lines = `Please add a test.\n\n${`${piece.repeat(900)}\n`.repeat(72)}`;
      for (const text of [body, lines]) expect(checksOf(text)).toContain("add-tests");
    },
  );
});

describe("a comment that is taken back", () => {
  const stands = (body, ...replies) => {
    const opener = comment(body);
    const { feedback } = read([opener, ...replies.map(([author, text]) => replyTo(opener, author, text))]);
    return feedback.some((item) => item.comment.commentId === opener.commentId);
  };

  it.each([
    "This is unused. Hm, the plugin loads it, so maybe ignore my comment.",
    "Please add a test.\n\nEdit: nevermind, there is one.",
    "~~Please add a test.~~",
  ])("in its own text is no evidence: %j", (body) => expect(stands(body)).toBe(false));

  it.each([
    "Please add a test, but feel free to ignore my nit.",
    "Git should ignore this file, as the build writes it.",
  ])("is not %j", (body) => expect(stands(body)).toBe(true));

  it("later in its thread is no evidence, whoever has the last word", () => {
    expect(stands("This is unused.", ["reviewer", "Never mind."], ["contributor", "OK, thanks."])).toBe(false);
    expect(stands("This is unused.", ["contributor", "The plugin reads it."], ["reviewer", "You're right."])).toBe(
      false,
    );
  });

  it("stands when the author had taken it up, or when somebody else waves it away", () => {
    expect(stands("This is unused.", ["contributor", "Removed. So was y."], ["reviewer", "You're right."])).toBe(true);
    expect(stands("This is unused.", ["bystander", "Never mind."])).toBe(true);
  });
});

describe("outcomes", () => {
  it.each([
    ["accepted", [["contributor", "Good catch, done."]], {}],
    ["accepted", [], { outdated: true }],
    ["disputed", [["contributor", "This is intentional."]], { outdated: true }],
    [
      "accepted",
      [
        ["contributor", "I don't think so."],
        ["reviewer", "It does."],
        ["contributor", "Fixed."],
      ],
      {},
    ],
    ["unknown", [["bystander", "Done."]], { resolved: true }],
  ])("is %s: %#", (outcome, replies, state) => {
    const opener = comment("This is unused.", state);
    const { feedback } = read([opener, ...replies.map(([author, body]) => replyTo(opener, author, body))]);
    expect(feedback[0].outcome).toBe(outcome);
  });
});

it.each([
  ["correctness", "What happens if the list is empty?"],
  ["tests", "Please cover this in a unit test."],
  ["performance", "This is going to be slow."],
  ["api", "Should this be an environment variable?"],
  ["architecture", "Why do we need this?"],
  ["error-handling", "Please raise an error here."],
  ["documentation", "Mention this in the docs."],
  ["security", "This logs the password."],
  ["style", "nit: rename to `count`"],
])("files feedback under %s", (concern, body) => expect(read([comment(body)]).feedback[0].concern).toBe(concern));
