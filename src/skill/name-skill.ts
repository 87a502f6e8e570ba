import { createHash } from "node:crypto";
import { DEFAULT_REPOS } from "../vocabulary.js";

/** Agent Skills: at most 64 characters. */
const MAX_NAME_LENGTH = 64;
const MAX_REPO_LENGTH = 28;

export function isSkillName(name: string): boolean {
  return slug(name, MAX_NAME_LENGTH) === name;
}

function sameRepos(some: readonly string[], others: readonly string[]): boolean {
  const key = (repos: readonly string[]) => [...new Set(repos.map((repo) => repo.toLowerCase()))].sort().join();
  return key(some) === key(others);
}

/** Several repositories give the skill the first one's name. */
export function nameSkill(repos: readonly string[], category: string): string {
  const repo = sameRepos(repos, DEFAULT_REPOS) ? "vllm-omni" : (repos[0]?.split("/")[1] ?? "");
  const whole = `${slug(repo, MAX_NAME_LENGTH)}-review-${slug(category, MAX_NAME_LENGTH)}`;
  if (whole.length <= MAX_NAME_LENGTH) return whole;
  const prefix = `${slug(repo, MAX_REPO_LENGTH)}-review-`;
  return prefix + slug(category, MAX_NAME_LENGTH - prefix.length);
}

/** ASCII words joined by hyphens. Where letters are lost to that or to the limit, a hash keeps two texts apart. */
export function slug(text: string, limit: number): string {
  const plain = text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");
  const words = (plain.match(/[a-z0-9]+/g) ?? []).join("-");
  if (words && words.length <= limit && !/(?![a-z0-9])[\p{L}\p{N}]/u.test(plain)) return words;
  const hash = createHash("sha256").update(plain).digest("hex").slice(0, 6);
  return [words.slice(0, limit - hash.length - 1).replace(/-$/, ""), hash].filter(Boolean).join("-");
}

/** An id for a rule that has only a title. */
export function idFromTitle(title: string): string {
  return slug(title.split(/\s+/).slice(0, 6).join(" "), 48);
}
