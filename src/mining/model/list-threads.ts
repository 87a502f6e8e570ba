import { groupBy } from "../../collections.js";
import { digest } from "../../llm/digest.js";
import type { ThreadComment } from "../../store/records.js";
import { clipWithin, squeezeSpace } from "../../text/clip.js";
import { findSymbols } from "../../text/find-symbols.js";
import { scrub, scrubCode } from "../../text/sanitise/scrub-text.js";
import { splitFences } from "../../text/sanitise/split-code.js";
import { splitWords } from "../../text/words.js";
import type { Outcome } from "../../vocabulary.js";
import { bestSentences, sentencesIn } from "../quote-comment.js";
import { cleanComment } from "../read/clean-comment.js";
import type { Feedback } from "../types.js";

/** What reviewers said at one place. A review's body, or a comment in the conversation, is a thread by itself. */
export interface ReviewThread {
  /** Changes when the comment is edited, but not when it is answered. */
  key: string;
  /** The first comment by a reviewer, which is what a rule cites. */
  feedback: Feedback;
  followUp: Feedback | undefined;
}

/** A thread as the model reads it, after its number. */
export type ThreadLine = [yearAndFile: string, code: string, said: string, ending?: string];

const SAID_LENGTH = 420;
const CODE_LENGTH = 90;
const EDIT_LENGTH = 140;
const FOLLOW_UP_LENGTH = 160;

/** A comment this short may leave its point to a block of code, an earlier comment or a later one. */
const TERSE_LENGTH = 80;

const ENDINGS: Record<Outcome, string | undefined> = { accepted: "done", disputed: "disputed", unknown: undefined };

/** A sentence of these words and commit hashes alone approves or thanks, and says nothing else. */
const APPROVING = new Set(
  `ack utack tack crack reack re ut concept approach tested untested code review reviewed lgtm sgtm approve approved
  approving look looks good great nice fine work job catch thank thanks thx ty you your for the this it is to me pr fix
  change changes contribution contributing contributions a lot very much overall now all otherwise too also ok okay 1 cc`.split(
    /\s+/,
  ),
);
const HASH = /^[\da-f]{7,40}$/;
const SIGNED = "-----BEGIN PGP";

/** Every thread that says more than that its writer approves. */
export function listThreads(feedback: Feedback[]): ReviewThread[] {
  const spoken = feedback.filter(({ comment }) => comment.kind === "inline" || proseOf(comment.body).length > 0);
  const threads = groupBy(spoken, (item) =>
    item.comment.threadId ? `${item.pull.url} ${item.comment.threadId}` : item,
  );
  return [...threads.values()].map(([first, followUp]) => {
    const { repo, kind, commentId, body } = (first as Feedback).comment;
    return { key: digest([repo, kind, commentId, body]).slice(0, 16), feedback: first as Feedback, followUp };
  });
}

export function lineOf({ feedback, followUp }: ReviewThread): ThreadLine {
  const { path, hunk, createdAt } = feedback.comment;
  const prose = excerptOf(feedback, SAID_LENGTH);
  const isTerse = prose.length < TERSE_LENGTH;
  const code = proposedCode(feedback.comment, isTerse || prose.endsWith(":"));
  // The reader gives a bare "ditto" the asks of the comment that it repeats.
  const repeated = isTerse && !code && !feedback.doubtful && feedback.asks.find(({ quote }) => quote)?.text;
  const later = isTerse && followUp && excerptOf(followUp, FOLLOW_UP_LENGTH);
  const said = [
    prose,
    code,
    repeated && `(as before: ${clipWithin(scrub(repeated), FOLLOW_UP_LENGTH)})`,
    later && `(later: ${later})`,
  ];
  const file = shownCode(path?.split("/").slice(-2).join("/") ?? "", CODE_LENGTH);
  const line: ThreadLine = [
    `${createdAt.slice(0, 4)} ${file}`.trim(),
    commentedLine(hunk),
    said.filter(Boolean).join(" "),
  ];
  // Outside a thread, what the author says next may answer somebody else.
  const ending = path && ENDINGS[feedback.outcome];
  if (ending) line.push(ending);
  return line;
}

/** The lines that a suggestion changes or, where the prose leans on it, a block of code. Off a line, that is a log. */
function proposedCode({ body, hunk, path }: ThreadComment, needsBlock: boolean): string | undefined {
  const [edit] = cleanComment(body).suggestions;
  if (edit === undefined) {
    const block = needsBlock && path && splitFences(body).find(({ code }) => code);
    return block ? `(code: ${shownCode(block.text, EDIT_LENGTH)})` : undefined;
  }
  const standing = new Set(hunk?.split("\n").flatMap((line) => (line.startsWith("-") ? [] : line.slice(1).trim())));
  const changed = edit.split("\n").filter((line) => !standing.has(line.trim()));
  return `(edit: ${shownCode(changed.join("\n"), EDIT_LENGTH) || shownCode(edit, EDIT_LENGTH) || "delete"})`;
}

function proseOf(body: string): string[] {
  const [unsigned = ""] = body.split(SIGNED, 1);
  const approves = (sentence: string) => splitWords(sentence).every((word) => APPROVING.has(word) || HASH.test(word));
  return sentencesIn(unsigned).filter((sentence) => !approves(sentence));
}

/** Where all will not fit, the requests and questions are kept first, then the sentences that name code. */
function excerptOf({ comment, asks }: Feedback, length: number): string {
  const requests = asks.flatMap(({ sentences }) => sentences).filter(({ stance }) => stance !== "states");
  const asking = new Set(requests.flatMap(({ text }) => sentencesIn(scrub(text))));
  const isRequest = (sentence: string) => [...asking].some((request) => sentence.includes(request));
  const worth = (sentence: string) => (isRequest(sentence) ? 2 : 0) + (findSymbols(sentence).length > 0 ? 1 : 0);
  return bestSentences(
    proseOf(comment.body).map((sentence) => scrub(sentence)),
    worth,
    length,
  );
}

/** A hunk ends at the commented line. Where that is a bracket or a blank, the one above says more. */
function commentedLine(hunk: string | null): string {
  const lines = scrubCode((hunk ?? "").trimEnd().split("\n").slice(-4).join("\n")).split("\n");
  const line = lines.findLast((text) => !text.startsWith("@@") && /\p{L}/u.test(text)) ?? "";
  return clipWithin(squeezeSpace(line.replace(/^\+/, "")), CODE_LENGTH);
}

function shownCode(code: string, length: number): string {
  return clipWithin(squeezeSpace(scrubCode(code)), length);
}
