import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { nameSkill } from "../../src/skill/name-skill.js";
import { renderSkill, validateSkill } from "../../src/skill/render-skill.js";
import { FORBIDDEN, hostileText, tokensOf, typesOf } from "../support/markdown.js";
import { folder } from "../support/run.js";
import { range, rule, skill } from "../support/skill.js";

const SECTIONS = [
  "Overview",
  "Quick Checklist",
  "Detailed Review Areas",
  "Common Pitfalls",
  "Approval Criteria",
  "Anti-Patterns",
  "References",
];
const sectionsOf = (markdown) =>
  tokensOf(markdown.replace(/^---\n.*\n.*\n---\n/, "")).flatMap((token, index, all) =>
    token.type === "heading_open" && token.tag === "h2" ? [all[index + 2].content] : [],
  );
const section = (markdown, heading) => markdown.split(`## ${heading}\n`)[1].split("\n## ")[0];

function filledWith(text) {
  const fields = { title: `x${text}`, why: text, lookFor: [text], antiPattern: text, symbols: [text], paths: [text] };
  const rules = [rule("a", [1, 2], fields), rule("b", [3], { ...fields, kind: "approval" })];
  rules[0].examples = [{ ...rules[0].evidence[0], path: text, quote: text, hunk: text }];
  return skill(rules, { category: "x", title: text, warnings: [text], routing: { paths: [text] } });
}

describe("a rendered skill", () => {
  it("keeps its shape, and parses again, whatever comments say", () => {
    const property = fc.property(hostileText, (text) => {
      const files = renderSkill(filledWith(text));
      const [, frontMatter] = files.get("SKILL.md").split("---");
      expect(Object.keys(parse(frontMatter))).toEqual(["name", "description"]);
      expect(frontMatter.trim().split("\n")).toHaveLength(2);
      expect(sectionsOf(files.get("SKILL.md"))).toEqual(SECTIONS);
      expect(sectionsOf(files.get("references/review-examples.md"))).toHaveLength(1);
      for (const markdown of files.values()) {
        expect(markdown).not.toMatch(FORBIDDEN);
        expect(typesOf(markdown).filter((type) => /html|image/.test(type))).toEqual([]);
        const links = tokensOf(markdown).filter(({ type }) => type === "link_open");
        for (const token of links)
          expect(token.attrGet("href")).toMatch(/^(references\/|https:\/\/github\.com\/example)/);
      }
    });
    fc.assert(property, { seed: 17, numRuns: 100 });
  });

  it("stays short however many rules there are, and quotes only in its references", () => {
    const rules = range(1, 300).map((n) =>
      rule(`r${n}`, range(1, 40), { why: "Why.", lookFor: range(1, 9).map(String), antiPattern: "A." }),
    );
    for (const one of rules)
      one.examples = [{ ...one.evidence[0], quote: "words of a reviewer", hunk: "+their_code()" }];
    const files = renderSkill(skill(rules));
    expect(files.get("SKILL.md").split("\n").length).toBeLessThan(250);
    expect(section(files.get("SKILL.md"), "Quick Checklist").match(/40 of 100 PRs/g)).toHaveLength(15);
    expect(files.get("SKILL.md")).not.toMatch(/words of a reviewer|their_code/);
    expect(files.get("references/review-examples.md")).toContain(
      "```diff\n+their_code()\n```\n\n> words of a reviewer",
    );
    for (const path of files.keys()) if (path !== "SKILL.md") expect(files.get("SKILL.md")).toContain(`](${path})`);
  });

  it("says which rules have five pulls, both repositories, or belong to the category", () => {
    const wide = rule("wide", range(1, 5), { lift: 3.2 });
    wide.evidence[0].repo = "example/gadgets";
    const sources = [
      { repo: "example/widgets", pulls: 7 },
      { repo: "example/gadgets", pulls: 3 },
    ];
    const checklist = section(
      renderSkill(skill([wide, rule("narrow", [1, 2])], { sources })).get("SKILL.md"),
      "Quick Checklist",
    );
    expect(checklist).toContain("1. Check wide. (5 of 10 PRs, established, both repositories, 3× as common here)");
    expect(checklist).toContain("2. Check narrow. (2 of 10 PRs)");
  });

  it("says so in a line where a section has no evidence", () => {
    const markdown = renderSkill(skill([])).get("SKILL.md");
    for (const heading of SECTIONS.slice(1, -1))
      expect(section(markdown, heading).trim()).toMatch(/^[^\n]*\bno\b[^\n]*$/i);
  });
});

describe("a user's template", () => {
  const render = (template) =>
    renderSkill(skill([rule("a", [1], { title: "# Ask @anyone" })]), folder({ "skill/SKILL.md.hbs": template }));

  it("replaces one file, and is sanitised without asking", () => {
    const files = render("\ufeff{{#each rules}}\r\n{{title}}\r\n{{/each}}\r\n");
    expect(files.get("SKILL.md")).toMatch(/^---\nname: widgets-review-all\n.*\n---\n\n\\# Ask \(someone\)\n$/);
    expect(files.get("references/common-issues.md")).toContain("# Common issues");
  });

  it.each([
    ["{{#each rules}}", /SKILL\.md\.hbs: Parse error on line 1/],
    ["---\nname: {{name}}\ndescription: a: b\n---\n", /not YAML/],
    ["---\nname: other\ndescription: x\n---\n", /its folder is widgets-review-all/],
    ['---\nname: {{name}}\ndescription: "a --- b"\n---\n', /not YAML/],
    ["---\nname: {{name}}\ndescription: x\npaths: y\n---\n", /paths/],
    ["x\n".repeat(500), /under 500/],
  ])("is refused when it breaks the skill (%#)", (template, message) =>
    expect(() => render(template)).toThrow(message),
  );
});

describe("a skill's name", () => {
  it.each([
    [["vllm-project/vllm-omni", "VLLM-project/vllm"], "tts-audio", "vllm-omni-review-tts-audio"],
    [["vllm-project/vllm"], "all", "vllm-review-all"],
    [["some/My_Repo.cpp", "some/other"], "café", "my-repo-cpp-review-cafe"],
  ])("of %j and %s", (repos, category, name) => expect(nameSkill(repos, category)).toBe(name));

  it("is valid whatever the repository and the category are called", () => {
    const text = fc.string({ unit: "grapheme", maxLength: 120, size: "max" });
    const property = fc.property(
      fc.oneof(text, fc.lorem({ maxCount: 30 })),
      fc.oneof(text, fc.lorem({ maxCount: 30 })),
      (repo, category) => {
        const name = nameSkill([`o/${repo}`], category);
        expect(validateSkill(`---\nname: ${name}\ndescription: x\n---\n`, name)).toEqual([]);
      },
    );
    fc.assert(property, { seed: 2, numRuns: 300 });
  });

  it("differs for categories that differ only in what a name cannot hold", () => {
    const names = ["量化", "扩散", `${"long-".repeat(20)}a`, `${"long-".repeat(20)}b`].map((category) =>
      nameSkill(["o/r"], category),
    );
    expect(new Set(names).size).toBe(4);
  });
});
