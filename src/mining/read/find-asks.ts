import type { Concern } from "../../vocabulary.js";
import type { Check } from "../load-catalogue.js";
import type { Ask } from "../types.js";
import type { Sentence } from "./read-sentences.js";

export interface FoundAsk extends Pick<Ask, "text" | "sentences" | "checks"> {
  /** How strongly its words point to each concern. */
  concerns: Partial<Record<Concern, number>>;
}

/**
 * How ready we are to take a remark as an ask. Whoever opens a thread on a line has a point, even in a bare statement.
 * In a reply or a review body only a request, question or objection is one. A passer-by must also have much to say of the change.
 */
export type Setting = "line" | "discussion" | "passing";

/** What a cue counts for in a sentence that only finds fault, or only gives background. */
const FAULT = 0.85;
const BACKGROUND = 0.6;
/** In an ask of so few words, nothing is mere background. */
const BRIEF_ASK = 36;
/** Words meet by chance in a long sentence, so cues count for less past this length. */
const LONG_SENTENCE = 26;
/** On a line of code, a longer sentence says more than its "thanks" or "after the rebase". */
const SHORT_REMARK = 10;
const MIN_STRENGTH = 0.75;
/** A sentence can ask for two things: "speed and accuracy numbers, please". */
const RUNNER_UP = 0.85;
/** How many concern cues an ask needs when it raises no check: if it asks outright, and if it does not. */
const MIN_SUBSTANCE: Record<Setting, [number, number]> = { line: [0, 0], discussion: [0, 1.5], passing: [1, 4] };
const MAX_SENTENCES = 4;
const MAX_ASKS = 12;

export function findAsks(sentences: Sentence[], setting: Setting): FoundAsk[] {
  return groupSentences(sentences.filter((sentence) => !isChatter(sentence, setting)))
    .filter((group) => group.some((sentence) => makesPoint(sentence) || (setting === "line" && !reports(sentence))))
    .flatMap((group) => {
      const ask = toAsk(group);
      const outright = group.some(({ signals }) => signals.has("appeal"));
      return ask.checks.length > 0 || weightOf(ask) >= MIN_SUBSTANCE[setting][outright ? 0 : 1] ? ask : [];
    })
    .slice(0, MAX_ASKS);
}

function asks({ signals }: Sentence): boolean {
  if (signals.has("appeal") || signals.has("question")) return true;
  return (signals.has("request") || signals.has("imperative")) && !signals.has("report");
}

function reports({ signals }: Sentence): boolean {
  return signals.has("report");
}

function weightOf({ concerns }: FoundAsk): number {
  return Object.values(concerns).reduce((sum, strength) => sum + strength, 0);
}

function makesPoint(sentence: Sentence): boolean {
  return asks(sentence) || (sentence.signals.has("objection") && !reports(sentence));
}

function isChatter(sentence: Sentence, setting: Setting): boolean {
  const { signals, checks, words } = sentence;
  if (setting === "line" && words.length > SHORT_REMARK && !/^(?:thank|nice|good|great|cc)/.test(words[0] ?? ""))
    return false;
  if (signals.has("chatter")) return !(checks.size > 0 && makesPoint(sentence));
  return signals.has("courtesy") && !makesPoint(sentence);
}

/** A request goes with the statements that lead up to it and those that explain it. */
function groupSentences(sentences: Sentence[]): Sentence[][] {
  const groups: Sentence[][] = [];
  for (const sentence of sentences) {
    const group = groups.at(-1);
    const asked = group?.some(asks);
    const startsAnother = asks(sentence)
      ? asked && (sentence.opensParagraph || sentence.checks.size > 0)
      : asked && sentence.opensParagraph;
    if (!group || startsAnother || group.length >= MAX_SENTENCES) groups.push([sentence]);
    else group.push(sentence);
  }
  return groups;
}

export function toAsk(group: Sentence[]): FoundAsk {
  const strengths = new Map<Check, number>();
  const concerns = new Map<Concern, number>();
  const hasRequest = group.some(asks);
  const brief = group.reduce((sum, { words }) => sum + words.length, 0) <= BRIEF_ASK;
  for (const sentence of group) {
    const stands = asks(sentence) || (!hasRequest && group.length <= 2);
    const matters = brief || makesPoint(sentence) || sentence.signals.has("norm");
    const share = stands ? 1 : matters ? FAULT : BACKGROUND;
    for (const [concern, strength] of sentence.concerns) {
      concerns.set(concern, (concerns.get(concern) ?? 0) + strength * share);
    }
    if (reports(sentence) && !asks(sentence)) continue;
    const trust = share * Math.min(1, Math.sqrt(LONG_SENTENCE / sentence.words.length));
    for (const [check, strength] of sentence.checks) {
      // Reporting a benchmark is not asking for one.
      if (check.kind === "approval" && !makesPoint(sentence)) continue;
      const known = strengths.get(check) ?? 0;
      strengths.set(check, Math.max(known, strength * trust) + 0.2 * Math.min(known, strength * trust));
    }
  }

  const ranked = [...strengths].sort(([a, x], [b, y]) => y - x || (a.id < b.id ? -1 : 1));
  const floor = Math.max(MIN_STRENGTH, RUNNER_UP * (ranked[0]?.[1] ?? 0));
  const checks = ranked.slice(0, 2).filter(([, strength]) => strength >= floor);
  for (const [check, strength] of ranked) {
    const lead = check === ranked[0]?.[0] ? 2.5 : 0.8;
    concerns.set(check.concern, (concerns.get(check.concern) ?? 0) + lead * strength);
  }
  return {
    text: group.map((sentence) => sentence.text).join(" "),
    sentences: group.map(({ text, signals }) => ({ text, stance: stanceOf(signals) })),
    checks: checks.map(([check, strength]) => ({ id: check.id, strength })),
    concerns: Object.fromEntries(concerns),
  };
}

function stanceOf(signals: Sentence["signals"]): Ask["sentences"][number]["stance"] {
  if (signals.has("request") || signals.has("imperative") || signals.has("norm")) return "directs";
  return signals.has("question") ? "questions" : "states";
}
