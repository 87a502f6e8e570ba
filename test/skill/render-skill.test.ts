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
  Object.assign(fields, { area: `x${text}`, contrast: { wrong: text, right: text }, statedIn: [text] });
  const rules = [rule("a", [1, 2], fields), rule("b", [3], { ...fields, kind: "approval" })];
  rules[0].examples = [{ ...rules[0].evidence[0], path: text, quote: text, hunk: text }];
  const lessons = [rule("c", [4], { ...fields, nature: "lesson" })];
  return skill(rules, { lessons, category: "x", title: text, warnings: [text], routing: { paths: [text] } });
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

describe("SKILL.md", () => {
  const convention = (n, fields) => rule(`c${n}`, [1, 2, 3], { nature: "convention", why: `Reason ${n}.`, ...fields });
  const lesson = (id, path) => rule(id, [9], { nature: "lesson", paths: [path] });
  const page = (rules, fields) => renderSkill(skill(rules, fields)).get("SKILL.md");
  const times = (text, part) => text.split(part).length - 1;

  it("explains each convention once, under its area of the code", () => {
    const markdown = page([
      convention(1, { area: "Scheduler", contrast: { wrong: "a[i]", right: "a.at(i)" }, symbols: ["Clock"] }),
      convention(2, { area: "Cache", contrast: { wrong: "lock()\nuse()", right: "with lock():\n  use()" } }),
      convention(3, { area: "scheduler" }),
    ]);
    const areas = section(markdown, "Detailed Review Areas");
    expect(areas.match(/^### .*|\*\*.*\*\*/gm)).toEqual([
      "### Scheduler",
      "**Check c1.**",
      "**Check c3.**",
      "### Cache",
      "**Check c2.**",
    ]);
    expect(areas).toContain("Reviewers name `Clock`.");
    expect(areas).toContain("  - Wrong: `a[i]`\n  - Right: `a.at(i)`");
    expect(areas).toContain("```diff\n- lock()\n- use()\n+ with lock():\n+   use()\n```");
    expect(times(markdown, "Reason 1.")).toBe(1);
  });

  it("repeats nothing of the checklist as a condition for approval or an anti-pattern", () => {
    const kinds = (n) => (n % 7 === 2 ? { kind: "approval" } : { antiPattern: `Fault ${n}` });
    const markdown = page(range(1, 17).map((n) => convention(n, kinds(n))));
    expect(section(markdown, "Approval Criteria")).toContain("numbers 2 and 9 must");
    expect(section(markdown, "Approval Criteria").match(/Check c\d+/g)).toEqual(["Check c16"]);
    expect(section(markdown, "Anti-Patterns").match(/Check c\d+/g)).toEqual(["Check c17"]);
    expect([times(markdown, "Check c16."), times(markdown, "Check c17.")]).toEqual([1, 1]);
    expect(markdown.match(/^\d+(?=\. )/gm).map(Number)).toEqual(range(1, 15));
  });

  it("has the lessons as its pitfalls, by path, and general advice in one short list at the end", () => {
    const general = range(1, 20).map((n) => rule(`g${n}`, [1, 2], { nature: "general" }));
    const markdown = page([convention(1), ...general], { lessons: [lesson("l1", "z.py"), lesson("l2", "a.py")] });
    expect(section(markdown, "Common Pitfalls")).toMatch(/^\n- `a\.py`: Check l2\..*\n- `z\.py`: Check l1\./);
    const [before, advice] = markdown.split("### General advice");
    expect(before).toContain("## Anti-Patterns");
    expect(before).not.toContain("Check g");
    expect(times(advice, "Check g")).toBe(6);
  });

  it("says when all that it has is general advice", () => {
    const checklist = section(page([rule("g", [1, 2], { nature: "general" })]), "Quick Checklist");
    expect(checklist).toMatch(/Nothing peculiar to this project.*1\. Check g\./s);
  });

  it.each([100, 400, 2000])("stays under 16 KB with titles and reasons of %i characters", (length) => {
    const long = (n) => ({ title: `Rule ${n} ${"é".repeat(length)}`, why: "w".repeat(length), area: `Area ${n}` });
    const lessons = range(1, 40).map((n) => ({ ...lesson(`l${n}`, `f${n}.py`), ...long(n) }));
    const rules = range(1, 60).map((n) => convention(n, long(n)));
    const size = Buffer.byteLength(page(rules, { lessons }));
    expect(size).toBeLessThan(16_000);
    expect(size).toBeGreaterThan(8000);
  });

  it("says what it lacks without a model, what share was read, and how much is unwritten", () => {
    expect(page([convention(1)])).toContain("made with no model");
    const rules = [[], [], ["CONTRIBUTING.md"]].map((statedIn, n) => convention(n, { origin: "model", statedIn }));
    const files = renderSkill(skill(rules, { threadsRead: { read: 500, of: 2000 } }));
    expect(files.get("SKILL.md")).not.toContain("no model");
    expect(files.get("SKILL.md")).toMatch(/500 of their 2000 threads \(25%\).*2 of these 3 conventions/s);
    expect(files.get("references/review-checklist.md")).toMatch(/unwritten; `c1`.*stated in CONTRIBUTING.md; `c2`/s);
  });
});

it("changes no line of the references but a rejected rule's own, and none for a pull that raises nothing", () => {
  const rules = range(1, 30).map((n) => rule(`r${n}`));
  const before = renderSkill(skill(rules));
  const after = renderSkill(skill(rules.slice(1), { sources: [{ repo: "example/widgets", pulls: 101 }] }));
  for (const path of ["references/common-issues.md", "references/review-checklist.md"]) {
    const old = new Set(before.get(path).split("\n"));
    expect(
      after
        .get(path)
        .split("\n")
        .filter((line) => !old.has(line)),
    ).toEqual([]);
  }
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
