import { SIMILAR_FEEDBACK } from "../../skill/curation/silence.js";
import type { Store } from "../../store/open-store.js";
import { plural } from "../../terminal/output.js";
import { scrub } from "../../text/sanitise/scrub-text.js";
import type { PassContext, PassResult } from "../pass.js";
import { type PrecedentSearch, similarFeedback } from "../precedents/similar-feedback.js";
import type { Finding } from "../review.js";
import { newFinding, quoteLine } from "./new-finding.js";

const MARKS = { added: "+", deleted: "-", context: " " };
const MAX_QUESTIONS = 5;
const MAX_QUOTE_LENGTH = 600;
const CONFIDENCE = 60;

/** A name that this many files use already is one that the team lets pass, whatever somebody once said. */
const COMMON_FILES = 10;
const USES_READ = 2000;

/** For each hunk, the closest past feedback as a question, where it is close enough. */
export async function recallFeedback(
  context: PassContext,
  store: Store,
  search?: PrecedentSearch,
): Promise<PassResult> {
  const { files, found } = context;
  const hunks = files.flatMap(({ path, hunks }) => hunks.map(({ lines }) => ({ path, lines })));
  const places = hunks.map(({ path, lines }) => ({
    path,
    code: lines.map(({ kind, text }) => MARKS[kind] + text).join("\n"),
  }));
  const results = similarFeedback(store, places, { ...scopeOf(context), ...search, closeOnly: true });
  const closest = hunks
    .flatMap(({ path, lines }, index) => {
      const precedent = results[index]?.[0];
      const anchor = lines[precedent?.codeLine ?? -1];
      return precedent && anchor ? { path, anchor, precedent } : [];
    })
    .sort((a, b) => b.precedent.similarity - a.precedent.similarity);

  const findings: Finding[] = [];
  for (const { path, anchor, precedent } of closest) {
    if (findings.length === MAX_QUESTIONS) break;
    const repeats = (other: Finding) =>
      other.precedents.includes(precedent.url) || (other.path === path && other.line === anchor.line);
    if (found.some(repeats) || findings.some(repeats)) continue;
    if (precedent.objection && (await isCommon(precedent.objection, context))) continue;
    findings.push(
      newFinding({
        ruleId: SIMILAR_FEEDBACK,
        severity: "question",
        path,
        line: anchor.line,
        title: "Does this earlier feedback apply here too?",
        problem: `A reviewer raised it on similar code in \`${precedent.path}\`.`,
        evidence: quoteLine(anchor.text.trim()),
        impact: "If it applies, it is likely to be asked again.",
        fix: "Read the thread, and do here what it settled on.",
        confidence: CONFIDENCE,
        precedents: [precedent.url],
        quote: { text: scrub(precedent.body).slice(0, MAX_QUOTE_LENGTH), url: precedent.url },
        source: "precedent",
      }),
    );
  }
  return { findings, ran: [{ name: "similar past feedback", detail: plural(hunks.length, "hunk") }] };
}

async function isCommon(name: string, { change }: PassContext): Promise<boolean> {
  const uses = (await change.snapshots?.base.search?.(name, USES_READ)) ?? [];
  return new Set(uses.map(({ path }) => path)).size >= COMMON_FILES;
}

/** A database can hold several projects, and a pull's own threads are no precedent for it. */
function scopeOf({ change, skills }: PassContext): PrecedentSearch {
  const { repo, pull } = change.target;
  const repos = new Set([
    ...skills.flatMap(({ sources }) => sources.map((source) => source.repo)),
    ...(repo ? [repo] : []),
  ]);
  return {
    repos: repos.size > 0 ? [...repos] : undefined,
    excludePull: repo && pull ? { repo, number: pull } : undefined,
  };
}
