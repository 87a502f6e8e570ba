const SECRET = "(secret)";

/** Each pattern starts at a word boundary or consumes what it scans, so none is quadratic. */
const TOKENS = new RegExp(
  [
    /gh[pousr]_[A-Za-z0-9]{16,}/,
    /github_pat_\w{20,}/,
    /glpat-[\w-]{16,}/,
    /\b(?:hf|npm|gsk|r8)_[A-Za-z0-9]{24,}/,
    /\bsk-[\w-]{20,}/,
    /\b[sr]k_(?:live|test)_\w{16,}/,
    /\bpypi-[\w-]{40,}/,
    /(?:AKIA|ASIA)[A-Z0-9]{16}/,
    /AIza[\w-]{30,}/,
    /\bya29\.[\w-]{20,}/,
    /xox[a-z]-[\w-]{10,}/,
    /hooks\.slack\.com\/services\/[\w/]+/,
    /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/,
    /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[\s\S]*?(?:-----END [A-Z ]{1,50}-----|$)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

const NAMED_VALUE =
  /((?:api[_-]?key|access[_-]?key|secret|token|password|passwd|signature)["']? {0,2}[:=] {0,2}["']?|\b(?:Bearer|Basic) )([\w+/=-]{16,})/gi;

/** `token = next_token_ids_2` is code: a credential has digits, and a long run that no underscore breaks. */
function looksRandom(value: string): boolean {
  return /\d/.test(value) && /[a-z]/i.test(value) && /[^_]{16}/.test(value);
}

export function redactSecrets(text: string): string {
  return text
    .replace(TOKENS, SECRET)
    .replace(/(:\/\/)[^\s/:@]{1,100}:[^\s/@]{1,200}@/g, `$1${SECRET}:`)
    .replace(NAMED_VALUE, (all, name: string, value: string) => (looksRandom(value) ? name + SECRET : all));
}
