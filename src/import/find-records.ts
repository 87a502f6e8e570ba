import { groupBy } from "../collections.js";
import { type Converted, convertComment, convertPull, convertThread, type ThreadStart } from "./convert-record.js";
import { itemsOf, restId } from "./graphql-fields.js";
import {
  type Fields,
  fieldAt,
  isObject,
  isOnOtherPage,
  locateRecord,
  type Place,
  repositoryPage,
} from "./locate-record.js";
import {
  explainUnread,
  hasBody,
  isComment,
  isPull,
  kindNamed,
  listFields,
  namesComments,
  otherTextField,
  type RecordSite,
  SUBJECTS,
  textElsewhere,
} from "./recognise-record.js";
import { MAX_DEPTH } from "./stream-objects.js";
import { isEvent, unwrapEvent } from "./unwrap-event.js";

/**
 * Every tool wraps GitHub's records in its own way, so no wrapping is known by name. A record is known by its fields
 * wherever it stands, and what stands around it supplies what it lacks.
 */
interface Surroundings extends RecordSite {
  found: { entry: Converted; path: string }[];
  /** The length of every list met so far. */
  lists: number[];
  depth: number;
  /** The page of the repository. */
  repository?: string;
  place?: Place;
  thread?: ThreadStart;
  reviewId?: unknown;
}

const CONNECTION_FRAME = ["nodes", "edges", "node", "items"];
/** These hold no history, or, like a timeline's `source`, that of another pull. */
const UNRELATED = new Set([
  "user",
  "author",
  "actor",
  "head",
  "base",
  "_links",
  "source",
  "replyTo",
  "pullRequestReview",
]);
/** A pull with none of these is only a reference to one. */
const PULL_FACTS = ["title", "state", "author", "body", "createdAt", "mergedAt", "labels", "files"];

const GH_COMMAND =
  "gh pr list --state all --json url,number,title,body,author,state,createdAt,updatedAt,mergedAt,labels,files,comments,reviews";
const NO_INLINE =
  "gh pr --json prints no inline comments. Import them from: gh api --paginate repos/OWNER/NAME/pulls/comments";

/** All the history in one value of a dump, and what is wrong with the rest. */
export function findRecords(value: unknown): Converted[] {
  if (!isObject(value)) return [{ type: "foreign", problem: "not a JSON object" }];
  const found: Surroundings["found"] = [];
  const error = errorOf(value);
  if (error) found.push({ entry: bad(`GitHub's error in place of records: ${JSON.stringify(error)}`), path: "" });
  const lists: number[] = [];
  visit(value, { found, lists, path: "", depth: 0, name: "" });
  if (found.length > 0) return groupProblems(found);
  const isEmptyPage =
    lists.length > 0 &&
    lists.every((length) => length === 0) &&
    Object.values(value).every((field) => typeof field !== "string");
  return isEmptyPage ? [] : [explainUnknown(value)];
}

const bad = (problem: string): Converted => ({ type: "bad", problem });

function add({ found, path }: Surroundings, entry: Converted): void {
  found.push({ entry, path });
}

function errorOf(reply: Fields): string | undefined {
  const message = "documentation_url" in reply ? reply.message : fieldAt(reply.errors, "0", "message");
  return typeof message === "string" ? message.slice(0, 100) : undefined;
}

function explainUnknown(record: Fields): Converted {
  if (typeof record.event === "string") return { type: "ignored" };
  return { type: "foreign", problem: `not a pull, a review or a comment; ${listFields(record)}` };
}

/** A fault that a record has many times is told once, with its count. */
function groupProblems(found: Surroundings["found"]): Converted[] {
  if (found.every(({ entry }) => entry.type !== "bad")) return found.map(({ entry }) => entry);
  const faults = found.flatMap(({ entry, path }) => (entry.type === "bad" ? { problem: entry.problem, path } : []));
  const problems = [...groupBy(faults, ({ problem }) => problem)].map(([problem, places]) => {
    const [first = "", ...more] = places.map(({ path }) => path);
    const where = more.length > 0 ? `${first || "the record"} and ${more.length} more` : first;
    return bad(where ? `${where}: ${problem}` : problem);
  });
  return [...found.map(({ entry }) => entry).filter(({ type }) => type !== "bad"), ...problems];
}

function visit(value: unknown, at: Surroundings): void {
  if (at.depth > MAX_DEPTH) add({ ...at, path: "" }, bad(`nested over the limit of ${MAX_DEPTH} levels`));
  else if (Array.isArray(value)) visitList(value, at);
  else if (isObject(value)) visitObject(value, at);
}

function visitList(items: unknown[], at: Surroundings): void {
  at.lists.push(items.length);
  for (const [index, item] of items.entries()) {
    const inner = { ...at, path: `${at.path}[${index}]`, depth: at.depth + 1 };
    if (typeof item === "string" && at.place && namesComments(at.name))
      add(inner, bad("a comment as bare text, with no id, author or time, is not read"));
    else visit(item, inner);
  }
}

function visitObject(record: Fields, at: Surroundings): void {
  const own = locateRecord(record);
  if (isEvent(record)) visitEvent(record, at);
  else if (!own && isOnOtherPage(record)) {
    if (hasBody(record) || !at.path) add(at, { type: "ignored" });
  } else if (isComment(record, own, at)) visitComment(record, own, at);
  else if (isPull(record, own, at)) visitPull(record, own, at);
  else visitWrapper(record, own, at);
}

function visitEvent(event: Fields, at: Surroundings): void {
  const payload = unwrapEvent(event);
  const before = at.found.length;
  if (payload === null) add(at, bad("payload: not a JSON object"));
  visit(payload, inField("payload", at));
  if (at.found.length === before) add(at, { type: "ignored" });
  for (const { entry } of at.found.slice(before)) if (entry.type === "pull") entry.inEvent = true;
}

function visitComment(record: Fields, own: Place | undefined, at: Surroundings): void {
  const textField = otherTextField(record);
  // Old comments on a pull link to its page as an issue.
  const place = own && !(own.repo === at.place?.repo && own.number === at.place.number) ? own : at.place;
  if (!place) add(at, unplaced(record));
  else if (place.onIssue) add(at, { type: "ignored" });
  else if (textField) add(at, bad(textElsewhere(textField)));
  else add(at, convertComment(record, { place, kind: at.kind, thread: at.thread, reviewId: at.reviewId }));
  // A review holds its inline comments, and a comment may hold its replies.
  for (const field of ["comments", "replies"]) {
    if (!isObject(record[field])) continue;
    const reviewId = at.kind === "review" ? restId(record) : undefined;
    visit(record[field], inField(field, { ...at, place, kind: "inline", reviewId }));
  }
}

function unplaced(record: Fields): Converted {
  return bad(
    "user" in record
      ? "no html_url, pull_request_url or issue_url names its pull"
      : `no url names its pull; add url to the GraphQL query, or run ${GH_COMMAND}`,
  );
}

function visitPull(record: Fields, own: Place | undefined, at: Surroundings): void {
  const repository = repositoryPage(record.repository) ?? at.repository;
  const numbered = Number.isInteger(record.number)
    ? locateRecord({ url: `${repository}/pull/${record.number}` })
    : undefined;
  const place = own ?? numbered ?? placeOfComments(record);
  if (at.inPull && place?.url !== at.place?.url) return;
  if (!place) add(at, unplaced(record));
  else if (place.onIssue) add(at, { type: "ignored" });
  else if (!at.path || PULL_FACTS.some((field) => record[field])) add(at, convertPull(record, place));
  const [review] = Array.isArray(record.reviews) ? record.reviews : [];
  if (isObject(review) && "submittedAt" in review && !record.reviewThreads)
    add(at, { type: "warning", warning: NO_INLINE });
  visitFields(record, { ...at, place, inPull: true, kind: undefined });
}

function visitWrapper(record: Fields, own: Place | undefined, at: Surroundings): void {
  const subject = SUBJECTS.map((field) => record[field]).find(isObject);
  const place = own ?? (subject && locateRecord(subject)) ?? at.place ?? placeOfComments(record);
  const inner = { ...at, place, repository: (at.name === "repository" && repositoryPage(record)) || at.repository };
  const unread = place && !place.onIssue && explainUnread(record, at);
  if (unread) add(at, bad(unread));
  // The outermost connection is the one that --paginate follows.
  if (at.kind && at.path.includes("[") && fieldAt(record.pageInfo, "hasNextPage") === true)
    add(at, { type: "warning", warning: `some ${at.name} are missing: the GraphQL reply has only their first page.` });

  const comments = itemsOf(record.comments);
  if (/thread/i.test(at.name) || "isResolved" in record) {
    const [first] = Array.isArray(comments) ? comments.filter(isObject) : [];
    const thread = first && convertThread(record, first, locateRecord(first) ?? place);
    if (thread?.state) add(at, { type: "thread", thread: thread.state });
    if (thread) Object.assign(inner, { thread, kind: "inline" });
  }
  visitFields(record, inner);
}

function visitFields(record: Fields, at: Surroundings): void {
  for (const field in record) {
    const repeats = /^latest\w*Reviews$/.test(field) && record.reviews;
    if (isObject(record[field]) && !UNRELATED.has(field) && !repeats) visit(record[field], inField(field, at));
  }
}

function inField(field: string, at: Surroundings): Surroundings {
  const shown = field.slice(0, 40);
  const inner = { ...at, path: at.path ? `${at.path}.${shown}` : shown, depth: at.depth + 1 };
  return CONNECTION_FRAME.includes(field) ? inner : { ...inner, name: shown, kind: kindNamed(shown, at.kind) };
}

/** `gh pr view --json comments,reviews` names the pull only in the addresses of its comments. */
function placeOfComments(record: Fields): Place | undefined {
  const places = commentsIn(record)
    .flatMap((item) => [item, ...commentsIn(item)])
    .flatMap((item) => locateRecord(item) ?? []);
  return places.every(({ url }) => url === places[0]?.url) ? places[0] : undefined;
}

function commentsIn(record: Fields): Fields[] {
  return [record.comments, record.reviews, record.reviewThreads]
    .map(itemsOf)
    .filter(Array.isArray)
    .flat()
    .filter(isObject);
}
