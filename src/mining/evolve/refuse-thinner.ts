import { basename } from "node:path";
import { distinctBy } from "../../collections.js";
import { InputError } from "../../errors.js";
import { pullKey } from "../../skill/count-evidence.js";
import { minedRules } from "../../skill/curation/apply-curation.js";
import { isSkillFolder, readSkill } from "../../skill/read-skill.js";
import type { Evidence } from "../../skill/skill-schema.js";
import { commentsNotStored } from "../../store/find-evidence.js";
import type { Store } from "../../store/open-store.js";
import { plural } from "../../terminal/output.js";
import { END_OF_TIME } from "../../time.js";
import type { Recipe } from "./draft-skill.js";

/** People do delete comments. */
const TOLERATED = { pulls: 2, share: 0.1 };

/** The comments that the skill in the recipe's folder rests on, within the recipe's repositories and dates. */
function citedComments({ dir, sample, settings }: Recipe): Evidence[] {
  if (sample || !isSkillFolder(dir)) return [];
  const { repos, since = "", until = END_OF_TIME } = settings;
  const chosen = new Set(repos.map((repo) => repo.toLowerCase()));
  const evidence = minedRules(readSkill(dir)).flatMap((rule) => (rule.retired ? [] : rule.evidence));
  const isChosen = ({ repo, createdAt = since }: Evidence) =>
    chosen.has(repo.toLowerCase()) && createdAt >= since && createdAt <= until;
  return evidence.filter(isChosen);
}

interface MissingHistory {
  /** For each pull, one of its cited comments that is not stored. */
  missing: Evidence[];
  cited: number;
  /** The day of the oldest missing comment, where the skill has dates. */
  since: string | undefined;
}

/** What the user leaves out on purpose, by date, repository or reviewer, is still in the database or not looked for. */
export function missingHistory(store: Store, recipe: Recipe): MissingHistory | undefined {
  const comments = citedComments(recipe);
  const absent = commentsNotStored(store, comments);
  const [missing, cited] = [distinctBy(absent, pullKey), distinctBy(comments, pullKey).length];
  const isAFew = missing.length <= Math.max(TOLERATED.pulls, TOLERATED.share * cited);
  if (missing.length === 0 || (isAFew && absent.length < comments.length)) return undefined;
  const [since] = absent.flatMap(({ createdAt }) => createdAt?.slice(0, 10) ?? []).sort();
  return { missing, cited, since };
}

/** Mining a database that was never given the skill's history would retire rules that still hold. */
export function refuseThinner(store: Store, recipe: Recipe): void {
  const { missing = [], cited = 0, since } = missingHistory(store, recipe) ?? {};
  if (missing.length === 0) return;
  const repos = [...new Set(missing.map(({ repo }) => `--repo ${repo}`))].join(" ");
  throw new InputError(
    `The evidence of ${basename(recipe.dir)} is not in this database, which lacks comments on ${missing.length} of its ${plural(cited, "pull")}, so the skill was left as it is. ` +
      `Get the history with precedent sync ${repos}${since ? ` --since ${since}` : ""} or precedent import, or mine what is here with --force.`,
  );
}
