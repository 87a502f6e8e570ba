import { existsSync } from "node:fs";
import type { Command } from "commander";
import { distinctBy } from "../../collections.js";
import type { Config } from "../../config/config-schema.js";
import { loadConfig } from "../../config/load-config.js";
import { EXIT, InputError } from "../../errors.js";
import { openTree } from "../../mining/detectors/open-tree.js";
import { type TestedDetector, testRules } from "../../mining/detectors/test-rules.js";
import type { Counterexample } from "../../mining/detectors/try-detector.js";
import { scanTree } from "../../review/scan-tree.js";
import { asCurated } from "../../skill/curation/curate-skill.js";
import { findRule } from "../../skill/curation/find-rule.js";
import { findSkill, findSkills, type SkillChoice } from "../../skill/curation/find-skills.js";
import { describeTrial } from "../../skill/describe-detector.js";
import { rulesAndLessons } from "../../skill/describe-rule.js";
import { isCodeDetector } from "../../skill/detector-schema.js";
import { listRepos } from "../../store/read-history.js";
import { storedHistory } from "../../store/stored-history.js";
import { colors, note, oneLine, plural, print, printJson } from "../../terminal/output.js";
import { clipWithin, squeezeSpace } from "../../text/clip.js";
import type { GlobalOptions } from "../options/common.js";
import { openHistory } from "../options/open-history.js";

interface Options extends GlobalOptions, SkillChoice {
  checkout?: string;
}

const MAX_CASES = 10;
const CODE_LENGTH = 120;

const CASE_LABELS: Record<Counterexample["on"], string> = {
  "wrong example": "misses its wrong example",
  "right example": "fires on its right example",
  commented: "misses",
  suggested: "fires on the suggestion of",
  elsewhere: "fires on",
  merged: "fires on",
};

export function addCheckCommands(rules: Command): void {
  const add = (usage: string, summary: string, run: (id: string | undefined, options: Options) => Promise<void>) =>
    rules
      .command(usage)
      .description(summary)
      .option("--checkout <dir>", "the code (default: the git checkout that this folder is in)")
      .action((id, _own, sub) => run(id, sub.optsWithGlobals()));
  add("test [id]", "try a rule's detectors, or all, on the history and the checkout; exit 1 if one fails", test);
  add("scan [id]", "list where the checkout breaks a rule, or any rule", scan);
}

async function test(id: string | undefined, options: Options): Promise<void> {
  const config = loadConfig(options.config);
  const { rules, repos } = chooseRules(id, options, config);
  const tree = options.sample && !options.checkout ? undefined : await treeFor(options, config);
  const store = options.sample || options.db || existsSync(config.db) ? await openHistory(options, "read") : undefined;
  if (!store) note("There is no database, so no detector is tried on the history's hunks.");
  if (!tree) note("There is no checkout, so no detector is tried on merged code. Name one with --checkout.");
  const history = store && storedHistory(store, repos.length > 0 ? repos : listRepos(store));
  const tested = await testRules(rules, history, tree ? [tree] : []).finally(() => store?.close());
  const failed = tested.filter(({ passed }) => !passed).length;
  if (failed > 0) process.exitCode = EXIT.no;
  if (options.json) return printJson(tested);
  if (id !== undefined) return print(tested.map(describeTest).join("\n\n"));
  const overview = tested.map((each) => describeTest(each.passed ? { ...each, counterexamples: [] } : each));
  const total = `${tested.length - failed} of ${plural(tested.length, "detector")} passed. Name a rule to see all its cases.`;
  print([...overview, total].join("\n\n"));
}

async function scan(id: string | undefined, options: Options): Promise<void> {
  const config = loadConfig(options.config);
  const { rules } = chooseRules(id, options, config);
  const tree = await treeFor(options, config);
  if (!tree)
    throw new InputError("This folder is in no git checkout. Run it in one, or name the code with --checkout.");
  const violations = await scanTree(rules, tree.root, tree.files);
  if (options.json) return printJson(violations);
  const lines = violations.flatMap(({ ruleId, path, line, code, suggestion }) => [
    `${colors.cyan(oneLine(`${path}:${line}`))}  ${colors.dim(oneLine(ruleId))}  ${shortCode(code)}`,
    ...(suggestion ? [colors.green(`  fix: ${shortCode(suggestion)}`)] : []),
  ]);
  const files = new Set(violations.map(({ path }) => path)).size;
  print([...lines, `${plural(violations.length, "violation")} in ${plural(files, "file")}.`].join("\n"));
}

function chooseRules(id: string | undefined, options: Options, config: Config) {
  const stored = id === undefined ? findSkills(options, config) : [findSkill(options, config, id)];
  const skills = stored.map((each) => asCurated(each).skill);
  const chosen = skills.flatMap((skill) => (id === undefined ? rulesAndLessons(skill) : findRule(skill, id).rule));
  const rules = chosen.filter(({ detectors }) => detectors.some(isCodeDetector));
  if (rules.length === 0) {
    const subject = id === undefined ? "No rule has a" : `${id} has no`;
    throw new InputError(
      `${subject} detector that reads code. Add one with precedent rules edit --syntax or --pattern.`,
    );
  }
  return {
    rules: distinctBy(rules, ({ id, detectors }) => JSON.stringify([id, detectors])),
    repos: skills.flatMap(({ sources }) => sources.map(({ repo }) => repo)),
  };
}

function treeFor({ checkout }: Options, config: Config) {
  return openTree(checkout, process.cwd(), config.review.ignorePaths);
}

function describeTest({ ruleId, detector, passed, trial, faults, counterexamples }: TestedDetector): string {
  // A miss says least: a rule's comments are on many forms of its fault.
  const cases = counterexamples.toSorted((a, b) => Number(a.on === "commented") - Number(b.on === "commented"));
  const lines = cases.slice(0, MAX_CASES).map(({ on, url, path, line, code }) => {
    const place = url ?? (line === undefined ? "" : `${path}:${line}`);
    const shown = on === "commented" ? code.slice(code.lastIndexOf("\n") + 1) : code;
    return `  ${oneLine(`${CASE_LABELS[on]} ${place}`.trim())}: ${shortCode(shown)}`;
  });
  return [
    `${passed ? colors.green("passed") : colors.red("FAILED")}  ${colors.bold(oneLine(ruleId))} (${detector.kind})`,
    ...[...faults, describeTrial(trial)].map((sentence) => `  ${oneLine(sentence)}`),
    ...lines,
    ...(cases.length > MAX_CASES ? [`  and ${cases.length - MAX_CASES} more, which --json lists`] : []),
  ].join("\n");
}

function shortCode(code: string): string {
  return oneLine(clipWithin(squeezeSpace(code), CODE_LENGTH));
}
