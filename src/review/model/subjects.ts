import { lensId } from "../../skill/curation/silence.js";
import { splitLines } from "../../text/lines.js";
import { redactLines } from "../../text/sanitise/redact-lines.js";
import { precedentsOf } from "../checks/new-finding.js";
import type { SkillRule } from "../pass.js";
import type { Finding } from "../review.js";
import { clipRow, groupToFit, tokensOfRows, wrapRow } from "./fit-context.js";
import type { Lens } from "./load-lenses.js";
import type { Guide } from "./read-guides.js";

/** Something that the change is held against: a lens, a mined rule, an earlier thread or a project's guide. */
export interface Subject {
  /** The model names it by this. It stands in the schema, so it holds no text from the change. */
  id: string;
  /** As the model sees it. The first row has the id. */
  rows: unknown[];
  /** What a verifier sees of it, where that is more than the finder did. */
  basis?: unknown[];
  /** All but a lens are this project's own standards, which a verifier must see to judge a finding under one. */
  kind: "lens" | "rule" | "thread" | "guide";
  /** The question that the review has made of a thread. */
  question?: Finding;
  /** What a finding under it takes from us. No link ever comes from the model. */
  cite(path: string | null): Pick<Finding, "ruleId" | "precedents" | "quote" | "skill" | "concern">;
}

const QUOTES_SHOWN = 3;
/** A reviewer often gives the reason first and the request last. */
const QUOTE_CHARACTERS = 600;
const GUIDE_PART_TOKENS = 4000;

export function lensSubject({ id, title, asks }: Pick<Lens, "id" | "title" | "asks">): Subject {
  return {
    id,
    rows: [{ id, title }, ...asks],
    kind: "lens",
    cite: () => ({ ruleId: lensId(id), precedents: [] }),
  };
}

/** In a small context, a rule gives up its quotes before anything else. */
export function ruleSubject({ rule, skill }: SkillRule, room: number, most = QUOTES_SHOWN): Subject {
  const { id, title, why, lookFor, antiPattern, symbols, paths, severity, pullCount, examples, concern } = rule;
  const filled = <T extends string | string[]>(value: T | undefined) => (value?.length ? value : undefined);
  const head = {
    id: `rule.${id}`,
    rule: clipRow(title),
    severity,
    raisedOnPulls: pullCount || undefined,
    why: filled(clipRow(why)),
    lookFor: filled(lookFor),
    antiPattern,
    ...rule.contrast,
    helpersNamed: filled(symbols),
    usuallyIn: filled(paths),
  };
  const quotes = examples.slice(0, most).map(({ quote, path, hunk }) => ({
    reviewerWrote: clipRow(quote, QUOTE_CHARACTERS),
    on: path,
    code: hunk && clipRow(splitLines(hunk).slice(-3).join("\n")),
  }));
  return {
    id: head.id,
    rows: tokensOfRows([head, ...quotes]) <= room / 2 ? [head, ...quotes] : [head],
    kind: "rule",
    cite: (path) => ({ ruleId: id, skill: skill.name, concern, ...precedentsOf(rule, path) }),
  };
}

/** Past feedback on similar code, which the review has so far only put as a question. */
export function threadSubjects(found: Finding[]): Subject[] {
  return found
    .filter(({ source }) => source === "precedent")
    .map((question, index) => {
      const { ruleId, path, line, precedents, quote } = question;
      const id = `thread-${index + 1}`;
      const rows = [{ id, reviewerWrote: quote?.text, onCodeLike: { path, line } }];
      return { id, rows, kind: "thread", question, cite: () => ({ ruleId, precedents, quote }) };
    });
}

export function guideSubjects(guides: Guide[], room: number): Subject[] {
  return guides.flatMap(({ path, text }, number) => {
    const lines = redactLines(splitLines(text)).filter((line) => line.trim());
    const parts = groupToFit(
      lines.flatMap(wrapRow),
      (row) => tokensOfRows([row]),
      Math.min(room * 0.7, GUIDE_PART_TOKENS),
    );
    return parts.map((rows, index) => {
      const id = `guide-${number + 1}.${index + 1}`;
      const cite = () => ({ ruleId: `guide/${path}`, precedents: [] });
      return { id, rows: [{ id, guide: path }, ...rows], kind: "guide", cite };
    });
  });
}
