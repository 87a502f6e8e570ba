/** A comment without what its writer only pasted or quoted. */
export interface CleanComment {
  /** Each paragraph or list item, on one line. */
  paragraphs: string[];
  /** The text of each suggestion block. */
  suggestions: string[];
}

/** A line with so long a run and no sentence's end in it is data that was pasted. */
const MAX_SENTENCE = 4000;

const FENCE = /^\s{0,8}(`{3,}|~{3,})\s{0,3}(\w*)/;
const LIST_MARK = /^\s{0,8}(?:[-*+•]|\d{1,2}[.)])\s{1,4}(?:\[[ xX]\]\s)?/;
const HEADING = /^\s{0,3}#{1,6}\s/;
const QUOTE_OR_TABLE = /^\s{0,8}[>|]|\s\|\s.{0,200}\s\|\s|^[\s|:=*_-]*$/;
const LOG =
  /^\s{0,8}(?:Traceback \(most|File "|at \S{1,200} \(|\[?\d{4}-\d\d-\d\d[T ]\d\d:|(?:\(\S{1,40} pid=\d+\) )?(?:INFO|DEBUG|WARNING|ERROR) \d|(?:FAILED|PASSED) \S|\$ \w|E {3})/;
const STRUCK_OUT = /(?<!\S)(?:~~[^~]{1,2000}~~|~(?=[A-Za-z])[^~]{1,2000}(?<=\S)~(?!\S))/g;
const MAIL_FOOTER = /^(?:On .{10,200} wrote:|-{2,} ?(?:Original|Replied) Message|Reply to this email directly)/;

export function cleanComment(body: string): CleanComment {
  const paragraphs: string[] = [];
  const suggestions: string[] = [];
  let fence: { mark: string; suggestion: string[] | undefined } | undefined;
  let continues = false;

  for (const line of withoutHidden(body).split(/\r\n?|\n/)) {
    const [, mark, language] = FENCE.exec(line) ?? [];
    if (fence) {
      if (!mark?.startsWith(fence.mark)) fence.suggestion?.push(line);
      else {
        if (fence.suggestion) suggestions.push(fence.suggestion.join("\n"));
        fence = undefined;
      }
      continue;
    }
    if (MAIL_FOOTER.test(line)) break;
    const opensFence = mark !== undefined && !line.slice(line.indexOf(mark) + mark.length).includes("`");
    if (opensFence) fence = { mark, suggestion: language === "suggestion" ? [] : undefined };
    const skipped = opensFence || isPasted(line) || QUOTE_OR_TABLE.test(line) || LOG.test(line);
    const text = skipped ? "" : withoutMarkup(line.replace(LIST_MARK, "").replace(HEADING, ""));
    // GitHub shows each line break, so only a line that starts in lower case carries a sentence on.
    if (continues && /^[a-z]/.test(text) && !LIST_MARK.test(line)) paragraphs[paragraphs.length - 1] += ` ${text}`;
    else if (text) paragraphs.push(text);
    continues = text !== "" && !HEADING.test(line);
  }
  return { paragraphs, suggestions };
}

function isPasted(line: string): boolean {
  return line.length > MAX_SENTENCE && line.split(/[.!?]\s|[。！？]/).some(({ length }) => length > MAX_SENTENCE);
}

function withoutHidden(body: string): string {
  return withoutSpans(withoutSpans(body, "<!--", "-->"), "<details", "</details>");
}

/** By indexOf, because a lazy regular expression is quadratic on many openers. An open span runs to the end. */
function withoutSpans(text: string, opener: string, closer: string): string {
  let kept = "";
  let from = 0;
  for (let start = text.indexOf(opener); start >= 0; start = text.indexOf(opener, from)) {
    // In backticks it is being talked about.
    const quoted = text[start - 1] === "`";
    const end = quoted ? start + opener.length : text.indexOf(closer, start);
    kept += text.slice(from, quoted ? end : start);
    if (end < 0) return kept;
    from = quoted ? end : end + closer.length;
  }
  return kept + text.slice(from);
}

function withoutMarkup(line: string): string {
  return line
    .replace(STRUCK_OUT, "")
    .split(/(`[^`]{1,200}`)/)
    .map((part, index) =>
      index % 2 === 1
        ? part
        : part
            .replace(
              /!\[[^[\]]{0,200}\]\([^()]{0,600}\)|<\/?(?:img|br|sub|sup|b|i|p|a|code|summary)\b[^<>]{0,600}>/g,
              "",
            )
            .replace(/\[([^[\]]{0,200})\]\([^()\s]{0,600}\)/g, "$1")
            .replace(/https?:\/\/[^\s)]+|(?<![\w`])@[\w-]{1,39}(?:\/[\w-]{1,60})?(?![\w.(]\w)|\*\*/g, ""),
    )
    .join("")
    .replace(/\s+/g, " ")
    .replace(/^[\s,:]+/, "")
    .trim();
}
