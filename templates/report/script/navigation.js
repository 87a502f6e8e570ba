/** Keeps the address and the browser's history in step with the view, so that both a copied address and Back restore it. */
import { all, rules } from "./elements.js";
import { highlightWords } from "./highlight.js";
import { wordsOf } from "./search.js";
import { currentPage, showView, unfoldMatches } from "./show-view.js";
import { addressOf, readAddress, view } from "./view.js";

const folds = all("details");

/** A fold with no id is known by its place in its rule. */
function nameOf(fold) {
  const rule = fold.closest(".rule");
  return fold.id || `${rule?.id} ${all("details", rule ?? document).indexOf(fold)}`;
}

/** The address holds what is worth sharing. The history's entry also holds everything that is open, and the scrolling. */
function record() {
  history.replaceState({ open: folds.filter(({ open }) => open).map(nameOf), scrollY }, "", addressOf(view));
}

function arrive() {
  const visited = history.state;
  Object.assign(view, readAddress(location.hash));
  showView();
  if (visited) {
    const open = new Set(visited.open);
    for (const fold of folds) fold.open = open.has(nameOf(fold));
    scrollTo(0, visited.scrollY);
    return;
  }
  if (!view.target) return;
  const [page, target] = [currentPage(), document.getElementById(view.target)];
  const rule = target?.closest(".rule");
  if (rule) {
    rule.open = true;
    unfoldMatches(rule);
  }
  const isWithin = target && target !== page;
  (rule?.firstElementChild ?? (isWithin ? target : page.querySelector("h1")))?.focus({ preventScroll: true });
  if (isWithin) target.scrollIntoView();
  else scrollTo(0, 0);
  record();
}

export function setUpNavigation() {
  for (const { element, page } of rules) {
    // A click comes before the rule opens, and, unlike a toggle, only from the reader.
    element.firstElementChild.addEventListener("click", () => {
      if (!element.open) unfoldMatches(element);
      if (!element.open || view.target === element.id) view.target = element.open ? page.id : element.id;
      record();
    });
  }
  const onToggle = () => {
    highlightWords(wordsOf(view.text));
    record();
  };
  addEventListener("toggle", onToggle, { capture: true });
  addEventListener("viewchange", () => {
    showView();
    record();
  });
  // The browser would restore the scrolling before the page has its former height.
  history.scrollRestoration = "manual";
  addEventListener("scrollend", record);
  addEventListener("click", ({ target }) => target.closest("a[href]") && record());
  addEventListener("popstate", arrive);
  arrive();
}
