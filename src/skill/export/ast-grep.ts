import { join } from "node:path";
import type { NapiConfig, SgNode } from "@ast-grep/napi";
import { isMap, isSeq, parseDocument, stringify } from "yaml";
import { distinctBy } from "../../collections.js";
import { InputError } from "../../errors.js";
import { matchesAny, spellGlobs } from "../../paths/match-paths.js";
import { compileQuery } from "../../syntax/compile-query.js";
import { capturedNodes, METAVARIABLE } from "../../syntax/fill-template.js";
import { EXTENSIONS, type Grammar, parseCode } from "../../syntax/grammars.js";
import { lastLines, withLineEndsOf } from "../../text/lines.js";
import { slug, unusedId } from "../../text/slug.js";
import type { Severity } from "../../vocabulary.js";
import { rulesAndLessons } from "../describe-rule.js";
import type { SyntaxDetector } from "../detector-schema.js";
import type { Rule } from "../skill-schema.js";
import { type Edit, type ExportRequest, namesIn, readShared } from "./export-plan.js";
import { fillMarkedPart, findMarkedPart, newPartAt } from "./marked-part.js";

const RULES = "ast-grep/rules";
const TESTS = "ast-grep/rule-tests";
const SNAPSHOTS = `${TESTS}/__snapshots__`;

const SEVERITIES: Record<Severity, string> = {
  critical: "error",
  high: "error",
  medium: "warning",
  low: "info",
  question: "hint",
};

/** What a C++ detector reads, and ast-grep takes for C or for nothing. */
const MORE_CPP = ["*.h", "*.hxx", "*.inl", "*.cuh", "*.hip"];

interface LintRule {
  id: string;
  grammar: Grammar;
  rule: Rule;
  detector: SyntaxDetector;
}

/** A rule file for each syntax detector, its examples as a test, and the `sgconfig.yml` that names both folders. */
export function planAstGrep({ skills, root, warn }: ExportRequest): Edit[] {
  const lintRules = lintRulesOf(skills.flatMap(({ skill }) => rulesAndLessons(skill)));
  if (lintRules.length === 0) warn("No rule has a syntax detector, and ast-grep can run no other kind.");
  const hasCpp = lintRules.some(({ grammar }) => grammar === "cpp");
  const config = lintRules.length > 0 ? planConfig(join(root, "sgconfig.yml"), hasCpp) : undefined;
  // ast-grep reads a file in one language, so where headers are C++, the C rules need a twin for them.
  const twins = lintRules
    .filter(({ grammar }) => grammar === "c" && config?.headersAreCpp)
    .map((each) => ({ ...each, id: `${each.id}.h`, grammar: "cpp" as const }));
  const files = new Map(
    [...lintRules, ...twins].flatMap(filesOf).map(([path, content]) => [join(root, path), content]),
  );
  const present = [RULES, TESTS, SNAPSHOTS].flatMap((folder) =>
    namesIn(join(root, folder)).flatMap((name) => (name.endsWith(".yml") ? join(root, folder, name) : [])),
  );
  const edits = [...new Set([...files.keys(), ...present])].flatMap((path): Edit | [] => {
    const [text, wanted] = [readShared(path), files.get(path)];
    const found = findMarkedPart(text, path);
    if (!wanted) return found ? { path, content: null, losesEdits: found.edited } : [];
    const content = fillMarkedPart(text, found ?? newPartAt("", 0), stringify(wanted, { lineWidth: 0 }), "yaml");
    return { path, content, losesEdits: found ? found.edited : text !== "" };
  });
  return config ? [...edits, config.edit] : edits;
}

function lintRulesOf(rules: Rule[]): LintRule[] {
  const all = rules.flatMap((rule) =>
    rule.detectors.flatMap((detector) => (detector.kind === "syntax" ? { rule, detector } : [])),
  );
  const ids = new Set<string>();
  return distinctBy(all, ({ rule, detector }) => JSON.stringify([rule.id, { ...detector, trial: null }])).flatMap(
    ({ rule, detector }) => {
      const id = unusedId(slug(rule.id, { ascii: true }) || "rule", ids);
      const own = { id, grammar: detector.language, rule, detector };
      // To ast-grep, TSX is another language.
      return detector.language === "typescript" ? [own, { ...own, id: `${id}.tsx`, grammar: "tsx" as const }] : [own];
    },
  );
}

function filesOf({ id, grammar, rule, detector }: LintRule): [path: string, content: object][] {
  let config: NapiConfig;
  try {
    config = compileQuery(grammar, detector);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (grammar !== detector.language) return [];
    throw new InputError(`The syntax detector of ${rule.id} is not valid: ${error.message}. Correct it.`);
  }
  const { files, ignores } = scopeOf(detector, grammar);
  const ruleFile = {
    id,
    language: grammar,
    severity: SEVERITIES[detector.severity ?? rule.severity],
    message: detector.message ?? rule.title,
    note: rule.why || undefined,
    url: rule.evidence[0]?.url,
    files: files.length > 0 ? files : undefined,
    ignores: ignores.length > 0 ? ignores : undefined,
    ...config,
    fix: detector.fix,
  };

  // Only the examples that hold when each is a whole file, which is how `ast-grep test` reads them.
  const firstMatch = (code: string) => parseCode(grammar, code).find(config);
  const valid = [detector.right ?? [], rule.contrast?.right ?? []].flat().filter((code) => !firstMatch(code));
  const commented = rule.examples
    .flatMap(({ hunk }) => (hunk === undefined ? [] : lastLines(hunk, 1)))
    .map((line) => line.slice(1).trim());
  const snapshots = new Map(
    [detector.wrong ?? [], rule.contrast?.wrong ?? [], commented].flat().flatMap((code) => {
      const match = firstMatch(code);
      const snapshot = match && snapshotOf(code, match, detector);
      return snapshot ? [[code, snapshot] as const] : [];
    }),
  );
  // `ast-grep test` fails when it has no case to run, so a rule with no example is tried on an empty file.
  const cases = {
    valid: valid.length + snapshots.size > 0 ? [...new Set(valid)] : [""],
    invalid: [...snapshots.keys()],
  };
  return [
    [`${RULES}/${id}.yml`, ruleFile],
    [`${TESTS}/${id}-test.yml`, { id, ...cases }],
    [`${SNAPSHOTS}/${id}-snapshot.yml`, { id, snapshots }],
  ];
}

/** ast-grep has one list of files. Where the team has confined the rule, it gets the narrower of the two. */
function scopeOf({ language, paths, within = [] }: SyntaxDetector, grammar: Grammar) {
  const included = (globs: string[]) => globs.filter((glob) => !glob.startsWith("!"));
  const [own, teams] = [included(paths), included(within)];
  const narrower = teams.length === 0 || (own.length > 0 && own.every((glob) => matchesAny(teams, glob))) ? own : teams;
  const excluded = [...paths, ...within].filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  const notHeaders = language === "c" && grammar === "cpp" ? EXTENSIONS.cpp.filter((each) => each !== "h") : [];
  return {
    files: narrower.flatMap(spellGlobs),
    ignores: [...excluded, ...notHeaders.map((extension) => `*.${extension}`)].flatMap(spellGlobs),
  };
}

/** What `ast-grep test` compares a match with. Undefined for a fix of several lines, which it indents its own way. */
function snapshotOf(code: string, match: SgNode, detector: SyntaxDetector): object | undefined {
  const labelOf = (node: SgNode, style: string) => {
    const start = Buffer.byteLength(code.slice(0, node.range().start.index));
    return { source: node.text(), style, start, end: start + Buffer.byteLength(node.text()) };
  };
  const related = match.getMultipleMatches("secondary").map((node) => labelOf(node, "secondary"));
  const labels = [labelOf(match, "primary"), ...related];
  if (detector.fix === undefined) return { labels };
  const replacement = detector.fix.replace(METAVARIABLE, (_slot, dollars: string, name: string) => {
    const nodes = capturedNodes(match, dollars, name);
    return (
      match.getTransformed(name) ?? code.slice(nodes[0]?.range().start.index ?? 0, nodes.at(-1)?.range().end.index ?? 0)
    );
  });
  if (replacement.includes("\n")) return undefined;
  return {
    fixed: code.slice(0, match.range().start.index) + replacement + code.slice(match.range().end.index),
    labels,
  };
}

/** The user's own settings and comments stay. */
function planConfig(path: string, hasCpp: boolean): { edit: Edit; headersAreCpp: boolean } {
  const text = readShared(path);
  const config = parseDocument(text);
  const lists = ["ruleDirs", "testConfigs"].map((key) => config.get(key));
  const languages = config.get("languageGlobs");
  const hasLists = languages === undefined || (isMap(languages) && languages.items.every(({ value }) => isSeq(value)));
  if (config.errors.length > 0 || !hasLists || lists.some((list) => list !== undefined && !isSeq(list))) {
    throw new InputError(`${path} is not a valid ast-grep config. Mend it, then export again.`);
  }
  const known = config.toJS() ?? {};
  const assigned = Object.values(known.languageGlobs ?? {}).flat();
  const missing: [keys: string[], entry: unknown][] = [];
  if (!known.ruleDirs?.includes(RULES)) missing.push([["ruleDirs"], RULES]);
  if (!JSON.stringify(known.testConfigs ?? "").includes(TESTS)) missing.push([["testConfigs"], { testDir: TESTS }]);
  for (const glob of hasCpp ? MORE_CPP : [])
    if (!assigned.includes(glob)) missing.push([["languageGlobs", "cpp"], glob]);
  for (const [keys, entry] of missing) {
    if (config.hasIn(keys)) config.addIn(keys, entry);
    else config.setIn(keys, config.createNode([entry]));
  }
  return {
    edit: { path, content: missing.length > 0 ? withLineEndsOf(text, config.toString()) : text },
    headersAreCpp: Boolean(config.toJS().languageGlobs?.cpp?.includes("*.h")),
  };
}
