import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { format, getFileInfo } from "prettier";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { writeSkill } from "../../src/mining/evolve/plan-skill.js";
import { orders } from "../../src/skill/curation/make-decisions.js";
import { mergeCurations } from "../../src/skill/curation/merge-curations.js";
import { project } from "../support/curate.js";
import { gitIn } from "../support/git.js";
import { precedent, ROOT } from "../support/run.js";
import { draft, range, rule } from "../support/skill.js";
import { snapshot } from "../support/team.js";

const TARGETS = ["claude", "agents-md", "copilot", "cursor", "bugbot", "coderabbit", "ast-grep"];
const RULES = ["alpha", "beta", "gamma", "delta"].map((id, index) =>
  rule(id, range(1, 8 - index), {
    title: `Keep *${id}* out of \`a_b | c\`, snake_case_names and 2 * 3.`,
    why: 'It\'s "slow" (very), _really_.',
    paths: ["src/**/*.ts"],
    detectors: [{ kind: "syntax", language: "python", rule: { pattern: `${id}($A, "x")` }, paths: ["*.py"] }],
    contrast: { wrong: "const a = {b:'c'}", right: "run(x => x,[1,2])" },
  }),
);
const skillFiles = (out) => Object.entries(snapshot(out)).filter(([path]) => !path.endsWith("curation.yaml"));

describe("a merge of two branches", () => {
  async function merged({ ours, theirs, style = "merge", skills = { all: RULES }, start = [] }) {
    const made = await project(skills);
    const { git, commit } = gitIn(made.cwd);
    const step = async (work) => {
      await (typeof work === "function" ? work(made) : made.decide(work));
      made.exportTo(TARGETS);
      commit();
    };
    await step(start);
    git("checkout", "-qb", "other");
    await step(theirs);
    git("checkout", "-q", "main");
    await step(ours);
    expect(git("-c", `merge.conflictStyle=${style}`, "merge", "other").status).toBe(1);
    return { ...made, git, commit };
  }

  const cases = ["merge", "diff3", "zdiff3"].flatMap((style) => [
    [style, "beta", false],
    [style, "delta", true],
  ]);
  it.each(cases)(
    "is mended in the style %s, with alpha and %s rejected (markers committed: %s)",
    async (style, id, committed) => {
      const decisions = [orders.reject("alpha", "Noise."), orders.reject(id, "Noise.")];
      const made = await merged({ ours: decisions[0], theirs: decisions[1], style });
      if (committed) made.commit();
      expect(() => made.skillOf("all")).toThrow(/rules\.json has a merge conflict\. Run precedent rules apply/);
      expect((await made.apply()).warnings).toEqual([]);
      made.exportTo(TARGETS);

      const straight = await project({ all: RULES });
      await straight.decide(decisions);
      straight.exportTo(TARGETS);
      rmSync(join(made.cwd, ".git"), { recursive: true });
      expect(snapshot(made.cwd)).toEqual(snapshot(straight.cwd));
    },
  );

  it("keeps a restoration, and the decisions for every skill", async () => {
    const { apply, idsOf } = await merged({
      skills: { all: RULES, audio: RULES },
      start: orders.reject("alpha"),
      ours: [orders.reset("alpha"), orders.reject("beta")],
      theirs: orders.reject("gamma"),
    });
    await apply();
    expect(["all", "audio"].map(idsOf)).toEqual([
      ["alpha", "delta"],
      ["alpha", "delta"],
    ]);
  });

  it("in one skill's decisions is mended beside a file for every skill", async () => {
    const { apply, idsOf } = await merged({
      start: ({ decide }) => decide(orders.reject("alpha"), { everywhere: true }),
      ours: orders.reject("beta"),
      theirs: orders.reject("gamma"),
    });
    expect((await apply()).warnings).toEqual([]);
    expect(idsOf("all")).toEqual(["delta"]);
  });

  it("keeps the rules of the side that mined further", async () => {
    const later = draft([...RULES, rule("new", [20, 21])], { to: "2025-07-01T00:00:00Z" });
    const { apply, idsOf } = await merged({
      ours: orders.reject("alpha"),
      theirs: ({ dirOf }) => writeSkill(dirOf("all"), later, {}),
    });
    await apply();
    expect(idsOf("all")).toEqual(["beta", "gamma", "delta", "new"]);
  });

  it("says where the two disagree, and keeps both sides' comments", () => {
    const ours = "# Mine.\naccept: a\nedit:\n  b: { title: Ours., why: Because. }\n";
    const theirs = "reject: a # Theirs.\nedit:\n  b: { title: Other., severity: high }\n";
    const { text, clashes } = mergeCurations({ base: "", ours, theirs }, "curation.yaml");
    expect(parse(text)).toEqual({ reject: ["a"], edit: { b: { title: "Ours.", why: "Because.", severity: "high" } } });
    expect(text.match(/#.*/g).sort()).toEqual(["# Mine.", "# Theirs."]);
    expect(clashes).toEqual([expect.stringContaining("edit.b.title"), expect.stringContaining("accepts a")]);
  });
});

describe("a diff of rules.json", () => {
  const changedLines = (before, after) => {
    const [old, now] = [before, after].map((text) => text.split("\n").map((line) => line.replace(/,$/, "")));
    return now.filter((line) => !old.includes(line)).map((line) => /"(\w+)"/.exec(line)?.[1]);
  };

  it("is a line for a rejection, and leaves out the rules whose figures only drifted", async () => {
    const mined = (drift, pulls) => [
      rule("alpha", range(1, pulls)),
      rule("beta", [1, 2, 3], { nature: "general", score: 30.01 + drift, triggers: { "word:fix": 0.4 + drift } }),
    ];
    const { dirOf, mine, decide } = await project({ all: mined(0, 11) });
    const text = () => readFileSync(join(dirOf("all"), "rules.json"), "utf8");
    const first = text();
    await mine("all", mined(0.1, 12));
    const second = text();
    expect(changedLines(first, second)).toEqual([
      "pullCount",
      "score",
      "scoreFactors",
      "repo",
      "checksums",
      "fingerprints",
    ]);
    await decide(orders.reject("alpha"));
    expect(changedLines(second, text())).toEqual(["setAside", "status", "checksums", "fingerprints"]);
  });
});

describe("a formatter", () => {
  async function reformat(cwd, options) {
    for (const [path, text] of Object.entries(snapshot(cwd))) {
      const parser = path.endsWith(".mdc") ? "markdown" : (await getFileInfo(path)).inferredParser;
      if (parser) writeFileSync(join(cwd, path), await format(text, { ...options, parser }));
    }
  }

  it.each([
    {},
    { proseWrap: "always", printWidth: 50, singleQuote: true, tabWidth: 4, semi: false, endOfLine: "crlf" },
  ])("makes no hand edit, with %j", async (options) => {
    const { cwd, decide, mine, exportTo, dirOf } = await project({ all: RULES });
    await decide(orders.reject("delta"));
    exportTo(TARGETS);
    const before = snapshot(cwd);
    await reformat(cwd, options);
    expect(snapshot(cwd)).not.toEqual(before);

    expect(await mine("all", RULES)).toMatchObject({ status: "unchanged", warnings: [] });
    expect(exportTo(TARGETS, { dryRun: true })).toEqual([]);
    await decide(orders.reject("alpha"));
    exportTo(TARGETS);
    expect(
      Object.entries(snapshot(cwd)).filter(([path, text]) => /\.mdc?$/.test(path) && text.includes("alpha")),
    ).toEqual([]);

    const file = join(dirOf("all"), "SKILL.md");
    writeFileSync(file, readFileSync(file, "utf8").replace("Keep", "Leave"));
    await expect(decide(orders.reject("beta"))).rejects.toThrow("edited by hand");
  });

  it("does not hide a rewording that is all punctuation", async () => {
    const { cwd, decide, exportTo } = await project({ all: [rule("alpha", [1, 2], { title: "Eat, then go." })] });
    exportTo(TARGETS);
    await decide(orders.edit("alpha", { title: "Eat; then go." }));
    exportTo(TARGETS);
    expect(
      Object.entries(snapshot(cwd)).filter(([path, text]) => !path.endsWith(".json") && text.includes("Eat,")),
    ).toEqual([]);
  });
});

it("exports again after a kill, though the skill has changed since", async () => {
  const env = (KILL_AT) => ({ KILL_AT, NODE_OPTIONS: `--import "${join(ROOT, "test/support/kill-at.mjs")}"` });
  const { cwd, decide, exportTo } = await project({ all: RULES });
  for (const [index, { id }] of RULES.slice(0, 3).entries()) {
    const killed = await precedent(["export", "--to", "claude"], { cwd, env: env(`file:${10 + 4 * index}`) });
    expect(killed.signal).toBe("SIGKILL");
    await decide(orders.reject(id));
  }
  exportTo(["claude"]);
  expect(
    Object.entries(snapshot(join(cwd, ".claude/skills"))).filter(([path]) => !path.includes(".precedent-export")),
  ).toEqual(skillFiles(join(cwd, "generated-skills")));
});
