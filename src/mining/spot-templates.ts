import { groupBy, tally } from "../collections.js";
import type { Feedback } from "./types.js";

/** A frame is a line's fixed part: a heading, a label, or a long sentence. */
const HEADING = /^\s{0,3}#{1,6}\s(.{1,80})/;
const LABEL = /^[\s>*+\d.-]{0,8}(?:\*\*([^*]{2,40})\*\*|([A-Z][a-z]+(?: [a-z]+){0,2}):(?:\*\*)?\s)/;
const MIN_SENTENCE = 60;
const MIN_BODY = 120;

/** One login must repeat a frame on this many pulls. */
const MIN_PULLS = 3;

/**
 * The feedback that a program wrote under a person's login: the same frames filled in on pull after pull. One repeated
 * sentence is not enough, because that is a maintainer's saved reply. A review takes its inline comments with it.
 */
export function spotTemplates(feedback: Feedback[]): Set<Feedback> {
  const templated = new Set<Feedback>();
  const long = feedback.filter(({ comment }) => comment.body.length >= MIN_BODY);
  for (const own of groupBy(long, ({ comment }) => comment.author).values()) {
    const framed = own
      .map((item) => ({ item, frames: framesOf(item.comment.body) }))
      .filter((f) => f.frames.length > 1);
    const byPull = groupBy(framed, ({ item }) => item.pull);
    const pulls = new Map(tally([...byPull.values()].flatMap((group) => [...new Set(group.flatMap((f) => f.frames))])));
    for (const { item, frames } of framed) {
      if (frames.filter((frame) => (pulls.get(frame) ?? 0) >= MIN_PULLS).length >= 2) templated.add(item);
    }
  }

  const reviews = new Set(
    [...templated].filter((item) => item.comment.kind === "review").map((item) => item.comment.commentId),
  );
  for (const item of feedback) if (reviews.has(item.comment.reviewId ?? "")) templated.add(item);
  return templated;
}

function framesOf(body: string): string[] {
  const frames = new Set<string>();
  let fenced = false;
  for (const line of body.split("\n")) {
    if (line.trimStart().startsWith("```")) fenced = !fenced;
    if (fenced || line.startsWith(">")) continue;
    const label = HEADING.exec(line) ?? LABEL.exec(line);
    const sentences = line.split(/(?<=[.!?])\s/).filter((sentence) => sentence.length >= MIN_SENTENCE);
    for (const frame of label ? [label[1] ?? label[2] ?? "", ...sentences] : sentences) {
      frames.add(frame.replace(/`[^`]{1,200}`|\d+/g, "").toLowerCase());
    }
  }
  return [...frames];
}
