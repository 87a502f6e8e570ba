import { groupBy } from "../collections.js";
import type { MiningSettings } from "../config/mining-settings.js";
import { isProse } from "../paths/file-kind.js";
import type { PullHistory, ThreadComment } from "../store/records.js";
import type { Reading } from "../store/save-readings.js";
import { CONCERNS, type Concern, type DropReason, type Outcome, OWN_MARKER } from "../vocabulary.js";
import type { Catalogue, Signal } from "./load-catalogue.js";
import { cleanComment } from "./read/clean-comment.js";
import { describeSuggestion } from "./read/describe-suggestion.js";
import { type FoundAsk, findAsks, type Setting, toAsk } from "./read/find-asks.js";
import { readEdits, type SuggestedEdit } from "./read/read-edits.js";
import { readSentences, type Sentence } from "./read/read-sentences.js";
import type { Feedback } from "./types.js";

export type Reviewers = Pick<MiningSettings, "allowReviewers" | "denyReviewers">;

export interface PullFeedback {
  feedback: Feedback[];
  /** The other comments. */
  dropped: Reading[];
}

const EVERYONE: Reviewers = { allowReviewers: [], denyReviewers: [] };
const MAX_SUGGESTIONS = 3;
const HIDDEN_AS_NOISE = new Set(["spam", "abuse", "off-topic", "off_topic", "duplicate"]);

interface ThreadAnswer {
  by: "author" | "reviewer";
  signals: Set<Signal>;
}

/**
 * Sorts one pull's comments into feedback and the rest. It looks at nothing outside the pull. With `keepChatter`, for a
 * model to judge, whatever a reviewer wrote is feedback.
 */
export function readFeedback(
  history: PullHistory,
  catalogue: Catalogue,
  reviewers = EVERYONE,
  keepChatter = false,
): PullFeedback {
  const { comments, ...pull } = history;
  const isAuthor = authorTest(history);
  const sentencesOf = sentenceReader(catalogue);
  const signalsOf = (comment: ThreadComment) => new Set(sentencesOf(comment).flatMap(({ signals }) => [...signals]));
  const threads = groupBy(comments, ({ threadId }) => threadId);
  const reviewing = new Set(comments.filter(({ kind }) => kind !== "conversation").map(({ author }) => author));
  const blocking = new Set(comments.filter((c) => c.reviewState === "CHANGES_REQUESTED").map(({ author }) => author));
  const lastAsks = new Map<string | null, FoundAsk[]>();
  const result: PullFeedback = { feedback: [], dropped: [] };

  for (const [index, comment] of comments.entries()) {
    const drop = (dropped: DropReason) => result.dropped.push(droppedReading(comment, dropped));
    const reason = comment.isBot ? "bot" : isAuthor(comment) ? "author" : reasonToDrop(comment, reviewers);
    if (reason) {
      drop(reason);
      continue;
    }
    const signals = signalsOf(comment);
    if (signals.has("generated")) {
      drop("generated");
      continue;
    }

    const setting = settingOf(comment, history, reviewing);
    const own = findAsks(sentencesOf(comment), setting);
    let asks = setting === "line" && isDitto(signals, own) ? (lastAsks.get(comment.author) ?? []) : own;
    const doubtful = asks.length === 0;
    if (doubtful && keepChatter && sentencesOf(comment).length > 0) asks = [toAsk(sentencesOf(comment))];
    if (asks.length === 0) {
      drop("chatter");
      continue;
    }

    const thread = (comment.threadId && threads.get(comment.threadId)) || [comment];
    const answers = answersTo(comment, comment.threadId ? thread : comments.slice(index, index + 4), isAuthor).map(
      ({ by, answer }) => ({ by, signals: signalsOf(answer) }),
    );
    if (takesItselfBack(sentencesOf(comment)) || isWithdrawn(answers, comment.threadId !== null)) {
      drop("chatter");
      continue;
    }

    if (setting === "line" && !doubtful) lastAsks.set(comment.author, asks);
    const feedback: Feedback = {
      pull,
      comment,
      thread,
      asks: [],
      concern: concernOf(asks, comment),
      outcome: judgeOutcome(comment, answers),
      changesRequested: blocking.has(comment.author),
      nit: signals.has("nit"),
      doubtful,
    };
    const quote = asks !== own || comment.body.includes("```suggestion") ? comment.body : undefined;
    feedback.asks = asks.map(({ text, sentences, checks }) => ({ feedback, text, quote, sentences, checks }));
    if (feedback.asks[0] && quote) feedback.asks[0].edits = editsIn(comment);
    result.feedback.push(feedback);
  }
  return result;
}

export function keptReading({ comment: { repo, kind, commentId }, concern, outcome }: Feedback): Reading {
  return { repo, kind, commentId, dropped: null, concern, outcome };
}

export function droppedReading({ repo, kind, commentId }: ThreadComment, dropped: DropReason): Reading {
  return { repo, kind, commentId, dropped, concern: null, outcome: null };
}

function sentenceReader(catalogue: Catalogue): (comment: ThreadComment) => Sentence[] {
  const read = new Map<ThreadComment, Sentence[]>();
  return (comment) => {
    let sentences = read.get(comment);
    if (!sentences) {
      const { paragraphs, suggestions } = cleanComment(comment.body);
      const edits = suggestions.slice(0, MAX_SUGGESTIONS).map((suggestion) => describeSuggestion(suggestion, comment));
      sentences = readSentences(paragraphs, comment.path, catalogue);
      // The reviewer's own words say more than ours.
      if (!sentences.some(({ checks }) => checks.size > 0)) {
        sentences.push(...readSentences(edits, comment.path, catalogue));
      }
      read.set(comment, sentences);
    }
    return sentences;
  };
}

function editsIn({ body, hunk }: ThreadComment): SuggestedEdit[] {
  return cleanComment(body)
    .suggestions.slice(0, MAX_SUGGESTIONS)
    .flatMap((suggestion) => readEdits(suggestion, hunk));
}

/** Where the pull's record is missing, its author is whoever answers in threads and opens none. */
function authorTest({ author, title, comments }: PullHistory): (comment: ThreadComment) => boolean {
  if (title !== null) return (comment) => comment.author?.toLowerCase() === author?.toLowerCase();
  const logins = (reply: boolean) =>
    new Set(comments.filter((c) => c.kind === "inline" && isReply(c) === reply).map((c) => c.author));
  const [openers, repliers] = [logins(false), logins(true)];
  return (comment) => repliers.has(comment.author) && !openers.has(comment.author);
}

/** An association depends on whose token fetched it, so it serves only where GitHub has not spoken of access. */
export function isMaintainer({ canWrite, association }: ThreadComment): boolean {
  return canWrite ?? (association === "OWNER" || association === "MEMBER" || association === "COLLABORATOR");
}

function isReply({ threadId, commentId }: ThreadComment): boolean {
  return threadId !== null && threadId !== commentId;
}

function reasonToDrop(comment: ThreadComment, { allowReviewers, denyReviewers }: Reviewers): DropReason | undefined {
  const isThem = (login: string) => login.replace(/^@/, "").toLowerCase() === comment.author?.toLowerCase();
  if (denyReviewers.some(isThem) || (allowReviewers.length > 0 && !allowReviewers.some(isThem))) return "denied";
  if (comment.body.includes(OWN_MARKER)) return "generated";
  return HIDDEN_AS_NOISE.has(comment.minimized ?? "") ? "chatter" : undefined;
}

function settingOf(comment: ThreadComment, pull: PullHistory, reviewing: Set<string | null>): Setting {
  if (comment.kind === "inline") return isReply(comment) ? "discussion" : "line";
  const afterMerge = pull.mergedAt !== null && comment.createdAt.slice(0, 10) > pull.mergedAt.slice(0, 10);
  return comment.kind === "review" || ((reviewing.has(comment.author) || isMaintainer(comment)) && !afterMerge)
    ? "discussion"
    : "passing";
}

/** "Feel free to ignore my nit" leaves the choice to the author, and stands. */
function takesItselfBack(sentences: Sentence[]): boolean {
  return sentences.some(({ signals }) => signals.has("retraction") && !signals.has("nit"));
}

/** "Ditto" or "same here", with no point of its own. */
function isDitto(signals: Set<Signal>, own: FoundAsk[]): boolean {
  return signals.has("ditto") && own.every((ask) => ask.checks.length === 0 && ask.text.length < 50);
}

/** What the pull's author, and then this reviewer, wrote after the comment. */
function answersTo(
  comment: ThreadComment,
  exchange: ThreadComment[],
  isAuthor: (comment: ThreadComment) => boolean,
): { by: ThreadAnswer["by"]; answer: ThreadComment }[] {
  const inThread = comment.threadId !== null;
  return exchange
    .slice(exchange.indexOf(comment) + 1)
    .filter((answer) => isAuthor(answer) || answer.author === comment.author)
    .filter((answer) => inThread || answer.kind === "conversation")
    .map((answer) => ({ by: isAuthor(answer) ? "author" : "reviewer", answer }));
}

/** The concern with the most cues; the first ask counts most. */
function concernOf(asks: FoundAsk[], comment: ThreadComment): Concern {
  const votes = (concern: Concern) =>
    asks.reduce((sum, ask, index) => sum + (ask.concerns[concern] ?? 0) * (index === 0 ? 1 : 0.8), 0);
  const best = CONCERNS.reduce((a, b) => (votes(b) > votes(a) ? b : a));
  if (votes(best) > 0) return best;
  return isProse(comment.path ?? "") ? "documentation" : "correctness";
}

/** How the exchange after a comment ended. The last word counts; without one, a line that changed is agreement. */
function judgeOutcome(comment: ThreadComment, answers: ThreadAnswer[]): Outcome {
  for (const { by, signals } of answers.toReversed()) {
    if (by === "author" && signals.has("dispute")) return "disputed";
    if (by === "author" && signals.has("agreement")) return "accepted";
  }
  return comment.outdated ? "accepted" : "unknown";
}

/** The reviewer took the comment back in their next one, or gave way in its thread before the author had agreed. */
function isWithdrawn(answers: ThreadAnswer[], inThread: boolean): boolean {
  for (const { by, signals } of inThread ? answers : []) {
    if (by === "author" && signals.has("agreement") && !signals.has("dispute")) break;
    if (by === "reviewer" && (signals.has("retraction") || signals.has("concession"))) return true;
  }
  return answers.find(({ by }) => by === "reviewer")?.signals.has("retraction") ?? false;
}
