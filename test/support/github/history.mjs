/** An invented history for the stand-in: plain objects that a test may change between, or during, syncs. */

export const START = Date.parse("2026-06-01T00:00:00Z");
export const DAY = 86_400_000;
export const iso = (time) => new Date(time).toISOString().replace(/\.\d+Z/, "Z");

// Real ids have passed 2^31.
let nextId = 2_250_000_000;

export const user = (login) => ({ __typename: "User", login });
export const bot = (login) => ({ __typename: "Bot", login });
export const times = (count, make) => Array.from({ length: count }, (_item, index) => make(index));

export function comment(body = "Please add a test.", fields = {}) {
  return { id: nextId++, body, author: user("reviewer"), createdAt: iso(START - 400 * DAY), ...fields };
}

export function review(body = "", fields = {}) {
  return comment(body, { state: "COMMENTED", ...fields });
}

export function thread(comments = [comment()], fields = {}) {
  return { id: nextId++, path: "src/widget.py", line: 10, resolved: false, outdated: false, comments, ...fields };
}

/** Merged, `number` minutes after a day long before `START`, unless `fields` says otherwise. */
export function pull(number, fields = {}) {
  const createdAt = iso(START - 400 * DAY + number * 60_000);
  const { state = "MERGED", updatedAt = createdAt } = fields;
  return {
    number,
    title: `Change ${number}`,
    body: "",
    state,
    author: user("contributor"),
    createdAt,
    updatedAt,
    closedAt: state === "OPEN" ? null : updatedAt,
    mergedAt: state === "MERGED" ? updatedAt : null,
    labels: [],
    files: ["src/widget.py"],
    threads: [],
    reviews: [],
    comments: [],
    ...fields,
  };
}

/** A pull with a comment of each kind. */
export function discussed(number, fields = {}) {
  return pull(number, { threads: [thread()], reviews: [review("Nearly there.")], comments: [comment()], ...fields });
}

export const thumb = (direction, login) => ({ content: `THUMBS_${direction.toUpperCase()}`, user: user(login) });

/** Everybody but "contributor" and the strangers may push, unless the repository lists its `writers`. */
export function canPush({ writers }, login = "") {
  return writers ? writers.includes(login) : !/^(contributor|stranger)/.test(login);
}

/** A workflow's token sees the repository's `privateMembers` as contributors. */
export function associationOf(repo, author) {
  return canPush(repo, author?.login) && !repo.privateMembers?.includes(author?.login) ? "MEMBER" : "CONTRIBUTOR";
}

export function repo(name, pulls = []) {
  return { id: `R_${name}`, name, formerNames: [], pulls };
}
