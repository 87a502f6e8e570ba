import fc from "fast-check";
import MarkdownIt from "markdown-it";

const parser = new MarkdownIt({ html: true });

/** Every token of a document, the inline ones included. */
export function tokensOf(markdown) {
  return parser.parse(markdown, {}).flatMap((token) => [token, ...(token.children ?? [])]);
}

export function typesOf(markdown) {
  return tokensOf(markdown).map(({ type }) => type);
}

export const SECRET = `ghp_${"a1B2".repeat(9)}`;

const PIECES = [
  ..."` `` ``` ~~~ ! !` ```! # ## --- === > - + * ** _ __ ~~ | \\ \\| [ ] ( ) < <!-- --> & : 1. 1) $ a b7 é 字".split(
    " ",
  ),
  ...[" ", " ", "    ", "\t", "\n", "\n", "\n\n", "\r", "\u2028", "\u200b", "\u202e", "\u{e0041}", "\0", "\u00a0"],
  ...["![x](https://example.invalid/x.png)", "[x](javascript:y)", "[x]: https://example.invalid", "<img src=x>", "<b>"],
  ...[
    "&lt;",
    "&#33;",
    "https://example.invalid/a_b",
    "@",
    " @zorblax7 ",
    " zed@example.invalid ",
    ` ${SECRET} `,
    "{{x}}",
  ],
];

/** Text made of everything that means something to Markdown, to an agent or to a person's privacy. */
export const hostileText = fc.array(fc.constantFrom(...PIECES), { maxLength: 24, size: "max" }).map((p) => p.join(""));

/** What no output may hold, whatever its format. */
export const FORBIDDEN = new RegExp(`!\`|\`\`\`!|<!--|${SECRET}|zed@|[\\0\\r\\u2028\\u200b\\u202e\\u{e0041}]`, "u");
