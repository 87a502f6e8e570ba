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

/** Neither a decorator after a diff's mark, nor a matrix product that ends in a call. */
const EMAIL = /(?<![\w.+%-])(?![+-]@)[\w.+%-]+@(?:[a-z0-9-]{1,63}\.){1,8}[a-z]{2,24}\b(?!\(|\.[a-z])/gi;
const MENTION = /(?<![a-z0-9])@([a-z0-9][\w-]*)(\/[\w-]+|\.[a-z_]|\()?/gi;
const HOME = /((?<![\w.])\/(?:home|Users)\/|[A-Z]:\\Users\\)[\w.-]+/g;
const SIGNED_NOTE = /\b((?:TODO|FIXME|NOTE|XXX|HACK) ?)\(@?[\w. -]{1,40}\)/g;
const PROFILE = /(\/\/github\.com\/)[\w-]+(?![\w-]|\/[\w.])/g;

/** What follows a name that is used in an expression, and what stands before one. */
const USED_AFTER = /^(?:\.[a-z_]\w*[.(]|\()/i;
const USED_IN_CODE_AFTER = /^(?:\.[a-z_]|[([])/i;
const USED_IN_CODE_BEFORE = /(?:\w\.|_|\bimport |^[`+-]*\s*from )$/;
const CONTEXT = 40;

/** No identifier has a hyphen, though a package's scope may. Outside code, only its shape makes `@name` a decorator. */
function isCode(name: string, after: string, where: Where): boolean {
  if (ANNOTATIONS.has(name.toLowerCase())) return true;
  if (name.includes("-")) return where === "code" && after.startsWith("/");
  return where === "code" || name.includes("_") || /^[.(]/.test(after);
}

/** A library and a participant can have one name. Where it is called, imported or has a member read, it is the library. */
function isUsedAsCode(text: string, start: number, end: number, where: Where): boolean {
  const [before, after] = [text.slice(Math.max(0, start - CONTEXT), start), text.slice(end, end + CONTEXT)];
  if (where === "prose") return USED_AFTER.test(after);
  return USED_IN_CODE_AFTER.test(after) || USED_IN_CODE_BEFORE.test(before);
}

export function redactPeople(text: string, people: People, where: Where): string {
  const isName = (name: string, whole: string, start: number) =>
    !(name.includes("-") && people.isLogin(name)) && isUsedAsCode(whole, start, start + name.length, where);
  return text
    .replace(EMAIL, (address) => (/^git@|@\dx\./.test(address) ? address : "(email)"))
    .replace(HOME, `$1${SOMEONE}`)
    .replace(PROFILE, `$1${SOMEONE}`)
    .replace(SIGNED_NOTE, `$1${SOMEONE}`)
    .replace(MENTION, (all, name: string, after = "", at: number, whole: string) => {
      if (isName(name, whole, at + 1)) return all;
      if (!people.isOnlyLogin(name) && isCode(name, after, people.isLogin(name) ? "prose" : where)) return all;
      return after.startsWith("/") ? SOMEONE : SOMEONE + after;
    })
    .replace(/[a-z0-9][\w-]*/gi, (word, at: number, whole: string) =>
      people.isOnlyLogin(word) && !isName(word, whole, at) ? SOMEONE : word,
    );
}
