import { all } from "./elements.js";

/** One letter matches everywhere, and says nothing. */
const SHORTEST_WORD = 2;

/** Paints the words in the rows on show and in the open rules, without changing the page's elements. */
export function highlightWords(words) {
  if (!globalThis.Highlight) return;
  const highlight = new Highlight();
  const wanted = words.filter(({ length }) => length >= SHORTEST_WORD);
  const shown = wanted.length > 0 ? all(".page:not([hidden]) .rule:not([hidden])") : [];
  for (const rule of shown) {
    const texts = document.createTreeWalker(rule.open ? rule : rule.firstElementChild, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const [node, text] = [texts.currentNode, texts.currentNode.data.toLowerCase()];
      for (const word of wanted) {
        for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + word.length)) {
          const ends = { startOffset: at, endOffset: at + word.length };
          highlight.add(new StaticRange({ startContainer: node, endContainer: node, ...ends }));
        }
      }
    }
  }
  CSS.highlights.set("found", highlight);
}
