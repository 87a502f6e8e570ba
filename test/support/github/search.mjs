const MAX_RESULTS = 1000;

const unquote = (text) => text.replaceAll('"', "").toLowerCase();
const words = (text) => ` ${(text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(" ")} `;

/**
 * The part of GitHub's documented search syntax that finds pulls, with its limits. To the older back end, OR joins two
 * words and a bracket is text. To the advanced one, OR parts two whole searches, each with only its own qualifiers.
 */
export function searchPulls(repos, query, advanced = false) {
  const [first, ...others] = advanced ? query.split(" OR ") : [query];
  const { repo, pulls } = searchOnce(repos, first);
  const strays = others.flatMap((other) => searchOnce(repos, `repo:${repo.name} ${other}`).pulls);
  return { repo, pulls: [...new Set([...strays, ...pulls])].slice(0, MAX_RESULTS) };
}

function searchOnce(repos, query) {
  const tokens = query.match(/(?:"[^"]*"|[^\s"])+/g);
  if (query.length > 256 || tokens.filter((token) => /^(AND|OR|NOT)$/.test(token)).length > 5) {
    throw new Error("The search is too long, or has more than five operators.");
  }
  const qualifier = (name) => tokens.find((token) => token.startsWith(`${name}:`))?.slice(name.length + 1);
  const terms = tokens.filter((token) => !/^(\w+:|OR$)/.test(token)).map(words);
  const labels = qualifier("label")
    ?.match(/"[^"]*"|[^,]+/g)
    .map(unquote);
  const [from, to] = (qualifier("merged") ?? "..")
    .replace(/^>=(.*)/, "$1..")
    .replace("<=", "..")
    .split("..");
  const textOf = (pull) =>
    words(
      qualifier("in") === "title"
        ? pull.title
        : [pull.title, pull.body, ...[...pull.comments, ...pull.reviews].map(({ body }) => body)].join(" "),
    );

  const repo = repos.find(({ name }) => name === qualifier("repo"));
  const pulls = repo.pulls
    .filter((pull) => !tokens.includes("is:merged") || pull.state === "MERGED")
    .filter((pull) => (!from || pull.mergedAt >= from) && (!to || pull.mergedAt <= to))
    .filter((pull) => !labels || pull.labels.some((label) => labels.includes(label.toLowerCase())))
    .filter(
      (pull) =>
        terms.length === 0 || terms[tokens.includes("OR") ? "some" : "every"]((term) => textOf(pull).includes(term)),
    );
  if (qualifier("sort") === "updated-desc") pulls.sort((a, b) => Date.parse(b.updatedAt) - Date.parse(a.updatedAt));
  return { repo, pulls };
}
