/** The reader's marks on rules, until they are applied, and the command that applies them. */
import { rules } from "./elements.js";
import { recall, remember } from "./storage.js";

export const WORDING = ["title", "why", "severity"];

/** The options of `rules apply`. They name the skills' folder, so reports of other skills keep their own marks. */
const options = document.querySelector("#decisions")?.dataset.apply;
const KEY = `decisions ${options}`;

export const canDecide = options !== undefined;

/** By the id of a rule's element: `verdict` (accept or reject), `reason`, and the fields of WORDING. */
let marks = {};
let isStored = true;

/** The part of a mark that would change the rule. What a newer report shows as done falls away. */
function unapplied(rule, { verdict, reason, ...wording } = {}) {
  const isOpen = verdict && !rule.traits.includes(`${verdict}ed`);
  const changed = WORDING.map((field) => [field, wording[field]?.trim()]).filter(
    ([field, text]) => text && text !== rule[field].trim(),
  );
  return {
    ...(isOpen && { verdict }),
    ...(isOpen && verdict === "reject" && reason?.trim() && { reason: reason.trim() }),
    ...Object.fromEntries(changed),
  };
}

export const markOf = (rule) => marks[rule.element.id] ?? {};
export const wordingOf = (rule) => Object.entries(markOf(rule)).filter(([field]) => WORDING.includes(field));
export const markedRules = () => rules.filter(({ element }) => element.id in marks);

function put(rule, mark) {
  marks[rule.element.id] = unapplied(rule, mark);
  if (Object.keys(markOf(rule)).length === 0) delete marks[rule.element.id];
}

export function setMark(rule, mark) {
  put(rule, mark);
  isStored = remember(KEY, marks);
  dispatchEvent(new CustomEvent("markchange", { detail: rule }));
}

/** Shows the stored marks now, and again whenever another tab changes them. */
export function loadMarks() {
  const load = () => {
    const before = markedRules();
    marks = recall(KEY) ?? {};
    for (const rule of markedRules()) put(rule, markOf(rule));
    for (const rule of new Set([...before, ...markedRules()])) {
      dispatchEvent(new CustomEvent("markchange", { detail: rule }));
    }
  };
  load();
  remember(KEY, marks);
  addEventListener("storage", load);
  addEventListener("beforeunload", (event) => {
    if (!isStored && markedRules().length > 0) event.preventDefault();
  });
}

/** As JSON, one decision a line. A terminal would act on the control characters that JSON leaves as they are. */
export function decisionsText() {
  const decisions = markedRules().flatMap((rule) => {
    const [{ verdict, reason }, wording] = [markOf(rule), wordingOf(rule)];
    const which = { skill: rule.page.dataset.folder, id: rule.id };
    return [
      ...(wording.length > 0 ? [{ verb: "edit", ...which, ...Object.fromEntries(wording) }] : []),
      ...(verdict ? [{ verb: verdict, ...which, reason }] : []),
    ];
  });
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const lines = decisions.map((decision) => JSON.stringify(decision).replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, escaped));
  return `[\n${lines.join(",\n")}\n]\n`;
}

/** The shell expands nothing in a quoted here-document, and no line of the list can be its end. */
export function commandText() {
  return `precedent rules apply - ${options} <<'EOF'\n${decisionsText()}EOF\n`;
}

/** Such as "rejected and reworded". */
export function describeMark(rule) {
  const verdicts = { reject: "rejected", accept: rule.traits.includes("rejected") ? "restored" : "accepted" };
  return [verdicts[markOf(rule).verdict], wordingOf(rule).length > 0 && "reworded"].filter(Boolean).join(" and ");
}
