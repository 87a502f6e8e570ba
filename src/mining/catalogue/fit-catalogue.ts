import { groupBy } from "../../collections.js";
import type { History } from "../../store/stored-history.js";
import { splitWords } from "../../text/words.js";
import { END_OF_TIME } from "../../time.js";
import type { Catalogue, Check } from "../load-catalogue.js";

/** A repository is of a pack's field when this share of its pulls speak of it. */
const MIN_SHARE = 0.05;

/** For each repository, the catalogue without the packs of fields that its history up to `until` does not speak of. */
export function fitCatalogue(catalogue: Catalogue, history: History, until?: string): (repo: string) => Catalogue {
  const fields = groupBy(
    catalogue.checks.filter(({ onlyWhere }) => onlyWhere),
    ({ onlyWhere }) => String(onlyWhere),
  );
  const foreign = [...fields.values()].flatMap((checks) =>
    reposWithout(checks[0]?.onlyWhere ?? [], history, until).map((repo) => ({ repo, checks })),
  );
  const fitted = new Map(
    [...groupBy(foreign, ({ repo }) => repo)].map(([repo, packs]) => [
      repo,
      without(catalogue, new Set(packs.flatMap(({ checks }) => checks))),
    ]),
  );
  return (repo) => fitted.get(repo) ?? catalogue;
}

function reposWithout(words: string[], history: History, until = END_OF_TIME): string[] {
  const counters = words.map((word) => history.mentions(word, until));
  const known = history.pulls.filter(({ createdAt }) => (createdAt ?? "") <= until);
  return [...groupBy(known, ({ repo }) => repo)].flatMap(([repo, pulls]) => {
    const speaking = pulls.filter(
      (pull) =>
        splitWords(pull.title ?? "").some((word) => words.includes(word)) ||
        counters.some((mentions) => mentions(pull) > 0),
    );
    return speaking.length < MIN_SHARE * pulls.length ? repo : [];
  });
}

function without(catalogue: Catalogue, checks: Set<Check>): Catalogue {
  return {
    ...catalogue,
    checks: catalogue.checks.filter((check) => !checks.has(check)),
    label: (words, facts) =>
      catalogue.label(words, facts).filter((label) => !("check" in label && checks.has(label.check))),
  };
}
