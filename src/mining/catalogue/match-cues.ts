import type { Cue, Slot } from "./parse-cue.js";

/** Gives the labels of the cues that a sentence holds, one for each cue. `facts` are the `$words` true of it. */
export type CueMatcher<Label> = (words: string[], facts?: string[]) => Label[];

/** A slot's alternatives, shared by every cue that has them, and where they stand in the sentence being read. */
interface Place {
  sentence: number;
  /** Start and end of each occurrence, in turn, in order of start. Only the first `length` numbers count. */
  spans: number[];
  length: number;
  /** The cues that are tried when it occurs. */
  cues: number[];
}

/** A tree of the runs of words that slots spell out. */
interface Run {
  places: Place[];
  next: Map<string, Run>;
}

interface Step {
  place: Place;
  gap: number;
}

/** The cue words that a word of a sentence can stand for, and the runs that they start. */
interface Word {
  forms: string[];
  starts: Run[];
}

const ANYWHERE = 1e6;
const PLAIN: Word = { forms: [], starts: [] };

/** A sentence costs time in proportion to its length: a cue is tried only when its rarest slot occurs. */
export function cueMatcher<Label>(cues: { cue: Cue; label: Label }[]): CueMatcher<Label> {
  const root: Run = { places: [], next: new Map() };
  const forms = new Set<string>();
  const places = new Map<string, Place>();
  const placeOf = ({ key, alternatives }: Slot) => {
    const known = places.get(key);
    if (known) return known;
    const place: Place = { sentence: 0, spans: [], length: 0, cues: [] };
    places.set(key, place);
    for (const words of alternatives) {
      for (const word of words) forms.add(word);
      words.reduce(branch, root).places.push(place);
    }
    return place;
  };
  const steps = cues.map(({ cue }, index) => {
    placeOf(rarest(cue.flatMap(({ slots }) => slots))).cues.push(index);
    return cue.map(({ slots, atStart }) =>
      slots.map((slot, at): Step => ({ place: placeOf(slot), gap: at === 0 && !atStart ? ANYWHERE : slot.gap })),
    );
  });

  const wordOf = wordReader(forms, root);
  let sentence = 0;
  return (text, facts = []) => {
    sentence++;
    const words = text.concat(facts).map(wordOf);
    const seen: Place[] = [];
    for (let at = 0; at < words.length; at++) {
      for (const run of (words[at] as Word).starts) record(run, words, at, at + 1, sentence, seen);
    }
    const labels: Label[] = [];
    for (const place of seen) {
      for (const index of place.cues) {
        if (holdsAll(steps[index] as Step[][], sentence)) labels.push((cues[index] as { label: Label }).label);
      }
    }
    return labels;
  };
}

function branch(run: Run, word: string): Run {
  const next = run.next.get(word) ?? { places: [], next: new Map() };
  run.next.set(word, next);
  return next;
}

/** Long words are rare words. */
function rarest(slots: Slot[]): Slot {
  const length = ({ alternatives }: Slot) => Math.min(...alternatives.map((words) => words.join("").length));
  return slots.reduce((best, slot) => (length(slot) > length(best) ? slot : best));
}

function wordReader(forms: Set<string>, root: Run): (word: string) => Word {
  const prefixes = [...forms].filter((form) => form.endsWith("*")).map((form) => form.slice(0, -1));
  const known = new Map<string, Word>();
  const lengths = [...new Set(prefixes.map(({ length }) => length))];
  const initials = new Set(prefixes.map((prefix) => prefix.slice(0, 2)));
  return (text) => {
    let word = known.get(text);
    if (word) return word;
    const candidates = [/^\d+$/.test(text) ? "$number" : "", text];
    // "it" does not stand for "its", nor "a" for "as".
    if (text.length > 3 && text.endsWith("s")) candidates.push(text.slice(0, -1));
    if (initials.has(text.slice(0, 2)) || initials.has(text.slice(0, 1))) {
      for (const length of lengths) if (length <= text.length) candidates.push(`${text.slice(0, length)}*`);
    }
    const own = candidates.filter((form) => forms.has(form));
    word = own.length > 0 ? { forms: own, starts: own.flatMap((form) => root.next.get(form) ?? []) } : PLAIN;
    known.set(text, word);
    return word;
  };
}

function record(run: Run, words: Word[], start: number, end: number, sentence: number, seen: Place[]): void {
  for (const place of run.places) {
    if (place.sentence !== sentence) {
      place.sentence = sentence;
      place.length = 0;
      if (place.cues.length > 0) seen.push(place);
    }
    place.spans[place.length++] = start;
    place.spans[place.length++] = end;
  }
  if (run.next.size === 0 || end === words.length) return;
  for (const form of (words[end] as Word).forms) {
    const longer = run.next.get(form);
    if (longer) record(longer, words, start, end + 1, sentence, seen);
  }
}

function holdsAll(phrases: Step[][], sentence: number): boolean {
  for (const steps of phrases) for (const { place } of steps) if (place.sentence !== sentence) return false;
  for (const steps of phrases) if (!holds(steps, 0, 0)) return false;
  return true;
}

function holds(steps: Step[], index: number, from: number): boolean {
  if (index === steps.length) return true;
  const { place, gap } = steps[index] as Step;
  for (let i = 0; i < place.length; i += 2) {
    const start = place.spans[i] as number;
    if (start > from + gap) break;
    if (start >= from && holds(steps, index + 1, place.spans[i + 1] as number)) return true;
  }
  return false;
}
