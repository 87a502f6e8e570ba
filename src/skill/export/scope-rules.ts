import picomatch from "picomatch";
import { frequency, threadsOf } from "../describe-rule.js";
import { slug } from "../name-skill.js";
import type { Rule, Skill } from "../skill-schema.js";
import { topicOf } from "../view-skill.js";
import { fingerprint } from "./export-plan.js";

/** Some of a skill's rules, and the files that they apply to, as the template sees them. */
export interface Scope {
  /** Fit for a file's name. */
  name: string;
  topic: string;
  sample: boolean;
  /** Without braces or commas, since hosts join globs with commas. None means every file. */
  globs: string[];
  rules: ReturnType<typeof viewRule>[];
}

/** Past this, braces stand for "anything": each pair multiplies the number of globs. */
const MAX_BRACE_PAIRS = 4;

/** The top rules together, under the category's paths. */
export function wholeSkill(skill: Skill, count: number): Scope {
  return {
    name: slug(skill.name, 64),
    topic: topicOf(skill),
    sample: skill.sample,
    globs: plainGlobs(skill.routing.paths),
    rules: skill.rules.slice(0, count).map((rule) => viewRule(rule, skill)),
  };
}

/** The same rules, where those that reviewers raise outside the category's paths have scopes of their own. */
export function splitByPaths(skill: Skill, count: number): Scope[] {
  const whole = wholeSkill(skill, count);
  const inCategory = picomatch(whole.globs, { dot: true });
  const scopes = new Map<string, Scope>();
  for (const rule of whole.rules) {
    const globs = plainGlobs(rule.paths).sort();
    const own = globs.some((glob) => !inCategory(glob.replace(/\*+/g, "x")));
    const key = own ? globs.join() : "";
    const place = own && { name: `${whole.name}-${slug(key, 32)}-${fingerprint(key).slice(0, 4)}`, globs };
    const scope = scopes.get(key) ?? { ...whole, ...place, rules: [] };
    scope.rules.push(own ? { ...rule, paths: [] } : rule);
    scopes.set(key, scope);
  }
  return [...scopes.values()];
}

function viewRule(rule: Rule, skill: Skill) {
  return { ...rule, frequency: frequency(rule, skill), thread: threadsOf(rule)[0]?.url };
}

/** A path comes from anybody's pull, so a character that could end a header's value becomes `?`, which matches it. */
function plainGlobs(globs: string[]): string[] {
  const plain = globs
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
