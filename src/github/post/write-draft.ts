import type { Finding, Review } from "../../review/review.js";
import { plural } from "../../terminal/output.js";
import { clip } from "../../text/clip.js";
import { writeMarker } from "../../text/finding-marker.js";
import { redactSecrets } from "../../text/sanitise/redact-secrets.js";
import { visible } from "../../text/sanitise/scrub-text.js";
import { fenceFor } from "../../text/sanitise/split-code.js";
import { blockQuote, codeSpan, inline, link, paragraphs } from "../../text/sanitise/to-markdown.js";
import type { Note } from "./plan-post.js";

/** A review as GitHub's REST API takes it. All of its text has passed the sanitiser, and so pings nobody. */
export interface ReviewDraft {
  body: string;
  comments: { path: string; line: number; side: "RIGHT"; start_line?: number; start_side?: "RIGHT"; body: string }[];
}

const MAX_LISTED = 10;
const MAX_LINKS = 3;
/** Lengths at which even text that is all escapes stays within GitHub's 65,536 characters. */
const MAX_TITLE = 200;
const MAX_LISTED_TEXT = 240;
const MAX_PARAGRAPH = 1500;
const MAX_URL = 300;
const MAX_MARKED = 1500;
const MAX_LIST = 40_000;
const MAX_SUGGESTION = 8000;

interface DraftManner {
  publish: boolean;
  /** False puts the findings that have a line in the body too. */
  onLines: boolean;
}

export function writeDraft(review: Review, notes: Note[], manner: DraftManner): ReviewDraft {
  const comments = notes.flatMap((note): ReviewDraft["comments"] => {
    if (!note.anchor || !manner.onLines) return [];
    const { path, line, startLine } = note.anchor;
    const start = startLine !== undefined && { start_line: startLine, start_side: "RIGHT" as const };
    return [{ path, line, side: "RIGHT", ...start, body: writeComment(note) }];
  });
  return { body: writeBody(review, notes, manner), comments };
}

function writeComment(note: Note): string {
  const { title, problem, impact, fix, quote, alsoAt = [] } = note.finding;
  const places = alsoAt.slice(0, MAX_LISTED).map(({ path, line }) => place(path, line));
  const words = join([
    writeMarker({ fingerprints: [note.fingerprint], ruleId: note.finding.ruleId }),
    heading(note.finding),
    paragraphs(clip([problem, impact].filter(Boolean).join("\n\n"), MAX_PARAGRAPH)),
    fix && fix !== title && `Fix:\n${paragraphs(clip(fix, MAX_PARAGRAPH))}`,
    places.length > 0 && `Also at ${places.join(", ")}.`,
    precedentsOf(note.finding, MAX_LINKS),
    quote && blockQuote(clip(quote.text, MAX_LISTED_TEXT)),
    idOf(note.finding),
  ]);
  // A suggestion in a model's prose or in an old comment was not written for these lines, and must not be committable.
  return join([words.replaceAll("```suggestion", "```"), note.anchor?.whole && writeSuggestion(note.finding)]);
}

/** One click commits it, so it is posted exactly or not at all: the sanitiser would change the code. */
function writeSuggestion({ suggestion }: Finding): string | undefined {
  const code = suggestion?.replace(/\r(?=\n|$)/g, "");
  if (code === undefined || code.length > MAX_SUGGESTION || redactSecrets(visible(code)) !== code) return undefined;
  const fence = fenceFor(code, 3);
  return `${fence}suggestion\n${code && `${code}\n`}${fence}`;
}

/** Its marker names every finding, so that a comment which the user strikes from the draft does not come back. */
function writeBody({ target, complete }: Review, notes: Note[], { publish, onLines }: DraftManner): string {
  const questions = notes.filter(({ finding }) => finding.severity === "question").length;
  const counts = [
    notes.length > questions && plural(notes.length - questions, "finding"),
    questions > 0 && plural(questions, "question"),
  ];
  const displaced = onLines ? [] : notes.filter(({ anchor }) => anchor);
  const unplaced = notes.filter(({ anchor }) => !anchor);
  const wanted = new Set([...displaced, ...unplaced.slice(0, MAX_LISTED)]);
  let length = 0;
  const items = notes
    .filter((note) => wanted.has(note))
    .map(({ finding }) => writeListItem(finding))
    .filter((item) => {
      length += item.length + 1;
      return length <= MAX_LIST;
    });
  const unlisted = displaced.length + unplaced.length - items.length;
  return join([
    writeMarker({ fingerprints: notes.slice(0, MAX_MARKED).map(({ fingerprint }) => fingerprint), publish }),
    `An automated review by precedent of ${codeSpan(target.head?.slice(0, 7) ?? "")}: ${counts.filter(Boolean).join(" and ")}.`,
    !complete && "The review did not finish, so there may be more.",
    items.join("\n"),
    unlisted > 0 && `And ${unlisted} more, which ${codeSpan("precedent review")} lists.`,
  ]);
}

function writeListItem(finding: Finding): string {
  const { path, line, problem } = finding;
  const where = path === null ? "" : ` (${place(path, line)})`;
  return `- ${heading(finding)}${where}. ${inline(clip(problem, MAX_LISTED_TEXT))} ${[precedentsOf(finding, 1), idOf(finding)].join(" ").trim()}`;
}

/** A waiver, `/precedent ignore` and `rules reject` all take it, and the marker is out of sight. */
function idOf({ ruleId }: Finding): string {
  return `Rule: ${codeSpan(clip(ruleId, MAX_TITLE))}`;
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
