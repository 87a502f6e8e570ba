import type { Config } from "../../config/config-schema.js";
import { squash } from "../../config/match-category.js";
import type { Category } from "../../config/resolve-category.js";
import type { SkillSettings } from "../../skill/skill-schema.js";
import type { BackendName } from "../../vocabulary.js";

export type Choices = Pick<SkillSettings, "repos" | "since" | "until" | "llm">;

export type ModelChoice = { llm?: BackendName; model?: string; llmUrl?: string };

/** Any other address could name a private host or hold a key. */
const LOOPBACK = /^https?:\/\/(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?(?:\/(?:v1\/?)?)?$/;

export function isCustom(category: Category, config: Config): boolean {
  return Object.keys(config.categories).some((name) => squash(name) === squash(category.name));
}

/** What rules.json says of how it was made. What it may not repeat, it names by its key in the config. */
export function recordSettings(
  { repos, since, until, llm }: Choices,
  category: Category,
  config: Config,
): SkillSettings {
  const isPrivate = llm?.url !== undefined && !LOOPBACK.test(llm.url);
  const used = {
    templates: config.templates !== undefined,
    "mining.allowReviewers": config.mining.allowReviewers.length > 0,
    "mining.denyReviewers": config.mining.denyReviewers.length > 0,
    "mining.packs": config.mining.packs.length > 0,
    "refresh.requireAcceptance": config.refresh.requireAcceptance,
    "llm.url": isPrivate,
  };
  return {
    repos,
    since,
    until,
    customCategory: isCustom(category, config) || undefined,
    llm: llm && { ...llm, url: isPrivate ? undefined : llm.url },
    configKeys: Object.entries(used).flatMap(([key, isUsed]) => (isUsed ? [key] : [])),
  };
}

/** The flags overrule the config, and the config what the skill was made with, as long as the back end is the same. */
export function chooseModel(
  options: ModelChoice,
  config: Config,
  recorded?: SkillSettings["llm"],
): SkillSettings["llm"] {
  const configured = config.llm.backend === "none" ? undefined : config.llm.backend;
  const backend = options.llm ?? configured ?? recorded?.backend ?? "none";
  if (backend === "none") return undefined;
  const fromConfig = (configured ?? backend) === backend ? config.llm : undefined;
  const fromSkill = recorded?.backend === backend ? recorded : undefined;
  return {
    backend,
    model: options.model ?? fromConfig?.model ?? fromSkill?.model,
    url: options.llmUrl ?? fromConfig?.url ?? fromSkill?.url,
  };
}
