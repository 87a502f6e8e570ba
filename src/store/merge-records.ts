import type { Comment, Pull } from "./records.js";

/** Two accounts of one record become one: the later wins, and whatever it lacks is kept from the other. */

export function mergePulls(stored: Pull, incoming: Pull): Pull {
  const age = compareAge(stored, incoming);
  const [winner, other] = age < 0 ? [stored, incoming] : [incoming, stored];
  const pull = filled(winner, other);
  // A merge is final, and the issues API calls a merged pull closed.
  const state = stored.state === "merged" || incoming.state === "merged" ? "merged" : pull.state;
  return {
    ...pull,
    state,
    closedAt: state === "open" ? null : pull.closedAt,
    body: mergeText(winner.body, other.body, age),
    labels: age === 0 ? longer(winner.labels, other.labels) : pull.labels,
    files: age === 0 || winner.files?.length === 0 ? longer(winner.files, other.files) : pull.files,
  };
}

export function mergeComments(stored: Comment, incoming: Comment): Comment {
  const age = compareAge(stored, incoming);
  const abridged = age === 0 && Boolean(stored.hunk) && !incoming.hunk;
  const [winner, other] = age < 0 || abridged ? [stored, incoming] : [incoming, stored];
  return {
    ...filled(winner, other),
    // A reply that has lost its link looks like the start of a thread.
    threadId: ([stored, incoming].find((comment) => comment.replyTo !== null) ?? winner).threadId,
    isBot: stored.isBot || incoming.isBot,
    url: fuller(winner.url, other.url),
    body: mergeText(winner.body, other.body, age) ?? "",
    hunk: mergeText(winner.hunk, other.hunk, 0),
  };
}

/** Below zero when the incoming record is the older. One with no date is older than one with. */
function compareAge(stored: { updatedAt: string | null }, incoming: { updatedAt: string | null }): number {
  const [before, now] = [stored.updatedAt ?? "", incoming.updatedAt ?? ""];
  return Number(now > before) - Number(now < before);
}

function filled<T extends object>(winner: T, other: T): T {
  const record = { ...winner };
  for (const key in record) {
    record[key] ??= other[key];
    if (record[key] === "" && other[key]) record[key] = other[key];
  }
  return record;
}

/** Only a later edit shortens a text: at the same age, a piece of the other's text is a cut copy. */
function mergeText(winner: string | null, other: string | null, age: number): string | null {
  if (!other) return winner ?? other;
  if (!winner) return other;
  return age === 0 ? fuller(winner, other) : winner;
}

function fuller(winner: string, other: string): string {
  return other.startsWith(winner) || other.endsWith(winner) ? other : winner;
}

function longer(winner: string[] | null, other: string[] | null): string[] | null {
  return (other?.length ?? -1) > (winner?.length ?? -1) ? other : winner;
}
