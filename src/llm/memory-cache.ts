import type { AnswerCache } from "../store/answers.js";

/** For a run with no database. */
export function memoryCache(): AnswerCache {
  const entries = new Map<string, { answer: unknown; seenUntil: string }[]>();
  return {
    find: (key, until) => (entries.get(key) ?? []).filter((e) => e.seenUntil <= until).map((e) => e.answer),
    save(answers, seenUntil) {
      for (const { key, answer } of answers) entries.set(key, [...(entries.get(key) ?? []), { answer, seenUntil }]);
    },
  };
}
