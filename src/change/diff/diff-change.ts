import { unescape as percentDecode } from "node:querystring";
import type { Change } from "../change.js";
import { parseDiff } from "./parse-diff.js";
import { tidyPatch } from "./tidy-patch.js";

const MAIL_SUBJECT = /^Subject: (?:\[[^\]\n]{0,40}PATCH[^\]\n]{0,40}\] )?(.+(?:\n[ \t].+){0,20})/m;
const COMMIT_SUBJECT = /^commit \w{40}.*\n(?:\w+: .*\n){1,6}\n {4}(.+)/m;
const MAX_PREAMBLE_LENGTH = 5000;

/** The change that a diff's text describes. `label` names it in reports and errors. */
export function changeFromDiff(text: string, label: string): Change {
  const [preamble = ""] = tidyPatch(text.slice(0, MAX_PREAMBLE_LENGTH)).split(/^(?:diff |--- )/m, 1);
  const subject = (MAIL_SUBJECT.exec(preamble) ?? COMMIT_SUBJECT.exec(preamble))?.[1];
  const title = subject && decodeWords(subject).replace(/\s+/g, " ");
  return { target: { kind: "diff", label, base: null, head: null }, files: parseDiff(text, label), title };
}

/** format-patch writes a subject that is not ASCII as RFC 2047's encoded words, with = where a URL has %. */
function decodeWords(subject: string): string {
  return subject.replace(/=\?UTF-8\?q\?([^?\s]*)\?=(?:\s+(?==\?))?/gi, (_word, encoded: string) =>
    percentDecode(encoded.replaceAll("%", "%25").replaceAll("=", "%").replaceAll("_", " ")),
  );
}
