const CANDIDATE = /`([^`]{1,200})`|[\w./:-]{3,120}/g;
const NAME = /--?[a-z][\w-]{2,60}|[A-Za-z_][\w-]{0,80}(?:(?:\.|::|\/)[A-Za-z_][\w-]{0,80}){0,8}/g;

/** Outside backticks: snake_case, camelCase, a dotted name, a flag or a path. */
const LOOKS_LIKE_CODE =
  /[a-z\d]_[a-z\d]|[a-z]{2}[A-Z][a-zA-Z]|[A-Z]{2}[a-z]{3}|[A-Z\d]_[A-Z]|[a-z]{2}(?:\.|::)[a-zA-Z_]{2}|^--[a-z]|\w\/\w+\/\w/;

const EVERYDAY = new Set(
  "none null nil true false self this cls int str bool return else and not for the utils.py util.py".split(" "),
);

/** Two sentences with no space between them, a name that has lost its underscores, or one made into an adjective. */
const FRAGMENT = /\.(?:is|if|it|the|this|we|can|has)$|^[a-z]+-[a-z]+$/i;

/** The helpers, flags and files that a text names, as it spells them. */
export function findSymbols(text: string): string[] {
  const symbols = new Set<string>();
  for (const [bare, quoted] of text.matchAll(CANDIDATE)) {
    if (quoted === undefined && !LOOKS_LIKE_CODE.test(bare)) continue;
    const names = (quoted ?? bare).match(NAME) ?? [];
    for (const [index, name] of names.entries()) {
      // In `wrap(value)` the first name is meant, and the rest only if they look like code.
      const meant = LOOKS_LIKE_CODE.test(name) || (quoted !== undefined && index === 0 && names.length <= 2);
      const symbol = name.replace(/^(?:self|this|cls)\./, "").replace(/-$/, "");
      if (
        meant &&
        symbol.length > 2 &&
        !EVERYDAY.has(symbol.toLowerCase()) &&
        !(quoted === undefined && FRAGMENT.test(symbol))
      )
        symbols.add(symbol);
    }
  }
  return [...symbols];
}
