import { basename, join } from "node:path";
import { distinctBy } from "../../collections.js";
import type { Config } from "../../config/config-schema.js";
import { resolveCategory } from "../../config/resolve-category.js";
import { InputError } from "../../errors.js";
import { isLoopback, keyVariables } from "../../llm/guard-key.js";
import { nameSkill } from "../../skill/name-skill.js";
import { halfSkills, isSkillFolder, readSkill, skillFolders } from "../../skill/read-skill.js";
import type { Skill, SkillSettings } from "../../skill/skill-schema.js";
import type { Store } from "../../store/open-store.js";
import { chooseRepos } from "./choose-repos.js";
import type { Recipe } from "./draft-skill.js";
import { chooseModel, isCustom, type ModelChoice, recordSettings } from "./record-settings.js";

/** A skill whose recipe cannot be worked out is reported with the others' results. */
export type Job = { dir: string; recipe: Recipe } | { dir: string; error: unknown };

type RefreshFlags = ModelChoice & { unattended?: boolean };

/**
 * Every mined skill in the folder, and one for each category that the config lists or, if it lists none, defines. A project
 * that has a config and nothing else yet gets a skill of all its pulls.
 */
export function listJobs(out: string, options: RefreshFlags, config: Config, store: Store): Job[] {
  const repos = chooseRepos(undefined, config, store);
  const existing = [...skillFolders(out), ...halfSkills(out)].flatMap((dir) =>
    attempt(dir, () => recipeOfSkill(dir, options, config)),
  );
  const isListed = config.refresh.categories.length > 0;
  const named = isListed ? config.refresh.categories : Object.keys(config.categories);
  const isNewProject = config.file !== undefined && existing.length + named.length === 0;

  const configured = (isNewProject ? ["all"] : named).flatMap((text) => {
    const category = resolveCategory(text, config.categories);
    const dir = join(out, nameSkill(repos, category.name));
    const [same] = existing.flatMap((job) =>
      "recipe" in job && job.recipe.category.name === category.name ? job.recipe : [],
    );
    // A listed category follows the config's repositories, in its usual folder unless that has been renamed.
    const isRenamed = same && same.dir !== dir && same.settings.repos.join() === repos.join();
    if (same && (!isListed || isRenamed)) return [];
    return attempt(dir, () => {
      const previous = isSkillFolder(dir) ? readSkill(dir) : undefined;
      return completeRecipe({ dir, category, repos }, previous, options, config);
    });
  });
  return distinctBy([...configured, ...existing], ({ dir }) => dir);
}

function attempt(dir: string, make: () => Recipe | undefined): Job[] {
  try {
    const recipe = make();
    return recipe ? [{ dir, recipe }] : [];
  } catch (error) {
    return [{ dir, error }];
  }
}

function recipeOfSkill(dir: string, options: RefreshFlags, config: Config): Recipe | undefined {
  const skill = readSkill(dir);
  if (skill.sample) return undefined;
  const repos = skill.settings?.repos ?? skill.sources.map(({ repo }) => repo);
  // With no settings it was written by hand, and is mined only from sources that it names, where no list leaves it out.
  if (!skill.settings && (repos.length === 0 || config.refresh.categories.length > 0)) return undefined;
  const resolved = resolveCategory(skill.category, config.categories);
  if (!skill.settings?.customCategory || isCustom(resolved, config)) {
    return completeRecipe({ dir, category: resolved, repos }, skill, options, config);
  }
  const category = { name: skill.category, title: skill.title ?? skill.category, routing: skill.routing };
  const recipe = completeRecipe({ dir, category, repos }, skill, options, config);
  return { ...recipe, settings: { ...recipe.settings, customCategory: true } };
}

/** What the flags and the config leave unsaid is as the skill was made. */
function completeRecipe(
  { dir, category, repos }: Pick<Recipe, "dir" | "category"> & { repos: string[] },
  previous: Skill | undefined,
  options: RefreshFlags,
  config: Config,
): Recipe {
  const recorded = previous?.settings;
  const llm = chooseModel(options, config, recorded?.llm);
  const choices = { repos, since: config.refresh.since ?? recorded?.since, until: recorded?.until, llm };
  const settings = recordSettings(choices, category, config);

  // Without these a denied reviewer would come back, or comments would go to another server than the user chose.
  const lacksServer = llm !== undefined && llm.url === undefined && llm.backend === recorded?.llm?.backend;
  const needsUrl = lacksServer && recorded?.configKeys.includes("llm.url");
  const lacksModel = options.unattended && previous && llm ? whyNoModel(llm, options, needsUrl) : undefined;
  const lacking = recorded?.configKeys.filter((key) =>
    key === "llm.url" ? lacksServer && !lacksModel : config.file === undefined,
  );
  if (lacking?.length) {
    const flag = lacking.includes("llm.url") ? "--config or --llm-url" : "--config";
    throw new InputError(`${basename(dir)} was made with ${lacking.join(" and ")} set. Give that again with ${flag}.`);
  }
  return { dir, category, settings, sample: false, lacksModel };
}

/** A program, an agent or a server of somebody's own machine is asked only where a flag names it. */
function whyNoModel({ backend, url }: NonNullable<SkillSettings["llm"]>, flags: ModelChoice, needsUrl = false) {
  if (flags.llm ?? flags.llmUrl) return undefined;
  const keys = keyVariables(backend);
  if (keys.length === 0) return `It needs ${backend}. Name a back end with --llm, or refresh it where it was mined.`;
  if (needsUrl || isLoopback(url)) return "Its server is not known here. Name it with --llm-url.";
  return keys.some((name) => process.env[name]) ? undefined : `Its model needs ${keys[0]}.`;
}
