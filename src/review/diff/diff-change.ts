import type { Change } from "../change.js";
import { parseDiff } from "./parse-diff.js";
import { tidyPatch } from "./tidy-patch.js";

const MAIL_SUBJECT = /^Subject: (?:\[[^\]\n]{0,40}PATCH[^\]\n]{0,40}\] )?(.+(?:\n[ \t].+){0,5})/m;
const COMMIT_SUBJECT = /^commit \w{40}.*\n(?:\w+: .*\n){1,6}\n {4}(.+)/m;
const MAX_PREAMBLE_LENGTH = 5000;

/** The change that a diff's text describes. `label` names it in reports and errors. */
export function changeFromDiff(text: string, label: string): Change {
  const [preamble = ""] = tidyPatch(text.slice(0, MAX_PREAMBLE_LENGTH)).split(/^(?:diff |--- )/m, 1);
  const title = (MAIL_SUBJECT.exec(preamble) ?? COMMIT_SUBJECT.exec(preamble))?.[1]?.replace(/\s+/g, " ");
  return { target: { kind: "diff", label, base: null, head: null }, files: parseDiff(text, label), title };
}
