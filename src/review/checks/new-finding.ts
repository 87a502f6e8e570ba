import { distinctBy } from "../../collections.js";
import { pullKey } from "../../skill/count-evidence.js";
import type { Example, Rule } from "../../skill/skill-schema.js";
import { redactRows } from "../../text/sanitise/redact-lines.js";
import { redactSecrets } from "../../text/sanitise/redact-secrets.js";
import { blocks, type Finding } from "../review.js";

const MAX_PRECEDENTS = 3;
const STEM_LENGTH = 5;
const COMMON_WORD = /^(?:th(?:is|at|en|ey|ere)|with|from|here|every|other|which|when|self|code|change)$/;
const MAX_EVIDENCE_LINES = 8;
const MAX_EVIDENCE_WIDTH = 240;

export function newFinding(fields: Omit<Finding, "blocking" | "verdict">): Finding {
  const { ruleId, severity, ...rest } = fields;
  const verdict = severity === "question" ? "QUESTION" : "CONFIRMED";
  return { ruleId, severity, blocking: blocks(severity), ...rest, verdict };
}

/** Threads from different pulls: the example whose words are closest to `subject`, then those on the same file. */
export function precedentsOf(
  rule: Rule,
  path: string | null = null,
  subject = "",
): Pick<Finding, "precedents" | "quote"> {
  const wanted = stemsOf(subject);
  const closeness = ({ quote }: Example) => {
    const words = stemsOf(quote);
    return [...words].filter((word) => wanted.has(word)).length / Math.sqrt(words.size + 1);
  };
  const [example] = rule.examples.toSorted((a, b) => closeness(b) - closeness(a));
  const all = [...rule.examples, ...rule.evidence];
  const preferred = [...(example ? [example] : []), ...all.filter((each) => each.path === path), ...all];
  const chosen = distinctBy(preferred, pullKey).slice(0, MAX_PRECEDENTS);
  return {
    precedents: chosen.map(({ url }) => url),
    ...(example && { quote: { text: example.quote, url: example.url } }),
  };
}

function stemsOf(text: string): Set<string> {
  const words = text.toLowerCase().match(/[a-z]{4,}/g) ?? [];
  return new Set(words.filter((word) => !COMMON_WORD.test(word)).map((word) => word.slice(0, STEM_LENGTH)));
}

/** The lines as written, without the indentation of the first. */
export function quoteCode(lines: { text: string }[]): string {
  const indent = lines[0]?.text.search(/\S|$/) ?? 0;
  return redactRows(lines.slice(0, MAX_EVIDENCE_LINES))
    .map(({ text }) => quoteLine(text.slice(Math.min(indent, text.search(/\S|$/)))))
    .join("\n");
}

/** Reports end up in logs, where a credential from the diff does not belong. */
export function quoteLine(text: string): string {
  return redactSecrets(text.slice(0, 4 * MAX_EVIDENCE_WIDTH))
    .slice(0, MAX_EVIDENCE_WIDTH)
    .trimEnd();
}
