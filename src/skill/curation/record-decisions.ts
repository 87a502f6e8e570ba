import { type Document, isMap, YAMLMap } from "yaml";
import { groupBy } from "../../collections.js";
import { InputError } from "../../errors.js";
import { parseYaml } from "../../files/read-yaml.js";
import { withLineEndsOf } from "../../text/lines.js";
import { curationText, isFilled, keepComments, keyFor, listAt, mapAt, spellOutAliases } from "./curation-document.js";
import { type Addition, type Curation, curationSchema, decidedIds, type Pin, type Wording } from "./curation-schema.js";

export type Decision =
  | { verb: "accept"; id: string; keep?: boolean }
  | { verb: "reject"; id: string; title: string; reason?: string }
  | { verb: "edit"; id: string; wording: Wording }
  | { verb: "merge"; id: string; others: string[] }
  | { verb: "add"; rule: Addition }
  | { verb: "drop"; id: string; comments: string[] }
  | { verb: "pin"; id: string; pin: Pin }
  | { verb: "reset"; id: string }
  /** Forgets what this file says against a decision that a wider file now holds. */
  | { verb: "yield"; id: string; to: Decision };

const KEYED_SECTIONS = ["edit", "merge", "drop", "pin"] as const;

export function idOf(decision: Decision): string {
  return "rule" in decision ? decision.rule.id : decision.id;
}

/** The text of curation.yaml with the decisions in it, and with every comment that it had. */
export function recordDecisions(
  text: string,
  file: string,
  decisions: Decision[],
): { text: string; curation: Curation } {
  let { document, value: curation } = parseYaml(text, file, curationSchema);
  let updated = text;
  spellOutAliases(document);
  for (const decision of decisions) {
    keepComments(document, [], () => {
      if (!isMap(document.contents)) document.contents = new YAMLMap();
      joinSpellings(document.contents as YAMLMap);
      record(document, curation, inLowerCase(decision));
    });
    updated = curationText(document);
    ({ document, value: curation } = parseYaml(updated, file, curationSchema));
  }
  return { text: withLineEndsOf(text, updated), curation };
}

/** As the file's ids are read. */
function inLowerCase(decision: Decision): Decision {
  if (decision.verb === "add") return decision;
  const id = decision.id.toLowerCase();
  if (decision.verb !== "merge") return { ...decision, id };
  return { ...decision, id, others: decision.others.map((other) => other.toLowerCase()) };
}

/** A decision must reach all that the file says of a rule, however each key spells its id. */
function joinSpellings(root: YAMLMap): void {
  for (const section of KEYED_SECTIONS) {
    const entries: unknown = root.get(section, true);
    if (!isMap(entries)) continue;
    const filled = entries.items.filter(({ value }) => isFilled(value));
    for (const [first, ...others] of groupBy(filled, ({ key }) => String(key).trim().toLowerCase()).values()) {
      for (const other of others) {
        const [kept, spelling] = [String(first?.key), String(other.key)];
        if (section === "merge" || section === "drop")
          listAt(entries, kept).items.push(...listAt(entries, spelling).items);
        else if (isMap(other.value)) {
          for (const field of other.value.items) if (isFilled(field.value)) mapAt(entries, kept).add(field, true);
        }
        entries.delete(spelling);
      }
    }
  }
}

function record(document: Document, curation: Curation, decision: Decision): void {
  const root = document.contents as YAMLMap;
  const append = (parent: YAMLMap, key: string, value: unknown) => listAt(parent, key).add(document.createNode(value));
  const unaccept = (id: string) => {
    for (const key of ["accept", "keep"] as const) drop(root, key, curation[key], id);
  };
  const unreject = (id: string) => drop(root, "reject", idsOf(curation.reject), id);

  switch (decision.verb) {
    case "accept":
      unreject(decision.id);
      if (!curation.accept.includes(decision.id)) append(root, "accept", decision.id);
      if (decision.keep && !curation.keep.includes(decision.id)) append(root, "keep", decision.id);
      return;
    case "reject": {
      const { id, title, reason } = decision;
      unaccept(id);
      if (idsOf(curation.reject).includes(id) && reason === undefined) return;
      unreject(id);
      append(root, "reject", { id, title, reason });
      return;
    }
    case "edit": {
      const edits = mapAt(root, "edit");
      const fields = mapAt(edits, keyFor(edits, decision.id));
      for (const [field, value] of Object.entries(decision.wording)) fields.set(field, document.createNode(value));
      return;
    }
    case "merge": {
      const merges = mapAt(root, "merge");
      const fresh = decision.others.filter((other) => !curation.merge.get(decision.id)?.includes(other));
      for (const other of fresh) append(merges, keyFor(merges, decision.id), other);
      return;
    }
    case "add":
      append(root, "add", decision.rule);
      return;
    case "drop": {
      const drops = mapAt(root, "drop");
      const fresh = decision.comments.filter((comment) => !curation.drop.get(decision.id)?.includes(comment));
      for (const comment of fresh) append(drops, keyFor(drops, decision.id), comment);
      return;
    }
    case "pin": {
      const pins = mapAt(root, "pin");
      pins.set(keyFor(pins, decision.id), document.createNode(decision.pin));
      return;
    }
    case "yield": {
      const { id, to } = decision;
      if (to.verb === "accept") unreject(id);
      if (to.verb === "reject") unaccept(id);
      if (to.verb === "pin" && curation.pin.has(id)) forget(root, "pin", id);
      if (to.verb !== "edit" || !curation.edit.has(id)) return;
      const fields = mapAt(mapAt(root, "edit"), keyFor(mapAt(root, "edit"), id));
      for (const field of Object.keys(to.wording)) fields.delete(field);
      if (fields.items.length === 0) forget(root, "edit", id);
      return;
    }
    case "reset":
      if (!decidedIds(curation).includes(decision.id)) {
        throw new InputError(`curation.yaml says nothing of "${decision.id}". See precedent rules list --all.`);
      }
      unaccept(decision.id);
      unreject(decision.id);
      drop(root, "add", idsOf(curation.add), decision.id);
      forgetChanges(root, curation, decision.id);
  }
}

function forgetChanges(root: YAMLMap, curation: Curation, id: string): void {
  for (const [kept, others] of curation.merge) {
    const merges = mapAt(root, "merge");
    if (kept !== id) drop(merges, keyFor(merges, kept), others, id);
  }
  for (const section of KEYED_SECTIONS) if (curation[section].size > 0) forget(root, section, id);
}

function forget(root: YAMLMap, section: string, id: string): void {
  const entries = mapAt(root, section);
  entries.delete(keyFor(entries, id));
  if (entries.items.length === 0) root.delete(section);
}

function idsOf(entries: { id: string }[]): string[] {
  return entries.map(({ id }) => id);
}

/** `ids` are the list's entries as the schema read them, in order. */
function drop(parent: YAMLMap, key: string, ids: string[], id: string): void {
  if (!ids.includes(id)) return;
  const list = listAt(parent, key);
  list.items = list.items.filter(isFilled).filter((_item, index) => ids[index] !== id);
  if (list.items.length === 0) parent.delete(key);
}
