const SOMEONE = "(someone)";

/** The people of a history. Both take a word as it was written. */
export interface People {
  isLogin(word: string): boolean;
  /** The word is a login, and nothing else that a reviewer could have meant. */
  isOnlyLogin(word: string): boolean;
}

export const NOBODY: People = { isLogin: () => false, isOnlyLogin: () => false };

/** What follows an @ in code, and is often typed without backticks. */
const ANNOTATIONS = new Set(
  `property staticmethod classmethod abstractmethod dataclass cache contextmanager overload override final wraps patch
   fixture deprecated param returns return throws since see link code type types test nullable nonnull autowired bean
   inject media import ts-ignore ts-expect-error`.split(/\s+/),
);

const EMAIL = /(?<![\w.+%-])[\w.+%-]+@(?:[a-z0-9-]{1,63}\.){1,8}[a-z]{2,24}\b/gi;
const MENTION = /(?<![a-z0-9])@([a-z0-9][\w-]*)(\/[\w-]+|\.[a-z_]|\()?/gi;
const HOME = /((?<![\w.])\/(?:home|Users)\/|[A-Z]:\\Users\\)[\w.-]+/g;
const SIGNED_NOTE = /\b((?:TODO|FIXME|NOTE|XXX|HACK) ?)\(@?[\w. -]{1,40}\)/g;
const PROFILE = /(\/\/github\.com\/)[\w-]+(?![\w-]|\/[\w.])/g;

function isCode(name: string, after: string): boolean {
  return ANNOTATIONS.has(name.toLowerCase()) || name.includes("_") || /^[.(]/.test(after);
}

/** In code an unknown `@name` is a decorator; anywhere else it is a person unless it is shaped like code. */
export function redactPeople(text: string, people: People, where: "prose" | "code"): string {
  return text
    .replace(EMAIL, (address) => (/^git@|@\dx\./.test(address) ? address : "(email)"))
    .replace(HOME, `$1${SOMEONE}`)
    .replace(PROFILE, `$1${SOMEONE}`)
    .replace(SIGNED_NOTE, `$1${SOMEONE}`)
    .replace(MENTION, (all, name: string, after = "") => {
      const known = people.isLogin(name) && (people.isOnlyLogin(name) || !isCode(name, after));
      if (!known && (where === "code" || isCode(name, after))) return all;
      return after.startsWith("/") ? SOMEONE : SOMEONE + after;
    })
    .replace(/[a-z0-9][\w-]*/gi, (word) => (people.isOnlyLogin(word) ? SOMEONE : word));
}
