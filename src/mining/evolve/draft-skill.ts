import { basename, resolve } from "node:path";
import type { Config } from "../../config/config-schema.js";
import { type Category, listCategories } from "../../config/resolve-category.js";
import { InputError } from "../../errors.js";
import type { CostEstimate, Model } from "../../llm/model.js";
import { commentIdKey } from "../../skill/count-evidence.js";
import { knowPeople } from "../../skill/know-people.js";
import { readSkill } from "../../skill/read-skill.js";
import { scrubSkill } from "../../skill/scrub-skill.js";
import type { SkillSettings } from "../../skill/skill-schema.js";
import { listLogins } from "../../store/list-logins.js";
import type { Store } from "../../store/open-store.js";
import { listRepos } from "../../store/read-history.js";
import { saveReadings } from "../../store/save-readings.js";
import { type History, storedHistory } from "../../store/stored-history.js";
import type { People } from "../../text/sanitise/redact-people.js";
import { teamAnswers } from "../learn/learn-from-answers.js";
import { estimateMining, mineSkill } from "../mine-skill.js";
import type { MineRequest } from "../types.js";
import type { SkillDraft } from "./evolve-skill.js";
import { type CheckoutIndex, findCloneOf, listTree, readCheckout } from "./read-checkout.js";

/** How one skill is made. */
export interface Recipe {
  dir: string;
  category: Category;
  settings: SkillSettings;
  sample: boolean;
  /** Why the skill's model cannot be asked here, in which case its rules are not mined again. */
  lacksModel?: string;
}

export type DraftOptions = Pick<MineRequest, "model" | "onProgress">;

interface DrafterOptions {
  dryRun?: boolean;
  /** Serves as the checkout of a skill whose repository it is a clone of. */
  cwd?: string;
  /** The checkouts that the user named, on which detectors are tried. */
  checkouts?: string[];
}

export function packsOf(config: Config): string[] {
  return config.mining.packs.map((pack) => resolve(config.root, pack));
}

/** Skills of the same repositories share one `History`, so that mining reads each comment once. */
export function skillDrafter(store: Store, config: Config, { dryRun, cwd, checkouts = [] }: DrafterOptions = {}) {
  const opened = new Map<string, { history: History; people: People; readers: MineRequest["readers"] }>();
  let logins: string[] | undefined;
  const open = (repos: string[]) => {
    const history = storedHistory(store, repos);
    logins ??= listLogins(store);
    return { history, people: knowPeople(logins, history.pulls), readers: new Map() };
  };

  let clone: Promise<CheckoutIndex> | undefined;
  // Today's code says nothing of the sample, and too much of a history that is cut short.
  const cloneRoot = async ({ sample, settings }: Recipe) =>
    cwd !== undefined && !sample && !settings.until ? findCloneOf(cwd, settings.repos) : undefined;
  const cloneFor = async (recipe: Recipe) => {
    const root = await cloneRoot(recipe);
    if (!root) return undefined;
    clone ??= readCheckout(root);
    return clone;
  };

  return async (recipe: Recipe, options: DraftOptions = {}): Promise<SkillDraft> => {
    const { category, settings } = recipe;
    const { history, people, readers } = opened.get(settings.repos.join()) ?? open(settings.repos);
    opened.set(settings.repos.join(), { history, people, readers });

    const request = { ...requestOf(recipe, config), ...options, readers };
    const trees = [...checkouts, (await cloneRoot(recipe)) ?? []].flat().map(listTree);
    const { skill, runnersUp, readings, notes } = await mineSkill(history, request, trees);
    if (!dryRun) saveReadings(store, readings);
    if (!skill) throw new InputError(explainNothing(store, recipe, history));

    const feedback = new Set(readings.filter(({ dropped }) => dropped === null).map(commentIdKey));
    return {
      skill: { ...scrubSkill(skill, people), title: category.title, settings },
      runnersUp: scrubSkill({ ...skill, rules: runnersUp, lessons: [] }, people).rules,
      stands: (evidence) => feedback.has(commentIdKey(evidence)),
      answers: teamAnswers(store, recipe, people),
      clone: await cloneFor(recipe),
      notes,
    };
  };
}

/** What drafting the skill with this model would cost. Nothing is sent or stored. */
export function estimateDraft(store: Store, config: Config, recipe: Recipe, model: Model): CostEstimate {
  return estimateMining(storedHistory(store, recipe.settings.repos), { ...requestOf(recipe, config), model });
}

function requestOf({ dir, category, sample, settings: { since, until } }: Recipe, config: Config): MineRequest {
  return {
    name: basename(dir),
    category,
    since,
    until,
    sample,
    settings: { ...config.mining, packs: packsOf(config) },
  };
}

/** For a recipe that lacks its model. */
export function unminedDraft(store: Store, recipe: Recipe): SkillDraft {
  const people = knowPeople(listLogins(store), storedHistory(store, recipe.settings.repos).pulls);
  const answers = teamAnswers(store, recipe, people);
  return { skill: readSkill(recipe.dir), runnersUp: [], stands: () => true, answers, unmined: true };
}

function explainNothing(store: Store, { category, settings }: Recipe, history: History): string {
  const repos = settings.repos.join(" or ");
  if (history.pulls.length === 0) {
    const held = listRepos(store).slice(0, 5).join(", ");
    const nextStep = held
      ? "Name one of those with --repo, or sync or import it"
      : "Sync or import it, or try --sample";
    return `The database holds nothing of ${repos}${held && `, only ${held}`}. ${nextStep}.`;
  }
  const ideas = [
    category.name !== "all" && "--category all",
    category.search &&
      `a built-in category (${listCategories()
        .map(({ name }) => name)
        .filter((name) => name !== "all")
        .join(", ")})`,
    (settings.since ?? settings.until) && "wider dates",
    "more history from precedent sync or import",
  ];
  const kind = category.name === "all" ? "" : `${category.title} `;
  return `No merged ${kind}pull of ${repos} has feedback, so no skill was written. Try ${ideas.filter(Boolean).join(", or ")}.`;
}
