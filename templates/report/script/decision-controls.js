/** The buttons and fields with which one rule is marked, and the mark on its row. */
import { canDecide, describeMark, markOf, setMark, WORDING } from "./decisions.js";
import { all, make, prose, rules } from "./elements.js";

export function setUpDecisionControls() {
  if (!canDecide) return;
  for (const rule of rules) {
    // A report can hold a thousand rules, so each gets its controls when it is first opened.
    const add = () => addControls(rule, rule.element.querySelector(".decide:empty"));
    rule.element.firstElementChild.addEventListener("click", add);
    rule.element.addEventListener("toggle", add);
  }
  addEventListener("markchange", ({ detail: rule }) => {
    showRow(rule);
    showControls(rule);
  });
}

function addControls(rule, box) {
  if (!box) return;
  const buttons = ["accept", "reject", "undo", "reword"].map((value) => make("button", { type: "button", value }));
  box.append(...buttons, document.querySelector("#decision-fields").content.cloneNode(true));
  const [accept, reject, undo, reword] = buttons;
  const form = box.querySelector(".rewording");
  const change = (changes, next) => {
    setMark(rule, { ...markOf(rule), ...changes });
    next?.focus();
  };
  const showForm = (isShown) => {
    form.hidden = !isShown;
    reword.setAttribute("aria-expanded", isShown);
    (isShown ? form.querySelector("textarea") : reword).focus();
    showControls(rule);
  };
  const actions = {
    accept: () => change({ verdict: "accept" }, undo),
    reject: () => change({ verdict: "reject" }, undo),
    undo: () => change({ verdict: undefined }, markOf(rule).verdict === "reject" ? reject : accept),
    reword: () => showForm(form.hidden),
    done: () => showForm(false),
    revert() {
      change(Object.fromEntries(WORDING.map((field) => [field, undefined])));
      showForm(false);
    },
  };
  for (const button of all("button", box)) button.addEventListener("click", actions[button.value]);
  // A title is one line.
  box.addEventListener("input", ({ target: { name, value } }) =>
    change({ [name]: name === "title" ? value.replace(/\s+/g, " ") : value }),
  );
  reword.setAttribute("aria-expanded", false);
  showControls(rule);
}

function showControls(rule) {
  const box = rule.element.querySelector(".decide:not(:empty)");
  if (!box) return;
  const mark = markOf(rule);
  const isRejected = rule.traits.includes("rejected");
  const labels = {
    accept: !mark.verdict && !rule.traits.includes("accepted") && (isRejected ? "Restore" : "Accept"),
    reject: !mark.verdict && !isRejected && "Reject",
    undo: mark.verdict && (mark.verdict === "reject" ? "Restore" : "Undo"),
    reword: !isRejected && "Reword",
  };
  for (const button of all(":scope > button", box)) {
    Object.assign(button, { hidden: !labels[button.value], textContent: labels[button.value] || "" });
  }
  box.querySelector(".reason").hidden = mark.verdict !== "reject";
  for (const field of all("[name]", box).filter((one) => one !== document.activeElement)) {
    field.value = mark[field.name] ?? rule[field.name] ?? "";
  }
}

function showRow(rule) {
  const { element } = rule;
  const { verdict, title, why, severity } = { ...rule, ...markOf(rule) };
  const words = describeMark(rule);
  element.classList.toggle("struck", verdict === "reject");
  element.querySelector(".title")?.replaceChildren(...prose(title));
  element.querySelector(".why")?.replaceChildren(...prose(why));
  element.querySelector(".severity")?.replaceWith(make("span", { className: `severity ${severity}` }, severity));
  element.querySelector(".marked")?.remove();
  if (words) element.querySelector(".tags")?.append(make("b", { className: "marked" }, `to be ${words}`));
}
