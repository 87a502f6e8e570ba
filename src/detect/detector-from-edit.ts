import type { SgNode } from "@ast-grep/napi";
import { framesOf } from "../change/source/frame-hunk.js";
import { languageOf } from "../change/source/languages.js";
import { maskSource } from "../change/source/mask-source.js";
import { InputError } from "../errors.js";
import type { SyntaxDetector } from "../skill/detector-schema.js";
import { indentAt } from "../syntax/fill-template.js";
import { applyReplacements, bestFrame, findMatches } from "../syntax/find-matches.js";
import { parseCode, syntaxLanguageOf } from "../syntax/grammars.js";

/** Longer edits are rewrites, which do not recur. */
const MAX_EDIT_LENGTH = 600;
/** Too little to be a pattern: a bare name or literal would match in every role. */
const PART =
  /^(?:\w*identifier|\w*literal|\w*string\w*|integer|float|number|\w*_list|arguments|keyword_argument|pair|block)$/;
/** The fields that say what a node does, as against what it does it to. */
const FIXED_FIELDS = ["function", "macro", "constructor", "name", "attribute", "property", "field", "type"];
const CONSTANT = /^(?:true|false|none|null|nil|nullptr|comment)$/;

/**
 * The detector and fix that turn `before` into `after`, which are whole lines of the file at `path`. What the edit
 * left alone becomes a wildcard, so edits of one kind give equal detectors. Undefined when there is no grammar for the
 * file, or no pattern reproduces the edit.
 */
export function detectorFromEdit(path: string, before: string, after: string): SyntaxDetector | undefined {
  const language = syntaxLanguageOf(path);
  const [old = "", mended = ""] = [before, after].map((text) => text.replaceAll("\r", "").trimEnd());
  if (!language || old.length + mended.length > 2 * MAX_EDIT_LENGTH || old.trim() === mended.trim()) return undefined;
  if (`${old}${mended}`.includes("$")) return undefined;
  const frames = framesOf(language, maskSource(old, languageOf(path), false).code.split("\n"));
  const frame = bestFrame(language, old, frames);
  const [oldTree, newTree] = [old, mended].map((text) => parseCode(language, frame.before + text + frame.after));
  if (!oldTree || !newTree) return undefined;

  for (const [from, to] of differingNodes(oldTree, newTree)) {
    if (PART.test(String(from.kind())) || from.isLeaf() || !old.includes(from.text())) continue;
    const kept = keptParts(from, new Set(to.findAll({ rule: { regex: "." } }).map((node) => node.text())));
    const names = new Map([...new Set(kept.map((node) => node.text()))].map((text, at) => [text, `$V${at + 1}`]));
    const pattern = withWildcards(from, kept, names, frame.before + old);
    const fix = withWildcards(to, partsNamed(to, names), names, frame.before + mended);
    const detector: SyntaxDetector = { kind: "syntax", language, rule: { pattern }, fix, paths: [] };
    try {
      const rows = old.split("\n").map((_line, row) => row);
      const matches = findMatches(language, { query: detector, text: old, frames, rows });
      if (applyReplacements(old, matches).replace(/\s/g, "") === mended.replace(/\s/g, "")) return detector;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return undefined;
}

/** The pairs of nodes that hold the whole difference, the smallest first. */
function differingNodes(from: SgNode, to: SgNode): [SgNode, SgNode][] {
  const [old, mended] = [from.children(), to.children()];
  const differing = old.flatMap((node, index) => (node.text() === mended[index]?.text() ? [] : index));
  const [oldChild, newChild] = [old[differing[0] ?? -1], mended[differing[0] ?? -1]];
  const inOneChild = old.length === mended.length && differing.length === 1 && oldChild && newChild;
  // In `os.getenv(x)` to `env.read(x)`, the call is the subject, not the name before its bracket.
  const inCallee = oldChild?.id() === from.field("function")?.id();
  return [...(inOneChild && !inCallee ? differingNodes(oldChild, newChild) : []), [from, to]];
}

/** The largest operands of the node that the edit kept. */
function keptParts(node: SgNode, surviving: Set<string>): SgNode[] {
  const fixed = new Set(FIXED_FIELDS.map((name) => node.field(name)?.id()));
  return node.namedChildren().flatMap((child) => {
    if (fixed.has(child.id()) || CONSTANT.test(String(child.kind()))) return [];
    const isList = /_list$|^arguments$|^token_tree$|^keyword_argument$/.test(String(child.kind()));
    if (surviving.has(child.text()) && !isList) return child;
    return /string/.test(String(child.kind())) ? [] : keptParts(child, surviving);
  });
}

function partsNamed(node: SgNode, names: Map<string, string>): SgNode[] {
  return names.has(node.text()) ? [node] : node.namedChildren().flatMap((child) => partsNamed(child, names));
}

function withWildcards(node: SgNode, parts: SgNode[], names: Map<string, string>, text: string): string {
  const { index: offset } = node.range().start;
  const slots = parts.map((part) => {
    const { start, end } = part.range();
    return { start: start.index - offset, end: end.index - offset, replacement: names.get(part.text()) };
  });
  return applyReplacements(node.text(), slots).replaceAll(`\n${indentAt(text, offset)}`, "\n");
}
