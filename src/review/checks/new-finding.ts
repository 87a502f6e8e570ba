import { redactSecrets } from "../../skill/sanitise/redact-secrets.js";
import type { Rule } from "../../skill/skill-schema.js";
import { blocks, type Finding } from "../review.js";
import type { Statement } from "../source/statements.js";

const MAX_PRECEDENTS = 3;
const MAX_EVIDENCE_LINES = 8;
const MAX_EVIDENCE_WIDTH = 240;

export function newFinding(fields: Omit<Finding, "blocking" | "verdict">): Finding {
  const { ruleId, severity, ...rest } = fields;
  const verdict = severity === "question" ? "QUESTION" : "CONFIRMED";
  return { ruleId, severity, blocking: blocks(severity), ...rest, verdict };
}

/** Threads from different pulls: first those on the same file, then the rule's best examples. */
export function precedentsOf(rule: Rule, path?: string | null): Pick<Finding, "precedents" | "quote"> {
  const all = [...rule.examples, ...rule.evidence];
  const ordered = [...all.filter((entry) => path && entry.path === path), ...all];
  const chosen: typeof all = [];
  for (const entry of ordered) {
    if (chosen.length === MAX_PRECEDENTS) break;
    if (!chosen.some(({ repo, pull }) => repo === entry.repo && pull === entry.pull)) chosen.push(entry);
  }
  const precedents = chosen.map(({ url }) => url);
  const example = rule.examples.find(({ url }) => precedents.includes(url));
  return { precedents, ...(example && { quote: { text: example.quote, url: example.url } }) };
}

/** The statement as written, without its indentation, and with the next line if it opens a block. */
export function quoteCode({ stretch, index, parts, first, code }: Statement): string {
  const length = parts.length + (/^\s*except\b/.test(code) && code.endsWith(":") ? 1 : 0);
  const indent = first.text.search(/\S|$/);
  return stretch
    .slice(index, index + Math.min(length, MAX_EVIDENCE_LINES))
    .map(({ text }) => quoteLine(text.slice(Math.min(indent, text.search(/\S|$/)))))
    .join("\n");
}

/** Reports end up in logs, where a credential from the diff does not belong. */
export function quoteLine(text: string): string {
  return redactSecrets(text.slice(0, 4 * MAX_EVIDENCE_WIDTH))
    .slice(0, MAX_EVIDENCE_WIDTH)
    .trimEnd();
}
