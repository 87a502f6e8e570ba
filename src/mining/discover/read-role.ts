import { tally } from "../../collections.js";
import { splitWords } from "../../text/words.js";
import type { Catalogue, Role } from "../load-catalogue.js";
import type { AskSentence } from "./quote-sentence.js";

const STATEMENTS: Record<Role, (name: string) => string> = {
  use: (name) => `Use ${name}`,
  avoid: (name) => `Do not use ${name}`,
  update: (name) => `Keep ${name} up to date`,
  move: (name) => `See whether new code belongs in ${name}`,
};

/** Where the name first stands by itself, or -1: `size_t` is not in `ssize_t`. */
export function placeOf(name: string, text: string): number {
  let at = text.indexOf(name);
  while (at >= 0 && /\w/.test(text[at - 1] ?? "")) at = text.indexOf(name, at + 1);
  return at;
}

/** What the sentence wants done about a thing that it names, where a cue can tell. */
export function roleIn({ text }: AskSentence, name: string, catalogue: Catalogue): Role | undefined {
  const at = placeOf(name, text);
  if (at < 0) return undefined;
  const [before, after] = [text.slice(0, at), text.slice(at + name.length)];
  const [best] = catalogue
    .roles([...splitWords(before), "$name", ...splitWords(after)])
    .sort((a, b) => Number(b.role === "avoid") - Number(a.role === "avoid") || b.strength - a.strength);
  // Only a file, a folder or a list takes additions: to add a macro somewhere is to use it.
  return best?.role === "update" && !/[./]/.test(name) && !/\b(?:to|into|in) `?$/.test(before) ? "use" : best?.role;
}

export function commonestRole(roles: (Role | undefined)[]): Role | undefined {
  return tally(roles.flatMap((role) => role ?? []))[0]?.[0];
}

/** The opening of a title, which claims no more than was counted. */
export function statementOf(role: Role | undefined, name: string): string {
  return role ? STATEMENTS[role](name) : `Mind ${name}`;
}
