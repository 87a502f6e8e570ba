import type { Cue, Phrase, Slot } from "./parse-cue.js";

/** Gives the labels of the cues that a sentence holds, one for each cue. `facts` are the `$words` true of it. */
export type CueMatcher<Label> = (words: string[], facts?: string[]) => Label[];

interface IndexedSlot<Label> {
  /** The last sentence in which one of its alternatives began. */
  seenIn: number;
  /** The cues that are tried when it is seen. */
  keys: IndexedCue<Label>[];
}

interface IndexedCue<Label> {
  cue: Cue;
  label: Label;
  slots: IndexedSlot<Label>[];
}

/** A sentence costs time in proportion to its length: a cue is tried only when all its slots are in the sentence. */
export function cueMatcher<Label>(cues: { cue: Cue; label: Label }[]): CueMatcher<Label> {
  const slotsByForm = new Map<string, Set<IndexedSlot<Label>>>();
  const slotsByText = new Map<string, IndexedSlot<Label>>();
  const index = ({ alternatives }: Slot) => {
    const text = alternatives.join("|");
    const slot = slotsByText.get(text) ?? { seenIn: 0, keys: [] };
    if (slotsByText.has(text)) return slot;
    slotsByText.set(text, slot);
    for (const words of alternatives) {
      const form = longest(words, (word) => word.length);
      slotsByForm.set(form, (slotsByForm.get(form) ?? new Set()).add(slot));
    }
    return slot;
  };
  for (const { cue, label } of cues) {
    const slots = cue.flatMap((phrase) => phrase.slots);
    // Long words are rare words, so this slot is seldom seen.
    const rarest = longest(slots, (slot) => Math.min(...slot.alternatives.map((words) => words.join("").length)));
    index(rarest).keys.push({ cue, label, slots: slots.map(index) });
  }

  const slotsByWord = new Map<string, IndexedSlot<Label>[]>();
  const slotsOf = (word: string) => {
    let slots = slotsByWord.get(word);
    if (!slots) {
      slots = formsOf(word).flatMap((form) => [...(slotsByForm.get(form) ?? [])]);
      slotsByWord.set(word, slots);
    }
    return slots;
  };

  let sentence = 0;
  return (words, facts = []) => {
    sentence++;
    const all = facts.length > 0 ? [...words, ...facts] : words;
    const candidates: IndexedCue<Label>[][] = [];
    for (const word of all) {
      for (const slot of slotsOf(word)) {
        if (slot.seenIn !== sentence && slot.keys.length > 0) candidates.push(slot.keys);
        slot.seenIn = sentence;
      }
    }
    const labels: Label[] = [];
    for (const keys of candidates) {
      for (const { cue, label, slots } of keys) {
        if (slots.every((slot) => slot.seenIn === sentence) && cue.every((phrase) => holds(all, phrase))) {
          labels.push(label);
        }
      }
    }
    return labels;
  };
}

function longest<T>(items: T[], length: (item: T) => number): T {
  return items.reduce((best, item) => (length(item) > length(best) ? item : best));
}

/** No cue's prefix is longer. */
const MAX_PREFIX = 24;

/** Every cue word that `fits` this word. */
function formsOf(word: string): string[] {
  const forms = [word];
  if (word.endsWith("s")) forms.push(word.slice(0, -1));
  if (isNumber(word)) forms.push("$number");
  for (let end = Math.min(word.length, MAX_PREFIX); end > 0; end--) forms.push(`${word.slice(0, end)}*`);
  return forms;
}

function isNumber(word: string): boolean {
  return /^\d+$/.test(word);
}

function fits(word: string | undefined, form: string): boolean {
  if (word === undefined) return false;
  if (form === "$number") return isNumber(word);
  if (word[0] !== form[0]) return false;
  if (form.endsWith("*")) return word.startsWith(form.slice(0, -1));
  // "it" does not stand for "its", nor "a" for "as".
  return word === form || (form.length > 2 && word.length === form.length + 1 && word === `${form}s`);
}

function holds(words: string[], { slots, atStart }: Phrase): boolean {
  const matchesFrom = (index: number, from: number, gap: number): boolean => {
    const slot = slots[index];
    if (!slot) return true;
    for (let at = from; at <= from + gap && at < words.length; at++) {
      for (const run of slot.alternatives) {
        if (!fits(words[at], run[0] as string) || !run.every((form, i) => fits(words[at + i], form))) continue;
        if (matchesFrom(index + 1, at + run.length, slots[index + 1]?.gap ?? 0)) return true;
      }
    }
    return false;
  };
  return matchesFrom(0, 0, atStart ? (slots[0]?.gap ?? 0) : words.length);
}
