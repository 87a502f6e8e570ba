import { BadReply } from "../../llm/failures.js";
import type { Model } from "../../llm/model.js";
import { clipWithin, squeezeSpace } from "../../text/clip.js";
import { scrub } from "../../text/sanitise/scrub-text.js";
import type { Concern, Nature, Severity } from "../../vocabulary.js";
import type { ChosenThread } from "./choose-threads.js";

/** What both steps of one skill's run share. */
export interface ModelRun {
  model: Model;
  /** The category and the repositories. What recurs in one scope says nothing about another. */
  scope: string[];
  until: string | undefined;
}

export interface RuleWording {
  id: string;
  title: string;
  why: string;
  nature: Nature;
}

/** A rule or a lesson as the reader of one batch wrote it. It is cached with each thread that it cites. */
export interface RuleDraft extends RuleWording {
  key: string;
  area: string;
  concern: Concern;
  severity: Severity;
  approval: boolean;
  names: string[];
  wrong: string;
  right: string;
  /** The keys of its clearest threads, on which the wording rests. */
  sources: string[];
  /** Its reader saw the whole history, so it repeats no draft of its time. */
  sawAll: boolean;
}

/** The drafts that make one request. */
export interface DraftGroup extends RuleWording {
  area: string;
  /** The best supported first. */
  drafts: [RuleDraft, ...RuleDraft[]];
  /** The clearest first. */
  threads: ChosenThread[];
}

/** Stands for an item's place while the item is measured, before it has one. */
export const LONG_INDEX = 100;

/** Items are shown with the numbers 1, 2, 3 and so on, so a reply can cite nothing else. */
export function byShownNumber<T>(shown: T[], number: number, noun: string): T {
  const item = shown[number - 1];
  if (item === undefined) throw new BadReply(`no ${noun} with the number ${number} was shown`);
  return item;
}

export function readWording({ id, title, why, nature }: RuleWording): RuleWording {
  const wording = { id: modelText(id, 80), title: modelText(title, 300), why: modelText(why, 400), nature };
  if (!wording.title) throw new BadReply("a rule has no title");
  return wording;
}

export function readArea(heading: string): string {
  return modelText(heading, 60);
}

/** A model's words, as one line. They lose their links too, because every link in a skill comes from the store. */
export function modelText(text: string, length: number): string {
  return clipWithin(squeezeSpace(scrub(text)).replace(/\b(?:https?:\/\/|www\.)[^\s`)]*/gi, "(link)"), length);
}
