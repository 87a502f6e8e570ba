import { z } from "zod";
import { InputError } from "../errors.js";
import { packageFile } from "../files/package-file.js";
import { readYaml } from "../files/read-yaml.js";
import { placeGlob } from "../paths/spell-glob.js";
import { slug } from "../text/slug.js";
import { type CategoryDefinition, categoryDefinition, type Routing } from "./category-schema.js";
import { squash } from "./match-category.js";

export interface Category {
  /** Lower case with hyphens; resolving it again gives the same category. */
  name: string;
  /** As prose names it: "TTS and audio". */
  title: string;
  routing: Routing;
  /** Set for a category that nobody defined: the text whose pulls are found by search. */
  search?: string;
}

export const ALL: Category = { name: "all", title: "all", routing: { paths: [], tags: [], labels: [], words: [] } };

/** The built-in categories and the user's, which replace built-in ones of the same name. */
export function listCategories(own: Record<string, CategoryDefinition> = {}): (Category & { aliases: string[] })[] {
  const builtIn = readYaml(packageFile("data/categories.yaml"), z.record(z.string(), categoryDefinition));
  const named = [...Object.entries(builtIn), ...Object.entries(own)].map(([name, rest]) => [slug(name), rest] as const);
  return [...new Map(named)].map(([name, { title = name, aliases, paths, ...others }]) => {
    const routing = { paths: paths.flatMap(spellOut), ...others };
    const undefinedSignals = Object.values(routing).every((signals) => signals.length === 0);
    return { name, title, aliases, routing: undefinedSignals ? { ...routing, words: [name] } : routing };
  });
}

/** The category that a person means by `text`. Text that names none is a category of its own. */
export function resolveCategory(text: string, own: Record<string, CategoryDefinition> = {}): Category {
  const wanted = squash(text);
  if (wanted === "") throw new InputError(`"${text}" names no category. Try --category diffusion, or --category all.`);
  if (wanted === "all") return ALL;
  const known = listCategories(own);
  const found =
    known.find(({ name }) => squash(name) === wanted) ??
    known.findLast(({ title, aliases }) => [title, ...aliases].some((alias) => squash(alias) === wanted));
  if (found) return { name: found.name, title: found.title, routing: found.routing };

  const name = slug(text);
  const search = name.replaceAll("-", " ");
  const stem = name.replaceAll("-", "{_,-,/,}");
  const routing = { paths: [`**/${stem}/**`, `**/${stem}{.,_}*`], tags: [search], labels: [search], words: [search] };
  return { name, title: search, routing, search };
}

/** A pattern as .gitignore reads it, as the plain globs that a skill records and other agents' files take. */
function spellOut(pattern: string): string[] {
  const placed = placeGlob(pattern.replace(/\/$/, ""));
  if (pattern.endsWith("/")) return [`${placed}/**`];
  const namesFiles = /\*[^/]*$/.test(placed);
  return namesFiles ? [placed] : [placed, `${placed}/**`];
}
