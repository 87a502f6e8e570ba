import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { compareSkills } from "../../../src/mining/evolve/compare-skills.js";
import { evolveSkill } from "../../../src/mining/evolve/evolve-skill.js";
import { keepPlaces } from "../../../src/mining/evolve/keep-order.js";
import { findCloneOf, readCheckout } from "../../../src/mining/evolve/read-checkout.js";
import { applyCuration, minedRules, orphanedDecisions } from "../../../src/skill/curation/apply-curation.js";
import { curationSchema } from "../../../src/skill/curation/curation-schema.js";
import { skillSchema } from "../../../src/skill/skill-schema.js";
import { folder } from "../../support/run.js";
import { draft, ids, range, rule, skill } from "../../support/skill.js";

const evolve = (next, previous, curation = {}, more = {}) =>
  JSON.parse(
    JSON.stringify(
      skillSchema.parse(evolveSkill(next, { previous, curation: curationSchema.parse(curation), ...more })),
    ),
  );
const setAside = (skill) =>
  Object.fromEntries(skill.setAside.map(({ rule, status, reason }) => [rule.id, `${status}: ${reason}`]));

const grid = rule("snap-to-grid", [1, 2, 3], { topic: "grid", title: "Round sizes with `snap_to_grid`." });
const gridReworded = rule("no-floor-division", range(1, 6), { topic: "grid", title: "Avoid dividing widths by hand." });

describe("identity", () => {
  it("keeps a rule's id and wording as its evidence grows", () => {
    const next = evolve(draft([gridReworded]), evolve(draft([grid])));
    expect(next.rules).toMatchObject([{ id: grid.id, title: grid.title, pullCount: 6 }]);
  });

  it("takes new wording, under the old id, when asked or when the model changes", () => {
    const settings = { repos: [], llm: { backend: "handoff" } };
    const previous = evolve(draft([grid, rule("other", [8, 9])]));
    for (const next of [
      evolve(draft([gridReworded]), previous, {}, { fresh: true }),
      evolve(draft([gridReworded], { settings }), previous),
    ]) {
      expect(next.rules).toMatchObject([{ id: grid.id, title: gridReworded.title }]);
      expect(ids(compareSkills(previous, next).reworded)).toEqual([grid.id]);
    }
  });

  it("follows a reworded pack, but not the symbols that a check's title gains or loses", () => {
    const check = (title, why) => draft([rule("reuse", [1, 2], { origin: "catalogue", check: "reuse", title, why })]);
    const evolved = (first, second) => evolve(check(second, "New."), evolve(check(first, "Old."))).rules[0];
    expect(evolved("Reuse helpers.", "Call the helper.")).toMatchObject({ title: "Call the helper.", why: "New." });
    expect(evolved("Reuse (`a`).", "Call (`b`).").title).toBe("Call (`b`).");
    expect(evolved("Reuse helpers.", "Reuse (`a`).").title).toBe("Reuse helpers.");
    expect(evolved("Reuse (`a`).", "Reuse (`b`, `a`).").title).toBe("Reuse (`a`).");
    expect(evolved("Reuse (`a`).", "Reuse helpers.").title).toBe("Reuse (`a`).");
  });

  it("does not confuse two checks that the same long comments raise", () => {
    const check = (id) => rule(id, [1, 2, 3], { topic: "long", origin: "catalogue", check: id });
    expect(ids(evolve(draft([check("docs")]), evolve(draft([check("tests")]))).rules)).toContain("docs");
  });

  it("holds the order in a near-tie, and yields to a clear lead", () => {
    const scored = (a, b) => draft([rule("alpha", [1], { score: a }), rule("beta", [2], { score: b })]);
    const previous = evolve(scored(10, 9));
    expect(evolve(scored(10, 11), previous).rules).toMatchObject([
      { id: "alpha", score: 11 },
      { id: "beta", score: 11 },
    ]);
    expect(ids(evolve(scored(10, 15), previous).rules)).toEqual(["beta", "alpha"]);
  });
});

describe("the last place in a full skill", () => {
  const top = rule("top", [1, 2], { score: 20 });
  const challenged = (score) => ({
    ...draft([top, rule("rival", [5, 6], { score })]),
    runnersUp: [rule("last", [3, 4, 9], { score: 10 })],
  });
  const previous = evolve(draft([top, rule("last", [3, 4], { score: 10 })]));

  it("stays with its rule in a near-tie, which is no change, and the rule's counts keep up", () => {
    const next = evolve(challenged(12), previous);
    expect(next.rules).toMatchObject([{ id: "top" }, { id: "last", pullCount: 3 }]);
    expect(Object.values(compareSkills(previous, next)).flat()).toEqual([]);
  });

  it("goes to a clear lead, once", () => {
    const next = evolve(challenged(14), previous);
    expect(ids(compareSkills(previous, next).added)).toEqual(["rival"]);
    expect(evolve(challenged(14), next)).toEqual(next);
  });

  it("goes by score alone in a new or fresh skill", () => {
    expect(ids(evolve(challenged(12)).rules)).toEqual(["top", "rival"]);
    expect(ids(evolve(challenged(12), previous, {}, { fresh: true }).rules)).toEqual(["top", "rival"]);
  });
});

describe("a settled checklist", () => {
  const old = range(1, 15).map((n) => rule(`old${n}`, [n], { score: 30 - n }));
  const risers = (score) => range(1, 3).map((n) => rule(`new${n}`, [20 + n], { score: score - n }));
  const entrants = (skill) => ids(skill.rules.slice(0, 15)).filter((id) => id.startsWith("new"));
  const previous = evolve(draft(old));

  it("takes in one rule at a time, and none without new evidence", () => {
    const next = evolve(draft([...old, ...risers(90)]), previous);
    expect(entrants(next)).toEqual(["new1"]);
    expect(evolve(draft([...old, ...risers(90)]), next)).toEqual(next);
    expect(entrants(evolve(draft([...old, ...risers(101)]), next))).toEqual(["new1", "new2"]);
  });

  it("follows the scores at once when the history has doubled", () => {
    const sources = [{ repo: "example/widgets", pulls: 200 }];
    expect(entrants(evolve(draft([...old, ...risers(90)], { sources }), previous))).toHaveLength(3);
  });
});

describe("curation", () => {
  const rejected = { reject: [{ id: grid.id, title: grid.title }] };

  it("keeps a rejected rule out when it returns in other words, split in two, or after an absence", () => {
    const half = (id, pulls) => rule(id, pulls, { topic: "grid" });
    const previous = evolve(draft([{ ...gridReworded, id: grid.id }]), undefined, rejected);
    const absent = evolve({ ...draft([]), stands: () => false }, previous, rejected);
    expect(evolve(draft([gridReworded]), absent, rejected).rules).toEqual([]);

    const split = draft([half("widths", [1, 2, 3, 4]), half("heights", [3, 4, 5, 6]), rule("unrelated", [1, 2, 3])]);
    const next = evolve(split, previous, rejected);
    expect(ids(next.rules)).toEqual(["unrelated"]);
    expect(ids(evolve(split, next, { ...rejected, accept: ["heights"] }).rules)).toEqual(["heights", "unrelated"]);
  });

  describe("a rejected check of the catalogue", () => {
    const fields = { topic: "typos", origin: "catalogue", check: "fix-typos", concern: "style" };
    const check = rule("fix-typos", range(1, 20), { ...fields, title: "Proofread names, comments and messages." });
    const curation = { reject: [{ id: check.id }] };
    const previous = evolve(draft([check]), undefined, curation);
    const survivors = (pulls, more, before = previous) => {
      const mined = draft([rule("newcomer", pulls, { topic: "typos", origin: "model", concern: "style", ...more })]);
      const next = evolve(mined, before, curation);
      expect(evolve(mined, next, curation).rules).toEqual(next.rules);
      return ids(next.rules);
    };

    it("stays out when a model words it anew, on partly other comments", () => {
      expect(survivors(range(15, 30), { title: "Correct the spelling." })).toEqual([]);
      expect(survivors(range(15, 30), { title: "Spell comments and messages well.", concern: "api" })).toEqual([]);
    });

    it("stays out when a convention takes it in, even if rules.json is lost", () => {
      const convention = { origin: "discovered", check: check.id, concern: "api", title: "Run `spell`." };
      expect(survivors(range(1, 20), convention)).toEqual([]);
      expect(survivors(range(1, 20), convention, evolve(draft([])))).toEqual([]);
    });

    it("takes with it no rule that names code, asks for something else, or shares few comments", () => {
      expect(survivors(range(15, 30), { title: "Write `colour`." })).toEqual(["newcomer"]);
      expect(survivors(range(15, 30), { title: "Close files.", concern: "api" })).toEqual(["newcomer"]);
      expect(survivors(range(18, 40), { title: "Wrap long lines." })).toEqual(["newcomer"]);
    });
  });

  it("knows a rejected rule by its title when rules.json is lost", () => {
    const again = rule("grid-rounding", [7, 8], { title: "Round all sizes with `snap_to_grid`." });
    expect(evolve(draft([again]), undefined, rejected).rules).toEqual([]);
  });

  it("holds back new rules, and only those, where acceptance is required", () => {
    const [required, both] = [{ requireAcceptance: true }, draft([grid, rule("newer", [8, 9])])];
    const previous = evolve(draft([grid]));
    const next = evolve(both, previous, required);
    expect(ids(next.rules)).toEqual([grid.id]);
    expect(ids(compareSkills(previous, next).pending)).toEqual(["newer"]);
    expect(ids(evolve(both, next, required).rules)).toEqual([grid.id]);
    expect(ids(evolve(both, next, { ...required, accept: "newer" }).rules)).toEqual([grid.id, "newer"]);
    expect(ids(evolve(both, next).rules)).toEqual([grid.id, "newer"]);
  });

  it("counts a pull once in a merged rule, and ranks that by all its evidence", () => {
    const rules = [rule("top", range(1, 4)), rule("one", [1, 2, 3]), rule("two", [3, 4, 5]), rule("three", [6])];
    const { rules: merged } = evolve(draft(rules), undefined, { merge: { two: "three", one: "two" } });
    expect(merged).toMatchObject([{ id: "one", pullCount: 6, score: 6 }, { id: "top" }]);
    expect(merged[0].evidence).toHaveLength(7);
  });

  it("reports a decision whose rule has gone", () => {
    const curation = curationSchema.parse({ edit: { gone: { severity: "low" } }, accept: grid.id });
    expect(orphanedDecisions([grid], curation)).toEqual([expect.stringContaining("edits gone")]);
  });
});

describe("retirement", () => {
  const previous = evolve(draft([grid]));
  const later = (to, from = previous) => evolve(draft([], { to: `${to}T00:00:00Z` }), from);

  it("fades a rule that mining no longer finds, retires it, and knows it when it returns", () => {
    const faded = later("2025-08-30");
    expect(faded.rules).toMatchObject([{ id: grid.id, score: 1.5 }]);
    const retired = later("2025-12-15", faded);
    expect(compareSkills(faded, retired).retired).toMatchObject([
      { detail: "mining has not found it since 2025-06-01" },
    ]);
    expect(evolve(draft([gridReworded]), retired).rules).toMatchObject([{ id: grid.id, score: 6 }]);
  });

  it("gives a fading rule the same score twice, though mining rounded it", () => {
    const faded = later("2025-07-01", evolve(draft([{ ...grid, score: 3.01 }])));
    expect(later("2025-07-01", faded)).toEqual(faded);
  });

  it("does not carry over evidence that the history has lost", () => {
    const next = evolve({ ...draft([]), stands: ({ pull }) => pull === 1 }, previous);
    expect(setAside(next)).toEqual({ [grid.id]: "retired: the history now supports it on 1 of its 3 pulls" });
  });

  it("retires a rule whose paths and symbols a checkout no longer has, until it is raised again", async () => {
    const checkout = await readCheckout(
      folder({
        "src/app.py": "def live(max_steps): pass",
        "NEWS.md": "old_helper is gone",
        "skills/a/rules.json": "old_helper",
      }),
    );
    const gone = rule("gone", [1, 2], { paths: ["legacy/**"], symbols: ["old_helper()"] });
    const mined = draft([
      gone,
      rule("moved", [3], { paths: ["legacy/**"], symbols: ["live"] }),
      rule("flag", [4], { symbols: ["--max-steps"] }),
      rule("here", [5], { paths: ["src/**"], symbols: ["old_helper"] }),
      rule("general", [6], { origin: "catalogue", symbols: ["old_helper"] }),
    ]);
    const next = evolve(mined, undefined, {}, { checkouts: [checkout] });
    expect(setAside(next)).toEqual({ gone: "retired: the checkout no longer has `legacy/**`, `old_helper()`" });
    expect(evolve(mined, next)).toEqual(next);
    expect(evolve(mined, undefined, {}, { checkouts: [{ ...checkout, names: ["gadgets"] }] }).setAside).toEqual([]);

    mined.skill.rules[0].evidence[0].createdAt = "2025-05-30T00:00:00Z";
    expect(ids(evolve(mined, next).rules)).toContain("gone");
  });
});

it("knows a checkout's repository by its remotes, and refuses an empty folder", async () => {
  const cwd = folder({ "app.py": "" });
  execFileSync("git", ["init", "--quiet"], { cwd });
  execFileSync("git", ["remote", "add", "origin", "git@example.invalid:a-fork/Widgets.git"], { cwd });
  expect(await readCheckout(cwd)).toMatchObject({ names: ["widgets"], files: ["app.py"] });
  expect(await findCloneOf(cwd, ["example/widgets"])).toBeDefined();
  expect(await findCloneOf(cwd, ["example/gadgets"])).toBeUndefined();
  await expect(readCheckout(folder())).rejects.toThrow(/is empty/);
});

it("says which names the code lacks and which guides state a rule, and remembers it without a checkout", async () => {
  const checkout = await readCheckout(
    folder({
      "app.py": "def snap_to_grid(size): pass",
      "CONTRIBUTING.md": "Be kind.\n\nRead [the style guide](docs/style.md).",
      "docs/style.md": "# Style\n\n- Sort the imports.\n- Sizes are always rounded, with `snap_to_grid`.",
      "docs/unlinked.md": "Close every socket on error paths.",
      "AGENTS.md": "<!-- precedent:begin -->\n\nClose every socket on error paths.\n\n<!-- precedent:end -->\n",
    }),
  );
  const mined = draft([
    { ...grid, symbols: ["snap_to_grid", "to_grid", "snap_", "nap_to", "old_snap"] },
    rule("close", [4, 5], { title: "Close every socket on error paths." }),
  ]);
  const next = evolve(mined, undefined, {}, { checkouts: [checkout] });
  expect(next.rules).toMatchObject([
    { statedIn: ["docs/style.md"], missingNames: ["nap_to", "old_snap"] },
    { statedIn: [] },
  ]);
  expect(evolve(mined, next)).toEqual(next);
  expect(evolve(mined).rules[0]).not.toHaveProperty("statedIn");
});

it("keeps a lesson's id and decision, and retires it with its file", async () => {
  const lesson = (id, pull, file) => rule(id, [pull], { nature: "lesson", topic: file, paths: [file] });
  const withLessons = (...lessons) => draft([grid], { lessons });
  const first = evolve(withLessons(lesson("pad", 7, "ring.py"), lesson("lock", 8, "old.py")));
  expect(ids(compareSkills(evolve(draft([grid])), first).added)).toEqual(["pad", "lock"]);

  const checkouts = [await readCheckout(folder({ "ring.py": "", "disk.py": "" }))];
  const mined = withLessons(lesson("padding", 7, "ring.py"), lesson("lock", 8, "old.py"), lesson("sync", 9, "disk.py"));
  const next = evolve(mined, first, { reject: ["pad"] }, { checkouts });
  expect(ids(next.lessons)).toEqual(["sync"]);
  expect(setAside(next)).toEqual({ pad: expect.stringMatching(/^rejected/), lock: expect.stringMatching(/^retired/) });
});

it("ranks a new convention above general advice that has long had its place", () => {
  const advice = rule("add-tests", range(1, 30), { nature: "general" });
  const { rules } = evolve(draft([advice, { ...grid, nature: "convention" }]), evolve(draft([advice])));
  expect(ids(rules)).toEqual([grid.id, advice.id]);
  expect(rules[0].score).toBeGreaterThan(rules[1].score);
});

it("carries an older skill's decisions to the rules that a model has reworded", () => {
  const check = { origin: "catalogue", check: "remove-unused", topic: "dead", concern: "style" };
  const older = [rule("remove-unused", range(1, 9), check), rule("kept", [11, 12]), { ...grid, origin: "model" }];
  const curation = { reject: ["remove-unused"], accept: ["kept"] };
  const prune = rule("prune", [8, 9], { ...check, origin: "model", nature: "general", concern: "architecture" });
  const mined = draft([prune, { ...gridReworded, origin: "model", nature: "convention" }]);
  const next = evolve(mined, evolve(draft(older), undefined, curation), curation);
  expect(next.setAside).toMatchObject([{ status: "rejected", rule: { id: "remove-unused", title: prune.title } }]);
  expect(next.rules).toMatchObject([{ id: grid.id, title: gridReworded.title }, { id: "kept" }]);
});

describe("for any rules and decisions", () => {
  const id = fc.constantFrom("ant", "bee", "cat", "dog", "eel", "fox");
  const pulls = fc.uniqueArray(fc.integer({ min: 1, max: 8 }), { minLength: 1 });
  const rules = fc
    .uniqueArray(fc.tuple(id, pulls, id), { selector: ([name]) => name })
    .map((all) => all.map(([name, on, topic]) => rule(name, on, { topic })));
  const curation = fc.record({
    requireAcceptance: fc.boolean(),
    reject: fc.uniqueArray(id, { maxLength: 2 }),
    edit: fc.dictionary(id, fc.constant({ title: "Edited." }), { maxKeys: 2, noNullPrototype: true }),
    merge: fc.dictionary(id, fc.array(id, { maxLength: 2 }), { maxKeys: 3, noNullPrototype: true }),
    add: fc.uniqueArray(id, { maxLength: 1 }).map((names) => names.map((name) => ({ id: name, title: "Ours." }))),
  });
  const check = (body) => fc.assert(fc.property(rules, rules, curation, body), { seed: 7, numRuns: 250 });

  it("no new history changes nothing, ids are distinct, and rank follows score", () =>
    check((before, after, decided) => {
      const mined = draft(after, { to: "2025-07-11T00:00:00Z" });
      const next = evolve(mined, evolve(draft(before), undefined, decided), decided);
      expect(evolve(mined, next, decided)).toEqual(next);
      expect(new Set(ids(next.rules)).size).toBe(next.rules.length);
      const scores = next.rules.map(({ score }) => score);
      expect(scores).toEqual(scores.toSorted((a, b) => b - a));
    }));

  it("every decision can be undone from rules.json alone", () =>
    check((mined, _more, decided) => {
      const { skill } = draft(mined);
      expect(minedRules(applyCuration(skill, mined, curationSchema.parse(decided)))).toEqual(mined);
    }));
});

it("does not bring in, for lack of a checkout, a lesson whose file a checkout showed to be gone", async () => {
  const lesson = (id, pull) => rule(id, [pull], { nature: "lesson", paths: [`${id}.py`] });
  const lessons = [lesson("ring", 7), lesson("gone", 8)];
  const checkouts = [await readCheckout(folder({ "ring.py": "snap_to_grid" }))];
  const first = evolve(draft([grid], { lessons }), undefined, {}, { checkouts });
  const later = draft([grid], { lessons: [...lessons, lesson("new", 200)], to: "2025-09-01T00:00:00Z" });
  expect(ids(evolve(later, first).lessons)).toEqual(["ring", "new"]);
});

it("does not give a place back to a fading rule that only just outscores its holder", () => {
  const [holder, fading] = [rule("holder", [1, 2], { score: 10 }), rule("fading", [3, 4], { score: 11 })];
  const earlier = [holder, { ...fading, fadingSince: "2025-05-01T00:00:00Z" }];
  expect(ids(keepPlaces([fading, holder], 1, earlier))).toEqual(["holder"]);
  expect(ids(keepPlaces([{ ...fading, score: 14 }, holder], 1, earlier))).toEqual(["fading"]);
});

it("does not say that general advice went onto the checklist", () => {
  const general = rule("general", [3, 4], { nature: "general" });
  expect(compareSkills(skill([rule("own")]), skill([rule("own"), general])).added[0].detail).toBe("2 of 100 PRs");
});
