import { isMap, isScalar, isSeq, type YAMLMap, YAMLSeq } from "yaml";
import { z } from "zod";
import { parseYaml } from "../../files/read-yaml.js";
import type { ConflictSides } from "../../files/split-conflict.js";
import { withLineEndsOf } from "../../text/lines.js";
import { curationText, keepComments, listAt, spellOutAliases } from "./curation-document.js";

const LISTS = ["extends", "accept", "keep", "reject", "add"];

/**
 * A three-way merge of two curation.yaml files, entry by entry, with the comments of both. Where both set one value,
 * ours stands; where one accepts what the other rejects, the rejection does. `clashes` says where that happened.
 */
export function mergeCurations(sides: ConflictSides, file: string): { text: string; clashes: string[] } {
  const open = (text: string) => {
    const { document } = parseYaml(text, file, z.unknown());
    spellOutAliases(document);
    const root = isMap(document.contents) ? (document.contents as YAMLMap) : (document.createNode({}) as YAMLMap);
    for (const key of LISTS) if (root.has(key)) listAt(root, key);
    return { document, root };
  };
  const [base, ours, theirs] = [open(sides.base), open(sides.ours), open(sides.theirs)];
  const clashes: string[] = [];
  ours.document.contents = ours.root;
  keepComments(ours.document, [theirs.document], () => {
    mergeNodes([base.root, ours.root, theirs.root], [], clashes);
    preferRejections(ours.root, clashes);
  });
  return { text: withLineEndsOf(sides.ours, curationText(ours.document)), clashes };
}

const isSame = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

/** A list's entry is known by its id, or else by its title or its value. */
function nameOf(item: unknown): string {
  const name = isMap(item) ? (item.get("id") ?? item.get("title")) : item;
  return (isScalar(name) ? String(name.value) : typeof name === "string" ? name : JSON.stringify(item)).toLowerCase();
}

function childrenOf(node: unknown): Map<string, unknown> {
  if (isMap(node)) return new Map(node.items.map(({ key, value }) => [String(key), value]));
  return new Map(isSeq(node) ? node.items.map((item) => [nameOf(item), item]) : []);
}

/** The merged node, which is ours changed in place where it can be, or undefined where it is gone. */
function mergeNodes([base, ours, theirs]: unknown[], path: string[], clashes: string[]): unknown {
  const kept = ours ?? theirs;
  const isAlike = (node: unknown) => node === undefined || (isMap(kept) ? isMap(node) : isSeq(node));
  if (isSame(ours, theirs) || isSame(base, theirs)) return ours;
  if ((isMap(kept) || isSeq(kept)) && isAlike(theirs)) {
    const versions = [base, ours, theirs].map(childrenOf);
    const names = new Set(versions.slice(1).flatMap((children) => [...children.keys()]));
    const merged = [...names].map((name) => {
      const nodes = versions.map((children) => children.get(name));
      return { name, node: mergeNodes(nodes, [...path, name], clashes) };
    });
    if (isSeq(kept)) kept.items = merged.flatMap(({ node }) => (node === undefined ? [] : [node]));
    else {
      for (const { name, node } of merged) {
        if (node === undefined) kept.delete(name);
        else kept.set(name, node);
      }
    }
    return kept.items.length > 0 ? kept : undefined;
  }
  if (isSame(base, ours)) return theirs;
  if (ours !== undefined && theirs !== undefined) {
    clashes.push(`both sides set ${path.join(".")}. This side's value is kept, and not ${JSON.stringify(theirs)}.`);
  }
  return kept;
}

function preferRejections(root: YAMLMap, clashes: string[]): void {
  const [accepted, rejected] = [root.get("accept", true), childrenOf(root.get("reject", true))];
  if (!(accepted instanceof YAMLSeq)) return;
  for (const id of accepted.items.map(nameOf).filter((name) => rejected.has(name))) {
    clashes.push(
      `one side accepts ${id} and the other rejects it. It stays rejected; precedent rules accept undoes that.`,
    );
  }
  accepted.items = accepted.items.filter((item) => !rejected.has(nameOf(item)));
  if (accepted.items.length === 0) root.delete("accept");
}
