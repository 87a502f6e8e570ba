import type { Store } from "./open-store.js";

/** Paid answers, by a digest of their question. */
export interface AnswerCache {
  /** Oldest first: those that saw no history after `until`. */
  find(key: string, until: string): unknown[];
  save(answers: { key: string; answer: unknown }[], seenUntil: string): void;
}

export function storedAnswers(store: Store, scope = ""): AnswerCache {
  const select = store.prepare("SELECT answer FROM model_answer WHERE key = ? AND seen_until <= ? ORDER BY id").pluck();
  const insert = store.prepare("INSERT INTO model_answer (key, seen_until, answer) VALUES (?, ?, ?)");
  return {
    find: (key, until) => (select.all(scope + key, until) as string[]).map((answer) => JSON.parse(answer)),
    save(answers, seenUntil) {
      store
        .transaction(() => {
          for (const { key, answer } of answers) insert.run(scope + key, seenUntil, JSON.stringify(answer));
        })
        .immediate();
    },
  };
}
