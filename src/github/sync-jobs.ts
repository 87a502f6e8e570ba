import type { Config } from "../config/config-schema.js";
import { parseDate } from "../config/parse-date.js";
import { InputError } from "../errors.js";
import type { Recipe } from "../mining/evolve/draft-skill.js";
import type { Job } from "../mining/evolve/list-jobs.js";
import { missingHistory } from "../mining/evolve/refuse-thinner.js";
import type { Store } from "../store/open-store.js";
import { syncForMining } from "./sync-for-mining.js";

/**
 * Syncs once for each set of repositories and dates. A skill whose sync fails is not mined: half a history would
 * retire rules that still hold.
 */
export async function syncJobs(
  store: Store,
  jobs: Job[],
  config: Config,
  options: { pulls?: number; apiUrl?: string; wait?: boolean; force?: boolean },
): Promise<Job[]> {
  const keyOf = ({ settings: { repos, since, until } }: Recipe) => JSON.stringify([repos, since, until]);
  const recipes = jobs.flatMap((job) => ("recipe" in job ? [job.recipe] : []));
  const outcomes = new Map<string, { repos: string[] } | { error: unknown }>();

  for (const recipe of recipes) {
    if (outcomes.has(keyOf(recipe))) continue;
    const { repos, since, until } = recipe.settings;
    const alike = recipes.filter((other) => keyOf(other) === keyOf(recipe));
    const categories = alike.map(({ category }) => category);
    const neededSince = options.force ? undefined : (repo: string) => oldestMissing(store, alike, repo);
    const { pulls, apiUrl, wait } = options;
    const request = { repos, since, until, categories, pulls, apiUrl, wait, settings: config.sync, needsLogin: true };
    outcomes.set(
      keyOf(recipe),
      await syncForMining(store, { ...request, neededSince }).catch((error: unknown) => ({ error })),
    );
  }

  // No login, or a bad address, is one fault and not one for each skill.
  const errors = [...outcomes.values()].map((outcome) => ("error" in outcome ? outcome.error : undefined));
  if (errors.length > 0 && errors.every((error) => error instanceof InputError)) throw errors[0];

  return jobs.map((job) => {
    const outcome = "recipe" in job && outcomes.get(keyOf(job.recipe));
    if (!outcome) return job;
    if ("error" in outcome) return { dir: job.dir, error: outcome.error };
    return { ...job, recipe: { ...job.recipe, settings: { ...job.recipe.settings, repos: outcome.repos } } };
  });
}

/** A workflow that has lost its cache has nobody to ask, so it fetches the history that its skills rest on. */
function oldestMissing(store: Store, recipes: Recipe[], repo: string): string | undefined {
  const ofRepo = (recipe: Recipe) => ({ ...recipe, settings: { ...recipe.settings, repos: [repo] } });
  const [oldest] = recipes.flatMap((recipe) => missingHistory(store, ofRepo(recipe))?.since ?? []).sort();
  return oldest && parseDate(oldest);
}
