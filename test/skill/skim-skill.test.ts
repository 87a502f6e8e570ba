import { describe, expect, it } from "vitest";
import { applyCuration } from "../../src/skill/curation/apply-curation.js";
import { listCurated } from "../../src/skill/curation/curate-skill.js";
import { parseCuration } from "../../src/skill/curation/curation-file.js";
import { curationSchema } from "../../src/skill/curation/curation-schema.js";
import { parseSkill } from "../../src/skill/read-skill.js";
import { skillText } from "../../src/skill/skill-text.js";
import { skimSkill } from "../../src/skill/skim-skill.js";
import { folder } from "../support/run.js";
import { ids, range, rule, skill } from "../support/skill.js";

const long = rule("long", range(1, 60), { why: 'It says "evidence": [\n]', triggers: { evidence: 1 } });
for (const entry of long.evidence) entry.path = "app/[slug] ]/页.ts";
const mined = skill([long, rule("edge", range(1, 20)), rule("later", range(50, 90)), rule("none", [])]);
const text = skillText(mined);
const cut = { ...mined, rules: mined.rules.map((each) => ({ ...each, evidence: each.evidence.slice(0, 20) })) };
const open = async (yaml, json = text) => skimSkill(json, "rules.json").open(parseCuration(yaml, "curation.yaml"));

it("writes each comment of the evidence on one line, and reads it all back", () => {
  expect(text.match(/^ +\{"repo":.*"commentId":.*\},?$/gm)).toHaveLength(121);
  expect(parseSkill(text, "rules.json")).toEqual(mined);
});

it.each([
  ["as written", text],
  ["with CRLF and a BOM", `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ["as UTF-16", Buffer.from(`\ufeff${text}`, "utf16le")],
  ["reformatted", JSON.stringify(mined, null, 2)],
  ["with its rules first", JSON.stringify({ rules: [], ...mined })],
  ["on one line", JSON.stringify(mined)],
])("skims a rules.json %s", (_name, content) => {
  expect(skimSkill(content, "rules.json")).toMatchObject({ name: mined.name, routing: mined.routing });
  expect(skimSkill(content, "rules.json").open()).toEqual(cut);
});

it("refuses a file that was cut short in its evidence, once its rules are needed", () => {
  const skimmed = skimSkill(text.slice(0, text.indexOf("long-40")), "rules.json");
  expect(skimmed.name).toBe(mined.name);
  expect(skimmed.open).toThrow(/Restore it/);
});

it.each([
  ["a conflict marker", `<<<<<<< HEAD\n${text}`, /Restore it/],
  ["nothing in it", "", /Restore it/],
  ["a newer format", JSON.stringify({ ...mined, formatVersion: 99 }), /Upgrade precedent/],
])("refuses at once a file with %s", (_name, content, message) => {
  expect(() => skimSkill(content, "rules.json")).toThrow(message);
});

describe("a curation.yaml that was edited by hand", () => {
  it("takes effect before the skill is rendered again", async () => {
    const { rules } = await open("reject: long\nedit:\n  edge: {severity: high}");
    expect(ids(rules)).toEqual(["edge", "later", "none"]);
    expect(rules[0].severity).toBe("high");
  });

  it("brings a rule back when its rejection is deleted", async () => {
    const rejected = applyCuration(mined, mined.rules, curationSchema.parse({ reject: "long" }));
    expect(ids((await open("# nothing\n", skillText(rejected))).rules)).toContain("long");
  });

  it("counts every pull of a merge", async () => {
    expect((await open("merge: {long: later}")).rules[0].pullCount).toBe(90);
  });

  it("gets the line of a mistake", () => expect(open("\nrejcet: long")).rejects.toThrow(/^curation\.yaml:2: /));

  it("marks its skill as stale", () => {
    const files = { "a/rules.json": text, "a/curation.yaml": "reject: long", "b/rules.json": text };
    const out = folder({ ...files, "b/curation.yaml": "# nothing" });
    expect(listCurated(out).map(({ skill, stale }) => [skill.rules.length, stale])).toEqual([
      [3, true],
      [4, false],
    ]);
  });
});
