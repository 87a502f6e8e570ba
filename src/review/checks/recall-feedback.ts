import type { Store } from "../../store/open-store.js";
import { plural } from "../../terminal/output.js";
import type { PassContext, PassResult } from "../pass.js";
import { similarFeedback } from "../precedents/similar-feedback.js";
import type { PrecedentSearch } from "../precedents/types.js";
import type { Finding } from "../review.js";
import { newFinding } from "./new-finding.js";

const MAX_QUESTIONS = 5;
const MAX_QUOTE_LENGTH = 600;

/** For each hunk, the closest past feedback as a question, where it is close enough. */
export function recallFeedback(
  { change, files, found }: PassContext,
  store: Store,
  search?: PrecedentSearch,
): PassResult {
  const hunks = files
    .flatMap(({ path, hunks }) =>
      hunks.map(({ lines }) => ({
        path,
        lines,
        added: lines.filter(({ kind, text }) => kind === "added" && text.trim()),
      })),
    )
    .filter(({ added }) => added.length > 0);
  const { repo, pull } = change.target;
  const places = hunks.map(({ path, lines }) => ({
    path,
    code: lines.map(({ kind, text }) => MARKS[kind] + text).join("\n"),
  }));
  const results = similarFeedback(store, places, {
    ...(repo && pull && { excludePull: { repo, number: pull } }),
    ...search,
    limit: 1,
  });

  const closest = hunks
    .flatMap((hunk, index) =>
      (results[index] ?? []).filter(({ close }) => close).map((precedent) => ({ ...hunk, precedent })),
    )
    .sort((a, b) => b.precedent.similarity - a.precedent.similarity);
  const cited = new Set(found.flatMap(({ precedents }) => precedents));
  const findings: Finding[] = [];
  for (const { path, added, precedent } of closest) {
    if (cited.has(precedent.url) || findings.length === MAX_QUESTIONS) continue;
    cited.add(precedent.url);
    const commented = new Set(wordsOf(precedent.hunk?.trimEnd().split("\n").at(-1) ?? precedent.body));
    const overlap = (text: string) => new Set(wordsOf(text).filter((word) => commented.has(word))).size;
    const anchor = added.reduce((best, line) => (overlap(line.text) > overlap(best.text) ? line : best));
    findings.push(
      newFinding({
        ruleId: "similar-feedback",
        severity: "question",
        path,
        line: anchor.line,
        title: "Does this earlier feedback apply here too?",
        problem: `A reviewer raised it on similar code in \`${precedent.path}\`.`,
        evidence: anchor.text.trim().slice(0, 240),
        impact: "If it applies, it is likely to be asked again.",
        fix: "Read the thread, and do here what it settled on.",
        confidence: Math.min(79, Math.round(100 * precedent.similarity)),
        precedents: [precedent.url],
        quote: { text: precedent.body.slice(0, MAX_QUOTE_LENGTH), url: precedent.url },
        source: "precedent",
      }),
    );
  }
  return { findings, ran: [{ name: "similar past feedback", detail: plural(hunks.length, "hunk") }] };
}

const MARKS = { added: "+", deleted: "-", context: " " };

function wordsOf(text: string): string[] {
  return text.match(/\w{4,}/g) ?? [];
}
