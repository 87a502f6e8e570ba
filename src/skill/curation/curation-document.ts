import { type Document, isMap, isNode, isScalar, isSeq, type Node, Scalar, visit, YAMLMap, YAMLSeq } from "yaml";
import { listEntries } from "../../config/fields.js";

/** With no decision left there are only comments: after `{}`, the next would be invalid, or all on one line. */
export function curationText(document: Document): string {
  return document.toString({ lineWidth: 0, flowCollectionPadding: false }).replace(/^\{\}\n/m, "");
}

/** A comment of these documents that `change` leaves without a place goes to the end of the first. */
export function keepComments(document: Document, others: Document[], change: () => void): void {
  const outer = ({ commentBefore, comment }: Document) => [commentBefore ?? "", comment ?? ""];
  const comments = [...commentsOf(document), ...others.flatMap((other) => [...commentsOf(other), ...outer(other)])];
  change();
  const kept = [...commentsOf(document), ...outer(document)];
  const lost = new Set(comments.filter((comment) => !kept.some((other) => other.includes(comment))));
  document.comment = [document.comment, ...lost].filter(Boolean).join("\n") || null;
}

function commentsOf(document: Document): string[] {
  const nodes: Node[] = [];
  visit(document, { Node: (_key, node) => void nodes.push(node) });
  return nodes.flatMap(({ commentBefore, comment }) => [commentBefore ?? "", comment ?? ""]).filter(Boolean);
}

/** A decision is about one rule, so it must not change, or delete, what another entry shares through an anchor. */
export function spellOutAliases(document: Document): void {
  visit(document, {
    Alias: (_key, alias) => {
      const copy = document.createNode(alias.toJS(document), { aliasDuplicateObjects: false });
      return Object.assign(copy, { comment: alias.comment, commentBefore: alias.commentBefore });
    },
  });
}

/** The list with one node for each entry that the schema reads in it. */
export function listAt(parent: YAMLMap, key: string): YAMLSeq {
  const node: unknown = parent.get(key, true);
  const list = isSeq(node) ? node : new YAMLSeq();
  list.items = (isSeq(node) ? node.items : [node].filter(isFilled)).flatMap((item) => {
    if (!isScalar(item)) return [item];
    const entries = listEntries(isSeq(node) ? [item.value] : item.value);
    return entries[0] === item.value ? [item] : entries.map((entry) => new Scalar(entry));
  });
  parent.set(key, list);
  return list;
}

export function mapAt(parent: YAMLMap, key: string): YAMLMap {
  const node: unknown = parent.get(key, true);
  if (isMap(node)) return node;
  const map = new YAMLMap();
  parent.set(key, map);
  return map;
}

/** The id as the user spelled it. */
export function keyFor(map: YAMLMap, id: string): string {
  return map.items.map(({ key }) => String(key)).find((key) => key.toLowerCase() === id) ?? id;
}

export function isFilled(node: unknown): boolean {
  return isNode(node) && !(isScalar(node) && node.value === null);
}
