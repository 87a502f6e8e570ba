import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { askGit } from "../../change/target/git.js";
import { InputError } from "../../errors.js";
import { type CheckoutIndex, identifiersIn } from "./retire-rules.js";

const NOT_THE_PROJECT = new Set([".git", ".precedent", "node_modules", ".venv", "venv", "__pycache__"]);

/** Prose outlives the code it names, and our own output would keep every rule alive. */
const NOT_CODE = /\.(?:md|mdc|rst|bak|new)$|(?:^|\/)(?:rules\.json|curation\.yaml|\.coderabbit\.ya?ml)$/i;
const MAX_FILE_BYTES = 2 ** 20;

export async function readCheckout(dir: string): Promise<CheckoutIndex> {
  if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory()) {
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
  return { names: await remoteNames(dir), files, identifiers };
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
