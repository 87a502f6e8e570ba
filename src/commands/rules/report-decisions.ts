import { dirname } from "node:path";
import { idOf } from "../../skill/curation/record-decisions.js";
import type { CurationResult } from "../../skill/curation/write-decisions.js";
import { printable } from "../../terminal/output.js";
import { showPath } from "../../terminal/show-path.js";

const DONE = {
  accept: "Accepted",
  reject: "Rejected",
  edit: "Edited",
  merge: "Merged into",
  add: "Added",
  drop: "Dropped a comment from",
  pin: "Pinned a comment to",
  reset: "Reset",
  yield: "Overruled",
};

/** The fields of the first skill also stand at the top, for programs that expect one skill. */
export function resultAsJson({ decisions, skills, files, mended, warnings }: CurationResult) {
  const each = skills.map(({ dir, skill, written }) => ({
    skill: skill.name,
    dir,
    written,
    ruleCount: skill.rules.length,
  }));
  const done = decisions.map(({ decision }) => ({ verb: decision.verb, id: idOf(decision) }));
  return { ...each[0], decisions: done, warnings, skills: each, files, mended };
}

export function resultAsText({ decisions, skills, mended }: CurationResult, dirs: string[]): string {
  const lines = decisions.map(({ file, decision }) => {
    const reach = dirs.includes(dirname(file)) ? "" : ` for every skill, in ${showPath(file)}`;
    return `${DONE[decision.verb]} ${idOf(decision)}${reach}.`;
  });
  const outcomes = skills.map(({ dir, written }) =>
    written.length > 0 ? `Updated ${showPath(dir)}.` : `${showPath(dir)} is up to date.`,
  );
  const merge =
    "Mended the merge, keeping both sides' decisions. Run precedent export if you have exports, then git add.";
  return printable([...new Set(lines), ...outcomes, ...(mended.length > 0 ? [merge] : [])].join("\n"));
}
