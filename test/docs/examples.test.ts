import { expect, test } from "vitest";
import { parseConfig } from "../../src/config/load-config.js";
import { folder, precedent } from "../support/run.js";
import { blocksOf, PAGES } from "./pages.js";

/** The commands of a page's console blocks, each with the output that is shown for it. */
function examplesOf(page) {
  return blocksOf(page, "console")
    .flatMap((block) => block.split(/^\$ precedent /m).slice(1))
    .map((text) => {
      const [command, ...shown] = text.trimEnd().split("\n");
      return { args: command.match(/'[^']*'|\S+/g).map((word) => word.replace(/^'|'$/g, "")), shown: shown.join("\n") };
    });
}

const pagesWithExamples = PAGES.filter((page) => examplesOf(page).length > 0);

test.each(pagesWithExamples)("the commands in %s print what it shows", async (page) => {
  const cwd = folder();
  for (const { args, shown } of examplesOf(page)) {
    const { stdout, stderr } = await precedent(args, { cwd });
    for (const excerpt of shown.split(/^…$/m)) expect(stdout + stderr, args.join(" ")).toContain(excerpt.trim());
  }
});

test("the example configs are valid", () => {
  const configIn = (page) => parseConfig(blocksOf(page, "yaml")[0], "precedent.config.yaml");
  expect(configIn("docs/setup.md").categories.migrations.labels).toEqual(["database"]);
  expect(configIn("docs/reviewing.md").review.gates[0].paths).toEqual(["*.py"]);
});

test("the example findings are placed on their line", async () => {
  const cwd = folder({ "found.json": blocksOf("docs/reviewing.md", "json")[0] });
  const { findings } = (await precedent(["review", "--sample", "--findings", "found.json", "--json"], { cwd })).json();
  expect(findings).toContainEqual(expect.objectContaining({ ruleId: "use-snap-to-grid", line: 22 }));
});

test("the example skill, decisions, lens and pack are accepted", async () => {
  const [lens, pack] = blocksOf("docs/customising.md", "yaml");
  const cwd = folder({
    "precedent.config.yaml": "mining: { packs: pack.yaml }\nreview: { lenses: migrations.yaml }",
    "migrations.yaml": lens,
    "pack.yaml": pack,
    "house/rules.json": blocksOf("docs/formats.md", "json")[0],
    "house/curation.yaml": blocksOf("docs/rules.md", "yaml")[0],
    "change.diff":
      "--- a/a.py\n+++ b/a.py\n@@ -0,0 +1,3 @@\n+time.sleep(1)\n+requests.get(url)\n+run('ALTER TABLE t')\n",
  });
  const brief = await precedent(["brief", "--diff", "change.diff", "--skills", "house"], { cwd });
  for (const text of ["a.py:1`", "a.py:2`", "lens/migrations"]) expect(brief.stdout).toContain(text);
  expect((await precedent(["mine", "--sample"], { cwd })).code).toBe(0);
});
