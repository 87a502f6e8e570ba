export interface PullTarget {
  number: number;
  /** Absent for a bare number. */
  repo?: string;
  /** Given by an address only. */
  host?: string;
}

const REPO = String.raw`(?<repo>\w[\w.-]{0,99}/(?!\.+[/#])[\w.-]{1,100})`;
const NUMBER = String.raw`(?<number>[1-9]\d{0,8})`;
const FORMS = [
  new RegExp(`^#?${NUMBER}$`),
  new RegExp(`^${REPO}#${NUMBER}$`),
  new RegExp(
    String.raw`^(?:https?://)?(?:www\.)?(?<host>[\w.-]{1,253}(?::\d+)?)/${REPO}/pull/${NUMBER}(?:$|[/?#.])`,
    "i",
  ),
];

/** "12", "#12", "owner/name#12", or the address of any of a pull's pages. Undefined for anything else. */
export function parsePullTarget(text: string): PullTarget | undefined {
  const found = FORMS.map((form) => form.exec(text.trim())?.groups).find(Boolean);
  return found && { number: Number(found.number), repo: found.repo, host: found.host?.toLowerCase() };
}
