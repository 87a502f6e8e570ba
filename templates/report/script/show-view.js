/** Makes the page agree with the view: which pages and rules show, and the counts. */
import { all, make, pages, plural, rules } from "./elements.js";
import { highlightWords } from "./highlight.js";
import { findWords, passesChoices, snippetOf, wordsOf } from "./search.js";
import { addressOf, isFiltered, NO_FILTERS, readAddress, view } from "./view.js";

const skillPages = new Set(rules.map(({ page }) => page));

const tabs = all("nav a").map((link) => ({
  link,
  page: pages.find(({ id }) => id === readAddress(link.hash).target),
  count: link.querySelector("span"),
  total: link.querySelector("span")?.textContent,
}));

/** The rules that the filters let through, each with where the words are. */
let matches = new Map();

/** The target's page. For a rule that is gone, it is that of its skill. */
export function currentPage() {
  const named = document.getElementById(view.target) ?? document.getElementById(view.target.split("/")[0]);
  return named?.closest(".page") ?? pages[0];
}

export function showView() {
  const [page, words] = [currentPage(), wordsOf(view.text)];
  const everywhere = words.length > 0 && !view.only && skillPages.size > 1;
  const found = rules
    .filter((rule) => passesChoices(rule, view))
    .map((rule) => [rule, words.length > 0 ? findWords(rule, words) : {}])
    .filter(([, places]) => places);
  const isInField = ([, places]) => words.length === 0 || !view.field || places[view.field];
  const isInSight = ([rule]) => everywhere || rule.page === page;
  matches = new Map(found.filter(isInField));
  const countOn = (one) => [...matches.keys()].filter((rule) => rule.page === one).length;

  document.body.classList.toggle("everywhere", everywhere);
  document.body.classList.toggle("filtered", isFiltered());
  for (const one of pages) one.hidden = everywhere ? countOn(one) === 0 : one !== page;
  for (const rule of rules) showRule(rule, words);
  all(".group, .place").forEach(showGroup);
  showTabs(everywhere ? undefined : page, countOn);
  showFinder(page, [...matches].filter(isInSight), found.filter(isInSight));
  highlightWords(words);
}

/** Opens the folds of a rule that hide a comment with the words in it. */
export function unfoldMatches(element) {
  const places = matches.get(rules.find((rule) => rule.element === element));
  for (const comment of places?.comment || []) comment.element.closest(".more")?.setAttribute("open", "");
}

function showRule(rule, words) {
  const places = matches.get(rule);
  rule.element.hidden = !places;
  rule.element.querySelector(":scope > summary .match")?.remove();
  if (!places?.path && !places?.comment) return;
  const comments = places.comment || [];
  const cited = comments.filter((comment) => comment.cited);
  const counts = [
    cited.length > 0 && plural(cited.length, "comment"),
    comments.length > cited.length && plural(comments.length - cited.length, "reply", "replies"),
  ].filter(Boolean);
  const line = (name, text) => make("span", {}, make("b", {}, `${name}: `), text);
  const lines = [
    places.path && line("Path", places.path),
    places.comment && line(counts.join(" and "), snippetOf(cited[0] ?? comments[0], words)),
  ];
  rule.element.querySelector(".what")?.append(make("span", { className: "match" }, ...lines.filter(Boolean)));
}

function showGroup(group) {
  const own = all(".rule", group);
  const shown = own.filter(({ hidden }) => !hidden).length;
  group.hidden = shown === 0;
  group.querySelector(":scope > h2 .count")?.replaceChildren(isFiltered() ? `${shown} of ${own.length}` : shown);
}

/** A skill's tab keeps the filters and counts its matches. The tab with no page stands for all skills. */
function showTabs(current, countOn) {
  const isSearch = wordsOf(view.text).length > 0;
  for (const { link, page, count, total } of tabs) {
    link.setAttribute("aria-current", page === current ? "page" : "false");
    if (link.matches(".everywhere")) {
      link.hidden = !isSearch;
      link.href = addressOf({ ...view, target: currentPage().id, only: "" });
      count.textContent = matches.size;
    } else if (skillPages.has(page)) {
      link.href = addressOf({ ...(isFiltered() ? view : NO_FILTERS), target: page.id, only: isSearch ? "1" : "" });
      count?.replaceChildren(isFiltered() ? make("mark", {}, countOn(page)) : total);
    }
  }
}

/** `shown` are the matches in sight, and `found` those before they were narrowed to one field. */
function showFinder(page, shown, found) {
  for (const control of all(".filters [name]")) control.value = view[control.name];
  const finder = document.querySelector(".finder");
  if (!finder) return;
  finder.hidden = !skillPages.has(page) && !isFiltered();
  finder.querySelector(".clear").hidden = !isFiltered();
  finder.querySelector(".fields").hidden = wordsOf(view.text).length === 0;
  for (const button of all(".fields button", finder)) {
    const count = found.filter(([, places]) => places[button.value]).length;
    button.querySelector("b").textContent = count;
    button.disabled = count === 0 && view.field !== button.value;
    button.setAttribute("aria-pressed", view.field === button.value);
  }
  const isGone = view.target.includes("/") && !document.getElementById(view.target);
  const status = isFiltered() ? describeMatches(shown) : isGone ? `This report has no rule ${view.target}.` : "";
  finder.querySelector("[role=status]").textContent = status;
}

function describeMatches(shown) {
  const skills = new Set(shown.map(([{ page }]) => page)).size;
  const elsewhere = matches.size - shown.length;
  const here = shown.length === 0 ? "No rule matches" : plural(shown.length, "match", "matches");
  if (skills > 1) return `${here} in ${skills} skills`;
  return elsewhere > 0 ? `${here} here, and ${elsewhere} in other skills` : here;
}
