import { isCheck, likelyPairs } from "../../skill/compare-rules.js";
import type { Rule } from "../../skill/skill-schema.js";
import { unusedId } from "../../text/slug.js";

/** The mined rules. Those seen before have their earlier id and, unless `reword`, their earlier wording. */
export function keepIdentities(mined: Rule[], earlier: Rule[], { reword = false } = {}): Rule[] {
  const missing = new Set(earlier);
  const matches = new Map<Rule, Rule>();
  // Most rules come back under their id, which spares comparing their evidence with that of all the others.
  for (const now of mined) {
    const before = earlier.find(({ id }) => id === now.id);
    if (before && missing.delete(before)) matches.set(now, before);
  }
  const unmatched = mined.filter((rule) => !matches.has(rule));
  for (const { now, before } of likelyPairs(unmatched, [...missing])) {
    if (!matches.has(now) && missing.delete(before)) matches.set(now, before);
  }

  const taken = new Set(earlier.map(({ id }) => id));
  return mined.map((rule) => {
    const before = matches.get(rule);
    if (!before) return { ...rule, id: unusedId(rule.id, taken) };
    const { id, needsAcceptance, resembles } = before;
    return { ...rule, id, needsAcceptance, resembles, ...(!reword && keptWording(rule, before)) };
  });
}

/** Words that came from comments or a model would drift, so they stay. A check's words are its pack's, and follow it. */
function keptWording(now: Rule, before: Rule): Partial<Rule> {
  const { title, why, lookFor, antiPattern, model, nature, area, contrast } = before;
  const isFromPack = (rule: Rule) => isCheck(rule) && rule.model === undefined;
  const wording = { title, why, lookFor, antiPattern, model };
  if (model !== undefined) return { ...wording, nature, area, contrast };
  if (!isFromPack(now) || !isFromPack(before)) return wording;
  return isRetitled(title, now.title) ? {} : { title };
}

/** A check's title can list the symbols that reviewers name. That list comes, goes and changes with the evidence. */
function isRetitled(before: string, now: string): boolean {
  const aroundCode = (title: string) => title.split(/`[^`]*`(?:, `[^`]*`)*/);
  const [earlier, later] = [aroundCode(before), aroundCode(now)];
  return earlier.length === later.length && earlier.join() !== later.join();
}
