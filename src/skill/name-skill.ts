import { boundedSlug } from "../text/slug.js";
import { DEFAULT_REPOS } from "../vocabulary.js";

/** Agent Skills: at most 64 characters. */
const MAX_NAME_LENGTH = 64;
const MAX_REPO_LENGTH = 28;

export function isSkillName(name: string): boolean {
  return boundedSlug(name, MAX_NAME_LENGTH) === name;
}

function sameRepos(some: readonly string[], others: readonly string[]): boolean {
  const key = (repos: readonly string[]) => [...new Set(repos.map((repo) => repo.toLowerCase()))].sort().join();
  return key(some) === key(others);
}

/** Several repositories give the skill the first one's name. */
export function nameSkill(repos: readonly string[], category: string): string {
  const repo = sameRepos(repos, DEFAULT_REPOS) ? "vllm-omni" : (repos[0]?.split("/")[1] ?? "");
  const whole = `${boundedSlug(repo, MAX_NAME_LENGTH)}-review-${boundedSlug(category, MAX_NAME_LENGTH)}`;
  if (whole.length <= MAX_NAME_LENGTH) return whole;
  const prefix = `${boundedSlug(repo, MAX_REPO_LENGTH)}-review-`;
  return prefix + boundedSlug(category, MAX_NAME_LENGTH - prefix.length);
}

/** An id for a rule that has only a title. */
export function idFromTitle(title: string): string {
  return boundedSlug(title.split(/\s+/).slice(0, 6).join(" "), 48);
}
