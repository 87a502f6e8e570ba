import { BadReply } from "../../llm/failures.js";
import type { Model } from "../../llm/model.js";
import { clipList } from "../../text/clip.js";
import type { Ask } from "../types.js";

/** An ask as the model restated it. */
export interface Statement {
  /** Changes when the comment or the sentence does. */
  id: string;
  sentence: string;
  ask: Ask;
}

/** Statements that the model took for one check, before it has seen the comments behind them. */
export interface Topic {
  name: string;
  check: string;
  /** Oldest first. */
  members: Statement[];
}

/** What every step of one category's run shares. */
export interface Run {
  model: Model;
  /** The category and the repositories. How asks are grouped in one scope says nothing about another. */
  scope: string[];
  until: string | undefined;
}

export function urlOf({ ask }: Statement): string {
  return ask.feedback.comment.url;
}

/** Items are shown with the ids 1, 2, 3 and so on, so a reply can cite nothing else. */
export function byShownId<T>(shown: T[], id: number, noun: string): T {
  const item = shown[id - 1];
  if (item === undefined) throw new BadReply(`no ${noun} with the id ${id} was shown`);
  return item;
}

/** The entries in the order of the items that they answer. Each item needs exactly one. */
export function oneForEach<Entry extends { id: number }>(shown: unknown[], entries: Entry[], noun: string): Entry[] {
  const answered = new Set<number>();
  for (const { id } of entries) {
    byShownId(shown, id, noun);
    if (answered.has(id)) throw new BadReply(`${noun} ${id} is answered twice`);
    answered.add(id);
  }
  const missing = shown.map((_, index) => index + 1).filter((id) => !answered.has(id));
  if (missing.length > 0) {
    throw new BadReply(`there is no entry for ${noun} ${clipList(missing.map(String), 20)}`);
  }
  return entries.toSorted((a, b) => a.id - b.id);
}
