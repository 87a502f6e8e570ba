import type { Category } from "../../config/resolve-category.js";
import type { Period } from "../../mining/select-pulls.js";

/** GitHub's limits on a search: 256 characters, and five operators. */
const MAX_LENGTH = 256;
const MAX_TERMS = 6;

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
    ...pack(titles, (terms) => `${scope} in:title ${terms.join(" OR ")}`),
    ...pack(quoteAll(search ? [search] : []), ([phrase]) => `${scope} ${phrase}`),
  ];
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
  const fits = (group: string[]) => group.length <= MAX_TERMS && write(group).length <= MAX_LENGTH;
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
