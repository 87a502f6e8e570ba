import { globMatcher } from "../../paths/match-paths.js";
import { placeGlob } from "../../paths/spell-glob.js";
import { boundedSlug } from "../../text/slug.js";
import { topicOf } from "../describe-rule.js";
import type { Rule, Skill } from "../skill-schema.js";
import { type RuleView, viewRule } from "../view-rule.js";

/** Some of a skill's rules, and the files that they apply to, as the template sees them. */
export interface Scope {
  /** Fit for a file's name. */
  name: string;
  topic: string;
  sample: boolean;
  /** Without braces or commas, since hosts join globs with commas. None means every file. */
  globs: string[];
  /** Conventions, then lessons, then general advice. */
  rules: (Omit<RuleView, "thread"> & { thread?: string; isLesson: boolean })[];
}

/** Past this, braces stand for "anything": each pair multiplies the number of globs. */
const MAX_BRACE_PAIRS = 4;

/** The top rules together, under the category's paths. */
export function wholeSkill(skill: Skill, count: number): Scope {
  return {
    name: boundedSlug(skill.name, 64),
    topic: topicOf(skill),
    sample: skill.sample,
    globs: plainGlobs(skill.routing.paths),
    rules: chooseRules(skill, count).map((rule, index) => {
      const view = viewRule(rule, index + 1, skill);
      return { ...view, thread: view.thread?.url, isLesson: rule.nature === "lesson" };
    }),
  };
}

/**
 * The same rules in two scopes at most: the category's paths, and the other paths where reviewers raise some of them.
 * A scope for each rule would be exact, and would put a hundred files in a repository.
 */
export function splitByPaths(skill: Skill, count: number): Scope[] {
  const whole = wholeSkill(skill, count);
  const isOutside = (glob: string) => !whole.globs.some((outer) => covers(outer, glob));
  const elsewhere = whole.rules.filter(({ paths }) => plainGlobs(paths.flatMap(spellOut)).some(isOutside));
  const globs = plainGlobs(elsewhere.flatMap(({ paths }) => paths.flatMap(spellOut))).sort();
  const isRedundant = (glob: string) => globs.some((outer) => covers(outer, glob) && !covers(glob, outer));
  return [
    { ...whole, rules: whole.rules.filter((rule) => !elsewhere.includes(rule)) },
    { ...whole, name: `${whole.name}.by-path`, globs: globs.filter((glob) => !isRedundant(glob)), rules: elsewhere },
  ].filter(({ rules }) => rules.length > 0);
}

/** `review` reads a rule's paths as .gitignore would, and hosts do not. No host can leave files out, so `!` is dropped. */
function spellOut(glob: string): string[] {
  const bare = glob.replace(/\/$/, "");
  if (bare === "" || bare.startsWith("!")) return [];
  const placed = bare.startsWith("**") ? bare : placeGlob(bare);
  if (bare !== glob) return [`${placed}/**`];
  return /\*$|[^/]\.[\w{},]{1,40}$/.test(placed) ? [placed] : [placed, `${placed}/**`];
}

/** Judged by a typical file of the inner glob. */
function covers(outer: string, inner: string): boolean {
  return globMatcher([outer], { depth: "root", ignoreCase: false })(inner.replaceAll("**", "x/x").replaceAll("*", "x"));
}

/** Lessons come on top of the `count` rules, a third as many. */
function chooseRules({ rules, lessons }: Skill, count: number): Rule[] {
  const top = rules.slice(0, count);
  const isGeneral = ({ nature }: Rule) => nature === "general";
  return [
    ...top.filter((rule) => !isGeneral(rule)),
    ...lessons.slice(0, Math.ceil(count / 3)),
    ...top.filter(isGeneral),
  ];
}

/** A path comes from anybody's pull, so a character that could end a header's value becomes `?`, which matches it. */
function plainGlobs(globs: string[]): string[] {
  const plain = globs
    .map((glob) => glob.replace(/\\./g, "?"))
    .flatMap((glob) => (glob.split("{").length - 1 > MAX_BRACE_PAIRS ? glob.replace(/\{[^{}]*\}/g, "*") : expand(glob)))
    .map((glob) => glob.replace(/^\.?\/+/, "").replace(/[^\p{L}\p{N}_./*?@+[\]-]/gu, "?"))
    .filter((glob) => glob !== "" && !glob.split("/").includes(".."));
  return [...new Set(plain)];
}

function expand(glob: string): string[] {
  const braces = /\{([^{}]*)\}/.exec(glob);
  if (!braces) return [glob];
  const [before, after] = [glob.slice(0, braces.index), glob.slice(braces.index + braces[0].length)];
  return (braces[1] ?? "").split(",").flatMap((choice) => expand(before + choice + after));
}
