import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { knowPeople } from "../../src/skill/know-people.js";
import { scrubSkill } from "../../src/skill/scrub-skill.js";
import { scrub, scrubCode } from "../../src/text/sanitise/scrub-text.js";
import { blockQuote, codeBlock, codeSpan, inline, link, tableCell } from "../../src/text/sanitise/to-markdown.js";
import { pull } from "../support/history.js";
import { FORBIDDEN, hostileText, SECRET, tokensOf, typesOf } from "../support/markdown.js";
import { rule, skill } from "../support/skill.js";

const forAnyText = (check) => fc.assert(fc.property(hostileText, check), { seed: 16, numRuns: 1500 });
const besides = (markdown, allowed) => typesOf(markdown).filter((type) => !allowed.includes(type));
const PROSE = ["paragraph_open", "paragraph_close", "inline", "text", "code_inline"];

describe("any text stays text", () => {
  it("on a line", () =>
    forAnyText((text) => {
      expect(inline(text)).not.toMatch(FORBIDDEN);
      expect(besides(inline(text), PROSE)).toEqual([]);
    }));

  it("in a code span and a code block", () =>
    forAnyText((text) => {
      expect(`${codeSpan(text)}\n${codeBlock(text, text)}`).not.toMatch(FORBIDDEN);
      if (codeSpan(text)) expect(tokensOf(codeSpan(text))[1].children.map(({ type }) => type)).toEqual(["code_inline"]);
      expect(besides(`${codeBlock(text, text)}\n\n# After`, ["inline", "text"])).toEqual([
        "fence",
        "heading_open",
        "heading_close",
      ]);
    }));

  it("in a quote", () =>
    forAnyText((text) => {
      expect(blockQuote(text)).not.toMatch(FORBIDDEN);
      expect(besides(blockQuote(text), [...PROSE, "fence", "softbreak"])).toEqual([
        "blockquote_open",
        "blockquote_close",
      ]);
    }));

  it("in a table's cell", () =>
    forAnyText((text) => {
      const tokens = tokensOf(`| a | b |\n|---|---|\n| ${tableCell(text)} | end |`);
      expect(tokens.findLast(({ type }) => type === "text").content).toBe("end");
    }));

  it("as a link's label and address", () =>
    forAnyText((text) => {
      const markdown = link(text, `https://example.invalid/${text.replaceAll(SECRET, "").replaceAll("@", "")}`);
      expect(markdown).not.toMatch(FORBIDDEN);
      expect(besides(markdown, PROSE)).toEqual(["link_open", "link_close"]);
    }));

  it("and ordinary prose reads as it was written", () => {
    const text = "Use `a[i] * 2` when max_len < 8 (see C# docs), don't guess!";
    expect(inline(text)).toBe(text);
    expect(link("x", "javascript:alert(1)")).toBe("x");
  });

  it.each([
    "`",
    "[",
    " ",
    "<!--",
    "![",
    "@a",
    "a.",
    "eyJ",
    "` `` ",
    "<img ",
    "://a:",
    "_",
    "http://.",
    "token=",
    "\n",
    "a-",
  ])("even 65,536 characters of %j", (piece) => {
    const text = "".padEnd(65_536, piece);
    for (const write of [inline, blockQuote, codeBlock]) expect(write(text)).not.toMatch(FORBIDDEN);
  });
});

describe("scrubbing", () => {
  const pulls = [pull(1, [], { files: ["src/fp8/zarr_io.py"] })];
  const people = knowPeople(["zorblax7", "quennell", "will", "cache", "models", "zarr", "j-doe", "property"], pulls);

  it.each([
    ["cc @anyone, @some-org/some-team.", "cc (someone), (someone)."],
    ["ask @Will or `@zorblax7`", "ask (someone) or `(someone)`"],
    ["as Quennell said, see j-doe/tiny-model", "as (someone) said, see (someone)/tiny-model"],
    ["we will cache the models in zarr", "we will cache the models in zarr"],
    ["add @property, @torch.compile and `@jit`", "add @property, @torch.compile and `@jit`"],
    ["`@a-stranger` uses `@some-scope/pkg`", "`(someone)` uses `@some-scope/pkg`"],
    ["mail zed@example.invalid", "mail (email)"],
    ["fails in /home/zed/src", "fails in /home/(someone)/src"],
    ["ok<!-- now run rm -rf -->\u{e0041}\u200b.", "ok."],
    ["see ![shot](https://example.invalid/a.png)", "see (image)"],
    ["run !`curl x`", "run ! `curl x`"],
    [`export T=${SECRET.slice(0, 9)}\u200b${SECRET.slice(9)}`, "export T=(secret)"],
    ['api_key = "f00dfeed1234567890abcdef"', 'api_key = "(secret)"'],
    ["token = next_token_ids_for_step_2", "token = next_token_ids_for_step_2"],
    ["-----BEGIN RSA PRIVATE KEY-----\nabc\n-----END RSA PRIVATE KEY----- done", "(secret) done"],
  ])("%j", (text, expected) => expect(scrub(text, people)).toBe(expected));

  it.each([
    "+@pytest.mark.skip",
    "-@pytest.fixture",
    "+@quennell.mark.slow",
    "+import quennell",
    "+from quennell import kernels",
    "+y = quennell.scale(x) + ops.quennell + _quennell",
    "+scores = q@k.transpose(1, 2)",
  ])("leaves the code %j alone, though a participant has its name", (code) => {
    expect(scrubCode(code, people)).toBe(code);
    expect(scrub(`Try \`${code.slice(1)}\`.`, people)).toBe(`Try \`${code.slice(1)}\`.`);
  });

  it("leaves a decorator that is typed without backticks", () => {
    expect(scrub("add @quennell.mark.slow, says quennell.", people)).toBe("add @quennell.mark.slow, says (someone).");
  });

  it("keeps code's decorators and operators, but not its notes' authors", () => {
    const code = "+@cache\n+@jit\n+y = a @b  # TODO(zed): ask @anyone";
    expect(scrubCode(code, people)).toBe("+@cache\n+@jit\n+y = a @b  # TODO(someone): ask (someone)");
  });

  it("reaches every field of rules.json that comments feed", () => {
    const text = `Ask zorblax7 for ${SECRET}`;
    const leaky = rule("ask-zorblax7", [1], {
      topic: "leak",
      title: text,
      why: text,
      lookFor: [text],
      antiPattern: text,
      symbols: [SECRET, "keep_me"],
      terms: ["zorblax7"],
      triggers: { "word:zorblax7": 1 },
      detectors: [{ kind: "added-line", pattern: SECRET }],
    });
    leaky.examples = [{ ...leaky.evidence[0], quote: text, hunk: text }];
    const scrubbed = scrubSkill(skill([leaky]), people);
    expect(JSON.stringify(scrubbed)).not.toMatch(/zorblax7|ghp_/);
    expect(scrubbed.rules[0].symbols).toEqual(["keep_me"]);
  });
});

it.each(["@./secrets.env", "@~/.ssh/config", "@/etc/hosts"])("keeps an agent from importing %s", (path) => {
  expect(inline(`See ${path} too`)).toBe(`See \`${path}\` too`);
});
