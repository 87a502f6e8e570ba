import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { MAX_FILE_BYTES } from "../../change/diff/mark-skipped.js";
import { findRootIfAny } from "../../change/target/checkout.js";
import { askGit } from "../../change/target/git.js";
import { InputError } from "../../errors.js";
import { isFolder } from "../../files/is-folder.js";
import { isProseOrText } from "../../paths/file-kind.js";
import type { Rule } from "../../skill/skill-schema.js";
import type { Tree } from "../detectors/try-detector.js";

const NOT_THE_PROJECT = new Set([".git", ".precedent", "node_modules", ".venv", "venv", "__pycache__"]);

/** Prose outlives the code it names, and our own output would keep every rule alive. */
const NOT_CODE = /\.(?:md|mdc|rst|bak|new)$|(?:^|\/)(?:rules\.json|curation\.yaml|\.coderabbit\.ya?ml)$/i;

const GUIDE = /^(?:\.github\/|docs?\/)?(?:contributing(?:\/(?:readme|index))?|agents|claude)\.\w+$/i;
const PAGE_NAME = /(?<![\w./-])[\w./-]{1,300}\.(?:mdx?|rst|adoc)\b/g;

export async function readCheckout(dir: string): Promise<CheckoutIndex> {
  if (!isFolder(dir)) {
    throw new InputError(`There is no checkout at ${dir}. Check the path.`);
  }
  const files = [...walk(dir, "")];
  if (files.length === 0) throw new InputError(`The checkout at ${dir} is empty. Check the code out first.`);

  const identifiers = new Set(files.flatMap(identifiersIn));
  for (const file of files.filter((path) => !NOT_CODE.test(path))) {
    if (statSync(join(dir, file)).size > MAX_FILE_BYTES) continue;
    const bytes = readFileSync(join(dir, file));
    if (!bytes.includes(0)) for (const identifier of identifiersIn(bytes.toString())) identifiers.add(identifier);
  }
  return { names: await remoteNames(dir), files, identifiers, guides: readGuides(dir, files) };
}

export function listTree(root: string): Tree {
  return { root, files: [...walk(root, "")].sort() };
}

/** The root of the clone that `cwd` is in, if it is one of these repositories or of a fork. */
export async function findCloneOf(cwd: string, repos: string[]): Promise<string | undefined> {
  const root = await findRootIfAny(cwd);
  if (root === undefined) return undefined;
  const names = await remoteNames(root);
  if (!repos.some((repo) => names.includes(bareName(repo)))) return undefined;
  // What a sparse or unfilled clone lacks is not gone from the project.
  const isSparse = (await askGit(["config", "--bool", "core.sparseCheckout"], { cwd: root })) === "true";
  return isSparse || walk(root, "").next().done ? undefined : root;
}

/** The guides for contributors and agents, and the pages of the checkout that they link. */
function readGuides(dir: string, files: string[]): Map<string, string> {
  const pages = new Set(
    files.filter((file) => isProseOrText(file) && statSync(join(dir, file)).size <= MAX_FILE_BYTES),
  );
  const read = (file: string): [string, string] => [file, withoutOurPart(readFileSync(join(dir, file), "utf8"))];
  const guides = [...pages].filter((file) => GUIDE.test(file)).map(read);
  const linked = guides.flatMap(([file, text]) =>
    [...text.matchAll(PAGE_NAME)].flatMap(([name]) => [
      posix.join(posix.dirname(file), name),
      name.replace(/^.*\/blob\/[^/]+\/|^\//, ""),
    ]),
  );
  // A skill that an agents' guide links says every rule.
  const isOurs = (file: string) => /(?:^|\/)SKILL\.md$|(?:^|\/)references\//.test(file);
  return new Map([...guides, ...linked.filter((file) => pages.has(file) && !isOurs(file)).map(read)]);
}

/** What `export` wrote into a guide does not make a rule a written one. */
function withoutOurPart(text: string): string {
  const [begin, end] = [text.indexOf("precedent:begin"), text.lastIndexOf("precedent:end")];
  return begin >= 0 && end > begin ? text.slice(0, begin) + text.slice(end) : text;
}

function* walk(root: string, folder: string): Generator<string> {
  for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
    if (NOT_THE_PROJECT.has(entry.name)) continue;
    if (entry.isDirectory()) yield* walk(root, `${folder}${entry.name}/`);
    else if (entry.isFile()) yield folder + entry.name;
  }
}

/** Without the owner, so that a fork stands for the repository it was forked from. */
async function remoteNames(dir: string): Promise<string[]> {
  if (!existsSync(join(dir, ".git"))) return [];
  const remotes = await askGit(["config", "--get-regexp", "^remote\\..*\\.url$"], { cwd: dir });
  return (remotes?.toLowerCase().split("\n") ?? []).map((line) =>
    line.replace(/(?:\.git)?\/?$/, "").replace(/^.*[/\\:]/, ""),
  );
}

export interface CheckoutIndex {
  /** Its remotes' repository names, in lower case. With none, it stands for any repository. */
  names: string[];
  files: string[];
  /** Every identifier in its files and their names. */
  identifiers: Set<string>;
  /** The text of its guides for contributors, by path. */
  guides: Map<string, string>;
}

function identifiersIn(text: string): string[] {
  return text.match(/[A-Za-z_]\w*/g) ?? [];
}

function bareName(repo: string): string {
  return repo.toLowerCase().replace(/^.*\//, "");
}

/** There is a checkout of every repository that the rule's evidence comes from. */
export function isCovered({ evidence }: Rule, checkouts: CheckoutIndex[]): boolean {
  const covers = (repo: string) => checkouts.some(({ names }) => names.length === 0 || names.includes(bareName(repo)));
  return checkouts.length > 0 && evidence.every(({ repo }) => covers(repo));
}

/** A flag is often generated from a field: `--max-steps` from `max_steps`. */
export function hasSymbol(identifiers: Set<string>, symbol: string): boolean {
  const spellings = [symbol, symbol.replace(/^-+/, "").replaceAll("-", "_")];
  return spellings.some((spelling) => identifiersIn(spelling).every((part) => hasIdentifier(identifiers, part)));
}

/** Reviewers leave a name's prefix out, or mean all the names that start or end alike: `load_page` for `db_load_page`. */
function hasIdentifier(identifiers: Set<string>, name: string): boolean {
  if (identifiers.has(name)) return true;
  if (!name.includes("_")) return false;
  const inner = `_${name.replace(/^_|_$/g, "")}_`;
  for (const identifier of identifiers) if (`_${identifier}_`.includes(inner)) return true;
  return false;
}
