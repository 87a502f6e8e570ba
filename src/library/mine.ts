import { loadConfig, parseConfig } from "../config/load-config.js";
import { parseDate } from "../config/parse-date.js";
import { parseRepo } from "../config/parse-repo.js";
import { resolveCategory } from "../config/resolve-category.js";
import { SAMPLE_REPOS } from "../import/sample-files.js";
import { chooseRepos } from "../mining/evolve/choose-repos.js";
import { skillDrafter } from "../mining/evolve/draft-skill.js";
import { recordSettings } from "../mining/evolve/record-settings.js";
import { nameSkill } from "../skill/name-skill.js";
import type { Skill } from "../skill/skill-schema.js";
import type { Store } from "../store/open-store.js";

export interface MineOptions {
  /** As `--category` takes it. The default is `all`. */
  category?: string;
  repos?: string[];
  since?: string;
  until?: string;
  /** The path of a config, for its repositories, categories, packs and reviewer lists. None is read unless named. */
  config?: string;
}

/** Mines what is stored, with no model. It writes nothing, and knows of no earlier skill or curation. */
export async function mine(store: Store, options: MineOptions = {}): Promise<Skill> {
  const config = options.config === undefined ? parseConfig("", "precedent.config.yaml") : loadConfig(options.config);
  const category = resolveCategory(options.category ?? "all", config.categories);
  const repos = chooseRepos(options.repos?.map(parseRepo), config, store);
  const since = options.since && parseDate(options.since);
  const until = options.until && parseDate(options.until, "end");
  const draft = await skillDrafter(store, config, { dryRun: true })({
    dir: nameSkill(repos, category.name),
    category,
    sample: repos.some((repo) => SAMPLE_REPOS.includes(repo)),
    settings: recordSettings({ repos, since, until }, category, config),
  });
  return draft.skill;
}
