/** Finding and making elements. Text goes into the page as text nodes alone. */

export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

export const pages = all(".page");

/** Every rule and lesson, with its `facets` from src/query/report/present-rule.ts. */
export const rules = all(".rule").map((element) => {
  const facets = JSON.parse(element.dataset.facets);
  element.id ||= facets.anchor;
  return { ...facets, element, page: element.closest(".page") };
});

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** A rule's wording, with code between backticks. */
export function prose(text) {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? make("code", {}, part) : part));
}

export function plural(count, noun, nouns = `${noun}s`) {
  return `${count.toLocaleString("en-US")} ${count === 1 ? noun : nouns}`;
}
