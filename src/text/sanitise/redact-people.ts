const SOMEONE = "(someone)";

/** The people of a history. Both take a word as it was written. */
export interface People {
  isLogin(word: string): boolean;
  /** The word is a login, and nothing else that a reviewer could have meant. */
  isOnlyLogin(word: string): boolean;
}

type Where = "prose" | "code";

export const NOBODY: People = { isLogin: () => false, isOnlyLogin: () => false };

/** What follows an @ in code, and is often typed without backticks. */
const ANNOTATIONS = new Set(
  `property staticmethod classmethod abstractmethod dataclass cache contextmanager overload override final wraps patch
   fixture deprecated param returns return throws since see link code type types test nullable nonnull autowired bean
   inject media import font-face ts-ignore ts-expect-error`.split(/\s+/),
);

const EMAIL = /(?<![\w.+%-])[\w.+%-]+@(?:[a-z0-9-]{1,63}\.){1,8}[a-z]{2,24}\b/gi;
const MENTION = /(?<![a-z0-9])@([a-z0-9][\w-]*)(\/[\w-]+|\.[a-z_]|\()?/gi;
const HOME = /((?<![\w.])\/(?:home|Users)\/|[A-Z]:\\Users\\)[\w.-]+/g;
const SIGNED_NOTE = /\b((?:TODO|FIXME|NOTE|XXX|HACK) ?)\(@?[\w. -]{1,40}\)/g;
const PROFILE = /(\/\/github\.com\/)[\w-]+(?![\w-]|\/[\w.])/g;

/** No identifier has a hyphen, though a package's scope may. Outside code, only its shape makes `@name` a decorator. */
function isCode(name: string, after: string, where: Where): boolean {
  if (ANNOTATIONS.has(name.toLowerCase())) return true;
  if (name.includes("-")) return where === "code" && after.startsWith("/");
  return where === "code" || name.includes("_") || /^[.(]/.test(after);
}

export function redactPeople(text: string, people: People, where: Where): string {
  return text
    .replace(EMAIL, (address) => (/^git@|@\dx\./.test(address) ? address : "(email)"))
    .replace(HOME, `$1${SOMEONE}`)
    .replace(PROFILE, `$1${SOMEONE}`)
    .replace(SIGNED_NOTE, `$1${SOMEONE}`)
    .replace(MENTION, (all, name: string, after = "") => {
      if (!people.isOnlyLogin(name) && isCode(name, after, people.isLogin(name) ? "prose" : where)) return all;
      return after.startsWith("/") ? SOMEONE : SOMEONE + after;
    })
    .replace(/[a-z0-9][\w-]*/gi, (word) => (people.isOnlyLogin(word) ? SOMEONE : word));
}
