/** The page that lists every mark with the command to run, and the tray that leads to it. */
import {
  canDecide,
  commandText,
  decisionsText,
  describeMark,
  loadMarks,
  markedRules,
  markOf,
  setMark,
} from "./decisions.js";
import { plural, prose } from "./elements.js";
import { addressOf } from "./view.js";

const [page, tray] = ["#decisions", ".tray"].map((selector) => document.querySelector(selector));

export function setUpDecisionList() {
  if (!canDecide) return;
  page.querySelector(".discard").addEventListener("click", () => {
    if (confirm(`Discard ${plural(markedRules().length, "decision")}?`)) unmark(markedRules());
  });
  addEventListener("markchange", showList);
  loadMarks();
  showList();
}

function unmark(rules) {
  for (const rule of rules) setMark(rule, {});
  page.querySelector("h1").focus();
}

function showList() {
  const marked = markedRules();
  tray.hidden = marked.length === 0;
  tray.querySelector("a").textContent = `${plural(marked.length, "decision")} to apply`;
  page.querySelector(".decided").hidden = marked.length === 0;
  page.querySelector(".undecided").hidden = marked.length > 0;
  page.querySelector(".marks").replaceChildren(...marked.map(listItem));
  page.querySelector(".command code").textContent = commandText();
  page.querySelector("[download]").href = `data:application/json,${encodeURIComponent(decisionsText())}`;
}

function listItem(rule) {
  const item = document.querySelector("#mark").content.cloneNode(true);
  const { title, reason } = { ...rule, ...markOf(rule) };
  item.querySelector("b").textContent = describeMark(rule);
  item.querySelector("a").href = addressOf({ target: rule.element.id });
  item.querySelector("a").append(...prose(title));
  item.querySelector("small").textContent = [rule.page.id, reason].filter(Boolean).join(" · ");
  item.querySelector("button").addEventListener("click", () => unmark([rule]));
  return item;
}
