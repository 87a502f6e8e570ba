import { severityRank } from "../../vocabulary.js";
import type { Finding, Refuted } from "../review.js";
import { applyRulings } from "./apply-rulings.js";
import type { Candidate } from "./find-candidates.js";
import type { Docket, Ruling } from "./verify-candidates.js";

export interface Settled {
  /** All that is reported now. A finding that nothing was merged into is still the same object. */
  reported: Finding[];
  refuted: Refuted[];
  upheld: Candidate[];
  /** Those that added a finding, rather than a question or a repeat. */
  hits: Candidate[];
}

export interface Verified {
  docket: Docket;
  rulings: Ruling[];
  /** The addresses of the pull's comments, by the ids that the model saw. */
  comments: Map<string, string>;
  style: boolean;
}

const MAX_PRECEDENTS = 5;

/** Applies the rulings, and makes one finding of each cause. Candidates without a ruling are left out. */
export function mergeFindings({ docket, rulings, comments, style }: Verified): Settled {
  const settled: Settled = { reported: [], refuted: [], upheld: [], hits: [] };
  const refute = ({ ruleId, path, line, title }: Finding, reason: string) =>
    settled.refuted.push({ ruleId, path, line, title, reason });

  for (const ids of causesOf(docket, rulings)) {
    const earlier = ids.flatMap((id) => docket.reported.get(id) ?? []);
    const judged = ids.flatMap((id) => {
      const [candidate, [first, ...more]] = [docket.candidates.get(id), rulings.filter((ruling) => ruling.id === id)];
      return candidate && first ? [{ candidate, ...applyRulings(candidate, [first, ...more], style) }] : [];
    });
    const upheld = judged.flatMap((each) => ("finding" in each ? [each] : []));
    if (upheld.length === 0) {
      settled.reported.push(...earlier);
      const [first] = judged;
      if (first && "dropped" in first && earlier.length === 0) refute(first.candidate.finding, first.dropped);
      continue;
    }

    settled.upheld.push(...upheld.map(({ candidate }) => candidate));
    const merged = mergeCause([...earlier, ...upheld.map(({ finding }) => finding)]);
    const raised = rulings.flatMap(({ id, sameAs }) => (ids.includes(id) && comments.get(sameAs)) || [])[0];
    // A blocking fault stays in the report though a comment names it: it is still there, and must still fail CI.
    if (raised && !merged.blocking && earlier.length === 0) refute(merged, `Already raised in ${raised}`);
    else settled.reported.push(raised ? { ...merged, alreadyRaised: raised } : merged);
    if (earlier.every(({ source }) => source !== "model")) {
      settled.hits.push(
        ...upheld.filter(({ finding }) => finding.severity !== "question").map((each) => each.candidate),
      );
    }
  }
  return settled;
}

/** The ids, grouped by what the verifiers call the same. Two findings that were reported apart stay apart. */
function causesOf({ reported, candidates }: Docket, rulings: Ruling[]): string[][] {
  const causes = new Map([...reported.keys(), ...candidates.keys()].map((id) => [id, [id]]));
  const isReported = (ids: string[]) => ids.some((id) => reported.has(id));
  for (const { id, sameAs } of rulings) {
    const [mine, other] = [causes.get(id), causes.get(sameAs)];
    if (!mine || !other || mine === other || (isReported(mine) && isReported(other))) continue;
    other.push(...mine);
    for (const member of mine) causes.set(member, other);
  }
  return [...new Set(causes.values())];
}

/** The gravest speaks for all, so a model can never soften a detector's finding. A mined rule lends its name. */
export function mergeCause(findings: Finding[]): Finding {
  const [best, ...rest] = findings.toSorted(
    (a, b) =>
      severityRank(a.severity) - severityRank(b.severity) ||
      Number(a.line === null) - Number(b.line === null) ||
      Number(a.source === "precedent") - Number(b.source === "precedent"),
  ) as [Finding, ...Finding[]];
  const all = [best, ...rest];
  const named = all.find(({ source, severity }) => source !== "model" && severity !== "question");
  const { ruleId, skill, concern } = named ?? all.find((each) => each.skill) ?? best;
  const quote = all.find((each) => each.quote)?.quote;
  const places = all.flatMap(({ path, line, alsoAt = [] }) => (path && line ? [{ path, line }, ...alsoAt] : alsoAt));
  const others = new Map(places.map((place) => [`${place.path}:${place.line}`, place]));
  others.delete(`${best.path}:${best.line}`);
  return {
    ...best,
    ruleId,
    ...(skill && { skill }),
    ...(concern && { concern }),
    ...(quote && { quote }),
    precedents: [...new Set(all.flatMap(({ precedents }) => precedents))].slice(0, MAX_PRECEDENTS),
    ...(others.size > 0 && { alsoAt: [...others.values()] }),
  };
}
