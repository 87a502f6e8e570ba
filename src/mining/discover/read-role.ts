import { tally } from "../../collections.js";
import { splitWords } from "../../text/words.js";
import type { Catalogue, Role } from "../load-catalogue.js";
import type { AskSentence } from "./quote-sentence.js";

const STATEMENTS: Record<Role, (name: string) => string> = {
  use: (name) => `Reviewers keep pointing authors to ${name}.`,
  avoid: (name) => `Reviewers keep asking authors not to use ${name}.`,
  update: (name) => `Reviewers keep asking for additions to ${name}.`,
  move: (name) => `Reviewers keep asking for code to be moved to ${name}.`,
};

/** What the sentence wants done about a thing that it names, where a cue can tell. */
export function roleIn({ text }: AskSentence, name: string, catalogue: Catalogue): Role | undefined {
  const [before = "", ...after] = text.split(name);
  const [best] = catalogue
    .roles([...splitWords(before), "$name", ...splitWords(after.join(name))])
    .sort((a, b) => Number(b.role === "avoid") - Number(a.role === "avoid") || b.strength - a.strength);
  // Only a file, a folder or a list takes additions: to add a macro somewhere is to use it.
  return best?.role === "update" && !/[./]/.test(name) && !/\b(?:to|into|in) `?$/.test(before) ? "use" : best?.role;
}

export function commonestRole(roles: (Role | undefined)[]): Role | undefined {
  return tally(roles.flatMap((role) => role ?? []))[0]?.[0];
}

/** A title that claims no more than was counted. */
export function statementOf(role: Role | undefined, name: string): string {
  return role ? STATEMENTS[role](name) : `Reviewers keep bringing up ${name}.`;
}
