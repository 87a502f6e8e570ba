const WORD =
  /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]|(?:(?![\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}])[\p{L}\p{N}])+(?:'[a-z]+)?/gu;
const ASCII_WORD = /[a-z\d]+(?:'[a-z]+)?/g;
const NOT_ASCII = /[^ -~\s]/;
const CONTRACTED = /'|nt\b|cannot|lets/;

const ENDINGS: Record<string, string> = { s: "is", re: "are", ve: "have", ll: "will", d: "would", m: "am" };
const IRREGULAR = new Map<string, readonly string[]>([
  ...["can't", "cant", "cannot"].map((word) => [word, ["can", "not"]] as const),
  ...["won't", "wont"].map((word) => [word, ["will", "not"]] as const),
  ...["let's", "lets"].map((word) => [word, ["let", "us"]] as const),
  ...["do", "does", "did", "is", "are", "should", "would"].map((verb) => [`${verb}nt`, [verb, "not"]] as const),
]);

/** Lower-case words with contractions spelt out. Identifiers fall apart at `_` and `.`; a Han character is a word. */
export function splitWords(text: string): string[] {
  const lower = text.toLowerCase().replaceAll("’", "'");
  const found = lower.match(NOT_ASCII.test(lower) ? WORD : ASCII_WORD) ?? [];
  if (!CONTRACTED.test(lower)) return found;
  const words: string[] = [];
  for (const word of found) {
    const irregular = IRREGULAR.get(word);
    if (irregular) words.push(...irregular);
    else if (word.endsWith("n't")) words.push(word.slice(0, -3), "not");
    else if (word.includes("'")) {
      const [head = "", ending = ""] = word.split("'");
      words.push(head, ENDINGS[ending] ?? ending);
    } else words.push(word);
  }
  return words;
}

export function wordsOf(text: string): string[] {
  return text.match(/\w+/g) ?? [];
}

/** Names that could not be plain English: those with an underscore or an inner capital. */
export function compoundNames(text: string): string[] {
  return wordsOf(text).filter((word) => /[A-Za-z\d]_[A-Za-z\d]|[a-z][A-Z]/.test(word));
}

/** A word's first letters stand in for its stem. Triggers in rules.json hold such stems, so the length is fixed. */
const STEM_LENGTH = 5;

/** The words of prose or code, with identifiers split at underscores and capitals. */
export function prefixStems(text: string): string[] {
  const words = text.match(/[A-Z]?[a-z][a-z\d]*|[A-Z][A-Z\d]+(?![a-z])|\p{Script=Han}{1,2}/gu) ?? [];
  return words.filter((word) => word.length > 1).map((word) => word.slice(0, STEM_LENGTH).toLowerCase());
}
