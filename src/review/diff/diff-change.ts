import type { Change } from "../change.js";
import { parseDiff } from "./parse-diff.js";

/** The change that a diff's text describes. `label` names it in reports and errors. */
export function changeFromDiff(text: string, label: string): Change {
  return { target: { kind: "diff", label, base: null, head: null }, files: parseDiff(text, label) };
}
