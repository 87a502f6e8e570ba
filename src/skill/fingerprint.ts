import { parseJson } from "../text/parse-json.js";
import { shortHash } from "../text/short-hash.js";

/**
 * What a formatter such as Prettier adds, removes or exchanges in Markdown, in YAML and in fenced code: the numbers of a
 * list, white space, bullets, emphasis, escapes, rules, quotation marks, and optional brackets and separators.
 */
const FORMATTING = /^[ \t>]*\d+[.)](?= )|[\s*_+\-\\|:;,()'"`~>]/gm;

/** The same for a text and for its reformatted version. An edit to a word, a number or an operator changes it. */
export function looseFingerprint(text: string): string {
  return shortHash(text.replace(FORMATTING, ""), 12);
}

/** The data without its layout, or the text itself where it is not JSON. */
export function withoutLayout(json: string): string {
  const data = parseJson(json);
  return data === undefined ? json : JSON.stringify(data);
}
