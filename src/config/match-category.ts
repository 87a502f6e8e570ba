import { globMatcher } from "../paths/match-paths.js";
import { withPlainBrackets } from "../paths/spell-glob.js";
import type { Routing } from "./category-schema.js";

/** What is known of a pull, or of a change under review. */
export interface RoutingFacts {
  title: string | null;
  labels: string[] | null;
  files: string[] | null;
  /** Stands in for unknown files. */
  commented?: string[];
}

/** The share of a change's files that must be the category's. Below it they were touched in passing. */
const MIN_FILE_SHARE = 0.3;

/** A title word can span this many tokens: "image-to-video". */
const MAX_PHRASE_TOKENS = 5;

/** Letters and digits alone, so that "Bug-Fix", "bug fix" and "BugFix" are one word. */
export function squash(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
}

/** Labels and tags that are emoji alone would all squash to the same nothing. */
function keyOf(text: string): string {
  return squash(text) || text.trim();
}

/** `inPassing` also accepts a change that has a single file of the category. */
export function categoryMatcher(routing: Routing, { inPassing = false } = {}): (change: RoutingFacts) => boolean {
  if (Object.values(routing).every((signals) => signals.length === 0)) return () => true;
  const tags = new Set(routing.tags.map(keyOf));
  const labels = new Set(routing.labels.map(keyOf));
  const words = new Set(routing.words.map(squash));
  const isCategoryFile = globMatcher(routing.paths.flatMap(withPlainBrackets), { depth: "root", ignoreCase: true });

  const byFiles = (files: string[]) => {
    const matching = files.filter(isCategoryFile).length;
    return matching > 0 && (inPassing || matching / files.length >= MIN_FILE_SHARE);
  };
  return ({ title, labels: given, files, commented }) =>
    (given ?? []).some((label) => labels.has(keyOf(label))) ||
    titleTags(title ?? "").some((tag) => tags.has(tag)) ||
    titlePhrases(title ?? "").some((phrase) => words.has(phrase)) ||
    byFiles(files ?? commented ?? []);
}

/** "[Core / Bugfix][NPU] …", and the type and scope of "fix(scheduler): …". */
function titleTags(title: string): string[] {
  const bracketed = [...title.matchAll(/\[([^[\]]{1,60})\]/g)].flatMap(([, tag = ""]) => [
    tag,
    ...tag.split(/[/,+&|]/),
  ]);
  const conventional = /^([\w -]{1,20})(?:\(([^)]{1,40})\))?!?:/.exec(title)?.slice(1) ?? [];
  return [...bracketed, ...conventional].map((tag = "") => keyOf(tag));
}

function titlePhrases(title: string): string[] {
  const tokens = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const phrases: string[] = [];
  for (const start of tokens.keys()) {
    let phrase = "";
    for (const token of tokens.slice(start, start + MAX_PHRASE_TOKENS)) {
      phrase += token;
      phrases.push(phrase);
    }
  }
  return phrases;
}
