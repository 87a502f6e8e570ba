import type { Pull } from "../store/records.js";
import { isEnglish } from "../text/english.js";
import type { People } from "../text/sanitise/redact-people.js";

/** One title can thank a person; several that hold a word make it the project's. */
const MIN_TITLES = 3;
const MIN_LOGIN_LENGTH = 3;

/** A login is only a login if it is neither English nor a word of the project's names, paths and titles. */
export function knowPeople(logins: string[], pulls: Pull[]): People {
  const known = new Set(logins);
  let projectWords: Set<string> | undefined;
  const verdicts = new Map<string, boolean>();
  const judge = (login: string) => {
    if (login.length < MIN_LOGIN_LENGTH || !/[a-z]/.test(login)) return false;
    projectWords ??= wordsOf(pulls);
    return !projectWords.has(login) && !isEnglish(login);
  };
  return {
    isLogin: (word) => known.has(word.toLowerCase()),
    isOnlyLogin(word) {
      const login = word.toLowerCase();
      if (!known.has(login)) return false;
      if (!verdicts.has(login)) verdicts.set(login, judge(login));
      return verdicts.get(login) === true;
    },
  };
}

function wordsOf(pulls: Pull[]): Set<string> {
  const words = (text: string) => text.toLowerCase().match(/(?<![@\w-])[a-z0-9][a-z0-9-]*/g) ?? [];
  const paths = new Set(pulls.flatMap(({ repo, files }) => [repo.split("/")[1] ?? "", ...(files ?? [])]));
  const found = new Set([...paths].flatMap((path) => [...words(path), ...path.toLowerCase().split(/[^a-z0-9]/)]));
  const titles = new Map<string, number>();
  for (const word of pulls.flatMap(({ title }) => [...new Set(words(title ?? ""))])) {
    titles.set(word, (titles.get(word) ?? 0) + 1);
    if (titles.get(word) === MIN_TITLES) found.add(word);
  }
  return found;
}
