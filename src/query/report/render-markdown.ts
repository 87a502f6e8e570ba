import MarkdownIt, { type RendererRule, type Token } from "markdown-it";

/** Others' Markdown as HTML that loads nothing and runs nothing. None of their own HTML is passed on. */

/** Tags with which people lay out a comment. Any other, such as the `<T>` of a template, is shown as it was typed. */
const LAYOUT_TAG = /^<(?:!--|\/?(?:details|summary|sub|sup|b|i|em|strong|code|pre|kbd|p|div|span|a|ins|del)[\s/>])/i;

/** Mining reads a sentence without its addresses and mentions, so only the other letters and digits are compared. */
const UNREAD = /https?:\/\/[^\s)]+|(?<!\w)@[\w-]+(?:\/[\w-]+)?/g;
const LETTER = /[\p{L}\p{N}]/gu;

// Tags are parsed one by one, so that the Markdown between them is still rendered.
const markdown = new MarkdownIt({ html: true, linkify: true, breaks: true }).disable("html_block");
markdown.validateLink = (url) => webAddress(url) !== undefined;
// `setup.py` and `run.sh` are files, not hosts.
markdown.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
const { escapeHtml } = markdown.utils;

type Range = [start: number, end: number];
type Marks = Map<Token, Range>;

const rule =
  (write: (token: Token, marked?: Range) => string): RendererRule =>
  (tokens, index, _options, env) =>
    write(tokens[index] as Token, (env as { marks: Marks }).marks.get(tokens[index] as Token));

const markedIf = (marked: unknown, html: string) => (marked ? `<mark>${html}</mark>` : html);

Object.assign(markdown.renderer.rules, {
  text: rule(({ content }, [start, end] = [0, 0]) =>
    [content.slice(0, start), content.slice(start, end), content.slice(end)]
      .map((part, index) => markedIf(index === 1 && part, escapeHtml(part)))
      .join(""),
  ),
  code_inline: rule(({ content }, marked) => markedIf(marked, `<code>${escapeHtml(content)}</code>`)),
  fence: rule((token, marked) => {
    const code = markedIf(marked, escapeHtml(token.content.trimEnd()));
    if (!isSuggestion(token)) return `<pre><code>${code}</code></pre>`;
    const empty = markedIf(marked, "Delete these lines.");
    return `<pre class="added suggestion"><code>${token.content.trim() ? code : empty}</code></pre>`;
  }),
  // An image would be fetched, and a link inside a link is not HTML.
  image: rule(({ content }) => imageNote(content)),
  html_inline: rule(({ content }) => {
    if (/^<img\s/i.test(content)) return imageNote("");
    if (/^<(?:br|\/summary)[\s/>]/i.test(content)) return "<br>";
    return LAYOUT_TAG.test(content) ? "" : escapeHtml(content);
  }),
  // A comment's headings are no part of the page's outline.
  heading_open: () => "<p><b>",
  heading_close: () => "</b></p>",
  // The page's policy forbids the `style` with which cells are aligned.
  th_open: () => "<th>",
  td_open: () => "<td>",
});

/** A link is the one place where stored text could become code, as `javascript:`. */
export function webAddress(url: string): string | undefined {
  return /^https?:\/\//i.test(url) ? url : undefined;
}

/** `support` is a sentence to mark. An empty one stands for the suggestion block of a comment that has no words. */
export function renderMarkdown(text: string, support?: string): { html: string; marked: boolean } {
  const tokens = markdown.parse(text, {});
  const marks = support === undefined ? new Map() : support ? markSentence(tokens, support) : markSuggestion(tokens);
  const html = markdown.renderer.render(tokens, markdown.options, { marks });
  return { html: html.replaceAll("</mark><mark>", "").trim(), marked: marks.size > 0 };
}

function imageNote(description: string): string {
  return `<i class="image">[image${/^(?:image)?$/i.test(description) ? "" : `: ${escapeHtml(description)}`}]</i>`;
}

function isSuggestion({ type, info }: Token): boolean {
  return type === "fence" && info.trim() === "suggestion";
}

function markSuggestion(tokens: Token[]): Marks {
  return new Map(tokens.filter(isSuggestion).map((token) => [token, [0, token.content.length]]));
}

/** The part of each token that the sentence covers, with the punctuation at its ends. */
function markSentence(tokens: Token[], sentence: string): Marks {
  const own = ownWords(tokens);
  const letters = own.flatMap((token) => lettersOf(token.content).map((letter) => ({ token, ...letter })));
  const spell = (some: { letter: string }[]) => some.map(({ letter }) => letter).join("");
  const wanted = spell(lettersOf(renderedText(sentence)));
  const at = wanted ? spell(letters).indexOf(wanted) : -1;
  const [first, last] = [letters[at], letters[at + wanted.length - 1]];
  if (!first || !last) return new Map();

  const [from, to] = [own.indexOf(first.token), own.indexOf(last.token)];
  const marks: Marks = new Map(own.slice(from, to + 1).map((token) => [token, [0, token.content.length]]));
  const closing = (text: string) => /^[.!?。！？)"'”]*/.exec(text)?.[0].length ?? 0;
  const end = last.index + 1 + closing(last.token.content.slice(last.index + 1));
  const start = first.index - Number(/[#("'“]/.test(first.token.content.charAt(first.index - 1)));
  marks.set(first.token, [start, first.token.content.length]);
  marks.set(last.token, [from === to ? start : 0, end]);
  const next = own[to + 1];
  if (next && last.token.type === "code_inline" && closing(next.content)) marks.set(next, [0, closing(next.content)]);
  return marks;
}

/** The text and code spans outside quotations. */
function ownWords(tokens: Token[]): Token[] {
  let depth = 0;
  return tokens.flatMap((token) => {
    if (token.tag === "blockquote") depth += token.nesting;
    return depth > 0 ? [] : (token.children ?? []).filter(({ type }) => type === "text" || type === "code_inline");
  });
}

/** As the sentence reads once its entities and tags are parsed like those of the comment. */
function renderedText(sentence: string): string {
  return ownWords(markdown.parseInline(sentence, {}))
    .map(({ content }) => content)
    .join(" ");
}

/** One entry for each UTF-16 unit, so that a place in the joined letters is a place in the list. */
function lettersOf(text: string): { letter: string; index: number }[] {
  const read = text.replace(UNREAD, (found) => " ".repeat(found.length));
  return [...read.matchAll(LETTER)].flatMap(({ 0: found, index }) =>
    found.split("").map((letter, unit) => ({ letter, index: index + unit })),
  );
}
