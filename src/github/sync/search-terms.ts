import type { Category } from "../../config/resolve-category.js";
import type { Period } from "../../mining/select-pulls.js";

/** GitHub's limit on a search. */
const MAX_LENGTH = 256;

/** The searches that find a category's merged pulls by label and by title. None can find them by their files. */
export function searchesFor(repo: string, { routing, search }: Category, { since, until }: Period): string[] {
  const merged = dateRange({ since, until });
  const scope = [`repo:${repo} is:pr is:merged sort:updated-desc`, merged && `merged:${merged}`]
    .filter(Boolean)
    .join(" ");
  const titles = quoteAll([...routing.tags, ...routing.words]);
  // Every pull is in the category "all", and a search is needed only to reach back to a period.
  if (Object.values(routing).flat().length === 0) return until ? [scope] : [];
  return [
    ...pack(quoteAll(routing.labels), (terms) => `${scope} label:${terms.join(",")}`),
    // One search a term. GitHub's newer back end applies no qualifier across an OR, and its older one has no brackets.
    ...titles.map((term) => `${scope} in:title ${term}`),
    ...quoteAll(search ? [search] : []).map((phrase) => `${scope} ${phrase}`),
  ].filter(({ length }) => length <= MAX_LENGTH);
}

/** Finds the pulls, open ones too, that precedent has reviewed or been told something on. */
export function searchForAnswers(repo: string): string {
  return `repo:${repo} is:pr sort:updated-desc in:comments precedent`;
}

/** In quotes, a term can be neither an operator nor a qualifier. */
function quoteAll(terms: string[]): string[] {
  const plain = terms
    .map((term) =>
      term
        .toLowerCase()
        .replace(/["\\\s]+/g, " ")
        .trim(),
    )
    .filter(Boolean);
  return [...new Set(plain)].map((term) => (/^(?!(and|or|not)$)[a-z\d]+$/.test(term) ? term : `"${term}"`));
}

function pack(terms: string[], write: (terms: string[]) => string): string[] {
  const fits = (group: string[]) => write(group).length <= MAX_LENGTH;
  const groups: string[][] = [];
  for (const term of terms.filter((one) => fits([one]))) {
    const last = groups.at(-1);
    if (last && fits([...last, term])) last.push(term);
    else groups.push([term]);
  }
  return groups.map(write);
}

function dateRange({ since, until }: Period): string | undefined {
  if (since && until) return `${since}..${until}`;
  return since ? `>=${since}` : until && `<=${until}`;
}
