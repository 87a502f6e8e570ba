import { expect, it } from "vitest";
import { loadCatalogue } from "../../../src/mining/load-catalogue.js";
import { supportingSentence } from "../../../src/query/report/find-support.js";
import { renderMarkdown } from "../../../src/query/report/render-markdown.js";

const catalogue = loadCatalogue();
const rule = { title: "Close the socket.", terms: [] };
const marked = (body) =>
  renderMarkdown(body, supportingSentence(body, null, rule, catalogue))
    .html.match(/(?<=<mark>).*?(?=<\/mark>)/gs)
    ?.join("|");

it.each([
  ["Thanks a lot! Could you rename it?", "Could you rename it?"],
  ["Rename it. Please close the `socket`. It leaks.", "Please close the <code>socket</code>."],
  ["> Please close the socket.\n\n@ann Please close the socket.", "Please close the socket."],
  ["- Please **close** the [socket](https://example.test) now", "Please |close| the |socket| now"],
  [
    "Please close the socket &amp; see https://example.test/a first.",
    "Please close the socket &amp; see |https://example.test/a| first.",
  ],
  ["Fine by me. #12 asks to close the socket.", "#12 asks to close the socket."],
  ["Please close\nthe socket.", "Please close|the socket."],
  ["好的。请关闭 socket。", "请关闭 socket。"],
  ["```suggestion\nclose(<a>)\n```", "close(&lt;a&gt;)"],
])("marks the supporting sentence of %j", (body, expected) => {
  expect(marked(body)).toBe(expected);
});

it.each([
  ["![plot](https://example.test/a.png)", '<p><i class="image">[image: plot]</i></p>'],
  ['<img src="https://example.test/a.png">', '<p><i class="image">[image]</i></p>'],
  ["[a](javascript:b) [c](data:text/html,d) [e](/f)", "<p>[a](javascript:b) [c](data:text/html,d) [e](/f)</p>"],
  ['<a href="javascript:b">a</a><!-- c --><iframe src=d>', "<p>a&lt;iframe src=d&gt;</p>"],
  ["<details><summary>Log</summary>*a*</details>", "<p>Log<br><em>a</em></p>"],
  ["# Use vector<T> in setup.py", "<p><b>Use vector&lt;T&gt; in setup.py</b></p>"],
  ['```"><b>\n<b>\n```', "<pre><code>&lt;b&gt;</code></pre>"],
])("renders %j with nothing to load or run", (text, html) => {
  expect(renderMarkdown(text).html).toBe(html);
});

it("aligns no cell by a style, which the page's policy forbids", () => {
  expect(renderMarkdown("| a |\n|--:|\n| b |").html).toMatch(/<th>a<\/th>.*<td>b<\/td>/s);
});
