import fc from "fast-check";
import { expect, it } from "vitest";
import { renderSkill } from "../../src/skill/render-skill.js";
import { loadTemplate } from "../../src/text/load-template.js";
import { folder } from "../support/run.js";
import { rule, skill } from "../support/skill.js";

const EXPANDED = /\$(\d|ARGUMENTS|\{CLAUDE_)|(^|[\s。])@[^\s@]|\bultrathink\b|!`/;

it("leaves nothing in a value that an agent would expand", () => {
  const source = "{{v}}\n{{code v}} {{codeBlock v}}\n{{quote v}}\n{{cell v}} {{link v url}}";
  const render = loadTemplate("a.hbs", { overrides: folder({ "a.hbs": source }), format: "agent" });
  const pieces = [
    "$",
    "1",
    "ARGUMENTS",
    "{CLAUDE_X}",
    "@",
    "~/a",
    '"',
    " ",
    "\n",
    "。",
    "\\",
    "`",
    "```",
    "!",
    "\u200b",
  ];
  const property = fc.property(fc.array(fc.constantFrom(...pieces, "ultrathink"), { maxLength: 12 }), (parts) => {
    expect(render({ v: parts.join(""), url: "https://example.com/$1" })).not.toMatch(EXPANDED);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

it("keeps a template's own placeholder, and code that no agent expands", () => {
  const overrides = folder({ "a.hbs": "Review $ARGUMENTS: {{v}}" });
  const v = "`@property`, `$HOME` and `@@ -1 +1 @@`";
  expect(loadTemplate("a.hbs", { overrides, format: "agent" })({ v })).toBe(`Review $ARGUMENTS: ${v}`);
});

it("defuses SKILL.md, and keeps the exact code in the references, which agents only read", () => {
  const files = renderSkill(skill([rule("a", [1, 2, 3], { title: "Quote `$1` and `cat @./a` and `$ARGUMENTS`" })]));
  expect(files.get("SKILL.md")).toContain("Quote `$ 1`");
  expect(files.get("SKILL.md")).not.toMatch(EXPANDED);
  expect(files.get("references/review-checklist.md")).toContain("Quote `$1`");
});
