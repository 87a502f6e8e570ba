import { createTwoFilesPatch } from "diff";
import { changeFromDiff } from "../../src/change/diff/diff-change.js";
import { reviewChange } from "../../src/review/review-change.js";
import { rule, skill } from "../support/skill.js";

/** A patch in git's format. A file is its new text, or `[before, after]`. */
export function patchOf(files, context = 3) {
  return Object.entries(files)
    .map(([path, content]) => {
      const [before, after] = Array.isArray(content) ? content : [null, content];
      const names = [before === null ? "/dev/null" : `a/${path}`, after === null ? "/dev/null" : `b/${path}`];
      const text = createTwoFilesPatch("", "", before ?? "", after ?? "", "", "", { context });
      return `diff --git a/${path} b/${path}\n--- ${names[0]}\n+++ ${names[1]}\n${text.slice(text.indexOf("@@"))}`;
    })
    .join("");
}

/** Reviews files, or a patch. `change` adds a title and the like; the rest goes to `reviewChange`. */
export function review(files, { change, ...request } = {}) {
  const patch = typeof files === "string" ? files : patchOf(files);
  return reviewChange({ change: { ...changeFromDiff(patch, "test.diff"), ...change }, skills: [], ...request });
}

export function skillWith(...detectors) {
  return skill([rule("house-rule", [1, 2, 3], { origin: "curated", detectors })]);
}

/** The lines on which one detector fires in a new file, or in `[before, after]`. */
export async function linesHit(detector, path, content) {
  const { findings } = await review({ [path]: content }, { skills: [skillWith({ kind: "added-line", ...detector })] });
  return findings.filter(({ ruleId }) => ruleId === "house-rule").map(({ line }) => line);
}

export const lines = (...texts) => `${texts.join("\n")}\n`;
