import { plural } from "../../terminal/output.js";
import type { Check } from "../review.js";
import type { Finds, Hunt } from "./find-candidates.js";
import type { Reader } from "./investigate.js";
import type { Subject } from "./subjects.js";

/** What the finders said of each subject, one note a part. A subject that lacks an answer for any part is left out. */
export function notesOf(hunts: Hunt[], finds: (Finds | undefined)[]): Map<Subject, string[]> {
  const notes = new Map<Subject, string[]>();
  for (const [index, { subjects }] of hunts.entries()) {
    for (const subject of subjects) {
      notes.set(subject, [...(notes.get(subject) ?? []), finds[index]?.notes.get(subject.id) ?? ""]);
    }
  }
  return new Map([...notes].filter(([, each]) => each.every(Boolean)));
}

const NOUNS = { rule: "mined rule", thread: "earlier thread", guide: "guide section" };

export function subjectChecks(notes: Map<Subject, string[]>): Check[] {
  const lenses = [...notes]
    .filter(([{ kind }]) => kind === "lens")
    .map(([{ id }, each]) => ({
      name: `lens ${id}`,
      detail: each.length > 1 ? `all ${each.length} parts` : each.join(),
    }));
  const counts = Object.entries(NOUNS).flatMap(([kind, noun]) => {
    const { length } = [...notes.keys()].filter((subject) => subject.kind === kind);
    return length > 0 ? plural(length, noun) : [];
  });
  return counts.length > 0
    ? [...lenses, { name: "the project's rules, by the model", detail: counts.join(", ") }]
    : lenses;
}

export function intakeCheck({ model, files, parts, brief }: Reader): Check {
  const split = parts.length > 1 ? ` in ${parts.length} parts` : "";
  const comments = brief.comments.size > 0 ? ` and ${plural(brief.comments.size, "existing comment")}` : "";
  const detail = `${plural(files.length, "file")}${split}${comments}, with ${model.nameOf()}`;
  return { name: "intake, scope and intent", detail };
}

export function lookUpsNotRun({ change, lookUpRounds }: Reader): Check[] {
  const head = change.snapshots?.head;
  const name = "following callers";
  if (!head) return [{ name, detail: "a bare diff has no repository to read or search" }];
  if (lookUpRounds === 0) return [{ name, detail: "review.lookUpRounds is 0" }];
  return head.search ? [] : [{ name, detail: "searching needs a local clone that holds the change's commits" }];
}
