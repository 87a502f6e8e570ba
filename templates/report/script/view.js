/** What the reader sees, as the address holds it: `#SKILL/RULE?text=cuda&concern=tests`. */

export const FILTERS = ["text", "kind", "concern", "severity", "folder"];

/** `field` narrows the text to one part of a rule, and `only` to the target's skill. */
const KEYS = [...FILTERS, "field", "only"];

export const NO_FILTERS = Object.fromEntries(KEYS.map((key) => [key, ""]));

/** `target` is the id of a page, or of a rule or heading on it. */
export const view = { target: "", ...NO_FILTERS };

export const isFiltered = () => FILTERS.some((name) => view[name].trim() !== "");

export function addressOf(values) {
  const query = String(new URLSearchParams(KEYS.flatMap((key) => (values[key] ? [[key, values[key]]] : []))));
  return `#${values.target.split("/").map(encodeURIComponent).join("/")}${query && `?${query}`}`;
}

export function readAddress(hash) {
  const [, target, query] = /^#?([^?]*)\??(.*)/.exec(hash);
  const values = new URLSearchParams(query);
  return { target: decoded(target), ...Object.fromEntries(KEYS.map((key) => [key, values.get(key) ?? ""])) };
}

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export function changeView(changes) {
  Object.assign(view, changes);
  dispatchEvent(new Event("viewchange"));
}
