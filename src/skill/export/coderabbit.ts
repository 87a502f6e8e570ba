import { existsSync } from "node:fs";
import { join } from "node:path";
import { isCollection, isMap, isNode, isScalar, type Node, parseDocument, stringify } from "yaml";
import { InputError } from "../../errors.js";
import { withLineEndsOf } from "../../text/lines.js";
import { type Edit, type ExportRequest, readShared } from "./export-plan.js";
import { fillMarkedPart, findMarkedPart, type MarkedPart } from "./marked-part.js";
import { renderRules } from "./render-rules.js";
import { type Host, orEverything, planRuleFiles } from "./rule-files.js";
import { splitByPaths } from "./scope-rules.js";

/** CodeRabbit's limit on one entry's instructions. */
const LIMIT = 20_000;

const DOCUMENTS: Host = {
  folder: ".coderabbit/instructions",
  extension: ".md",
  frontMatter: ({ globs }) => [`paths: ${JSON.stringify(orEverything(globs))}`],
  room: LIMIT,
};

/** Without this, a new file would replace all of the organisation's settings. */
const NEW_CONFIG = "inheritance: true\n";

export function planCodeRabbit(request: ExportRequest): Edit[] {
  const at = (name: string) => join(request.root, name);
  const config = [".coderabbit.yaml", ".coderabbit.yml"].map(at).find((file) => existsSync(file));
  const path = config ?? at(".coderabbit.yaml");
  const text = config ? readShared(config) : NEW_CONFIG;
  const found = findMarkedPart(text, path);
  // Version 3 has no path_instructions, and a YAML file would hide a TypeScript config.
  const prefersDocuments = existsSync(at(".coderabbit")) || (!config && existsSync(at(".coderabbit.config.ts")));
  if (isVersion3(found ? found.before + found.after : text) || (prefersDocuments && !found))
    return planRuleFiles(DOCUMENTS, request);

  const entries = request.skills
    .flatMap(({ skill }) => splitByPaths(skill, request.rulesPerSkill))
    .map((scope) => ({
      path: scope.globs.length > 1 ? `{${scope.globs.join(",")}}` : orEverything(scope.globs)[0],
      instructions: `${renderRules([scope], { path, heading: "#", detailed: true, room: LIMIT }, request)}\n`,
    }));
  const list = entries.length > 0 ? stringify(entries, { lineWidth: 0 }) : "";
  const content = fillMarkedPart(text, found ?? newPart(text, path), list, "yaml");
  if (parseDocument(content).errors.length > 0) throw cannotExtend(path);
  return [{ path, content, losesEdits: found?.edited }];
}

function isVersion3(text: string): boolean {
  return String(parseDocument(text).get("version")) === "3";
}

function cannotExtend(path: string): InputError {
  return new InputError(
    `${path} is not valid YAML in block style. Correct it, writing reviews.path_instructions as a list of "- path:" entries.`,
  );
}

/** Splices text instead of printing the document again, which would reformat the user's part. */
function newPart(text: string, path: string): MarkedPart {
  const document = parseDocument(text);
  if (document.errors.length > 0) throw cannotExtend(path);
  const missing = ["reviews", "path_instructions"];
  let parent: Node | null = document.contents;
  while (isMap(parent) && !parent.flow && missing.length > 0) {
    const pair = parent.items.find(({ key }) => isScalar(key) && key.value === missing[0]);
    if (!pair || !isNode(pair.key) || !isNode(pair.value)) break;
    missing.shift();
    if (isEmpty(pair.value)) return underEmptyKey(text, pair.key, pair.value, missing);
    parent = pair.value;
  }
  if (parent && (!isCollection(parent) || parent.flow || isMap(parent) !== missing.length > 0))
    throw cannotExtend(path);
  const [start, end] = parent?.range ?? [0, text.length];
  return partAfterLine(text, end - 1, columnOf(text, start), missing);
}

function isEmpty(node: Node): boolean {
  return isCollection(node) ? node.items.length === 0 : isScalar(node) && node.value === null;
}

/** `key:`, `key: []` or `key: null`: the value makes way for a block. */
function underEmptyKey(text: string, key: Node, value: Node, missing: string[]): MarkedPart {
  const [[keyStart = 0] = [], [start = 0, end = 0] = []] = [key.range ?? [], value.range ?? []];
  return partAfterLine(text.slice(0, start) + text.slice(end), keyStart, columnOf(text, keyStart) + 2, missing);
}

function columnOf(text: string, offset: number): number {
  return text.slice(text.lastIndexOf("\n", offset) + 1, offset).replace("\ufeff", "").length;
}

function partAfterLine(text: string, offset: number, column: number, missing: string[]): MarkedPart {
  const next = text.indexOf("\n", offset) + 1 || text.length;
  const indent = (depth: number) => " ".repeat(column + 2 * depth);
  const lineEnd = next === 0 || text[next - 1] === "\n" ? "" : "\n";
  const keys = missing.map((key, depth) => `${indent(depth)}${key}:\n`).join("");
  const before = text.slice(0, next) + withLineEndsOf(text, lineEnd + keys);
  return { before, after: text.slice(next), indent: indent(missing.length), edited: false };
}
