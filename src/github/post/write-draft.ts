import type { Finding, Review } from "../../review/review.js";
import { plural } from "../../terminal/output.js";
import { clip } from "../../text/clip.js";
import { blockQuote, codeSpan, inline, link, paragraphs } from "../../text/sanitise/to-markdown.js";
import { markerFor, type Note } from "./plan-post.js";

/** A review as GitHub's REST API takes it. All of its text has passed the sanitiser, and so pings nobody. */
export interface ReviewDraft {
  body: string;
  comments: { path: string; line: number; side: "RIGHT"; body: string }[];
}

const MAX_LISTED = 10;
const MAX_LINKS = 3;
/** Lengths at which even text that is all escapes stays within GitHub's 65,536 characters. */
const MAX_TITLE = 200;
const MAX_LISTED_TEXT = 240;
const MAX_PARAGRAPH = 1500;
const MAX_URL = 300;
const MAX_MARKED = 1500;

export function writeDraft(review: Review, notes: Note[]): ReviewDraft {
  const comments = notes.flatMap((note) =>
    note.anchor ? [{ ...note.anchor, side: "RIGHT" as const, body: writeComment(note) }] : [],
  );
  return { body: writeBody(review, notes), comments };
}

function writeComment(note: Note): string {
  const { problem, impact, fix, quote, alsoAt = [] } = note.finding;
  const places = alsoAt.slice(0, MAX_LISTED).map(({ path, line }) => place(path, line));
  return join([
    markerFor([note]),
    heading(note.finding),
    paragraphs(clip([problem, impact].filter(Boolean).join("\n\n"), MAX_PARAGRAPH)),
    fix && `Fix:\n${paragraphs(clip(fix, MAX_PARAGRAPH))}`,
    places.length > 0 && `Also at ${places.join(", ")}.`,
    precedentsOf(note.finding, MAX_LINKS),
    quote && blockQuote(clip(quote.text, MAX_LISTED_TEXT)),
  ]);
}

/** Its marker names every finding, so that a comment which the user strikes from the draft does not come back. */
function writeBody({ target, complete }: Review, notes: Note[]): string {
  const questions = notes.filter(({ finding }) => finding.severity === "question").length;
  const counts = [
    notes.length > questions && plural(notes.length - questions, "finding"),
    questions > 0 && plural(questions, "question"),
  ];
  const unplaced = notes.filter(({ anchor }) => !anchor).map(({ finding }) => finding);
  const unlisted = unplaced.length - MAX_LISTED;
  return join([
    markerFor(notes.slice(0, MAX_MARKED)),
    `An automated review by precedent of ${codeSpan(target.head?.slice(0, 7) ?? "")}: ${counts.filter(Boolean).join(" and ")}.`,
    !complete && "The review did not finish, so there may be more.",
    unplaced.slice(0, MAX_LISTED).map(writeListItem).join("\n"),
    unlisted > 0 && `And ${unlisted} more, which ${codeSpan("precedent review")} lists.`,
  ]);
}

function writeListItem(finding: Finding): string {
  const { path, line, problem } = finding;
  const where = path === null ? "" : ` (${place(path, line)})`;
  return `- ${heading(finding)}${where}. ${inline(clip(problem, MAX_LISTED_TEXT))} ${precedentsOf(finding, 1)}`.trimEnd();
}

function heading({ severity, title }: Finding): string {
  return `**${severity}**: ${inline(clip(title, MAX_TITLE).replace(/\.$/, ""))}`;
}

function place(path: string, line: number | null): string {
  return codeSpan(`${clip(path, MAX_TITLE)}${line === null ? "" : `:${line}`}`);
}

function precedentsOf({ precedents }: Finding, limit: number): string {
  const links = precedents
    .filter((url) => url.length <= MAX_URL)
    .slice(0, limit)
    .map((url) => link(`PR ${/\/pull\/(\d+)/.exec(url)?.[1] ?? "thread"}`, url));
  return links.length > 0 ? `Asked for before in ${links.join(", ")}.` : "";
}

function join(blocks: (string | false | undefined)[]): string {
  return blocks.filter(Boolean).join("\n\n");
}
