import type { Change } from "../../change/change.js";
import type { Section } from "../review.js";
import type { ModelReview } from "./review-with-model.js";

/** The parts of an author's report that stand around the findings. What was verified is the report's list of checks. */
export function selfSections(change: Change, { intent, gaps }: ModelReview): Section[] {
  const text = intent
    ? `${intent.purpose}\n\n${intent.background}`.trim()
    : change.title && `In your words: ${change.title}`;
  const title = intent?.background ? "Purpose and background" : "Purpose";
  return [...(text ? [{ title, place: "before" as const, text }] : []), ...(gaps ? [completeness(change, gaps)] : [])];
}

/** Each gap is a finding or a question as well, where its details are. */
function completeness({ description, linkedIssue, commitMessages = [] }: Change, gaps: string[]): Section {
  const sources = [
    ...(description?.trim() ? ["the description"] : []),
    ...(linkedIssue ? ["the linked issue"] : []),
    ...(commitMessages.length > 0 ? ["the commit messages"] : []),
  ];
  const against =
    sources.length > 0
      ? `Compared with ${new Intl.ListFormat("en-GB").format(sources)}`
      : "With no description (--body-file) to take requirements from, only defaults, scope and docs were compared";
  const text = gaps.length > 0 ? `${against}:` : `${against}: no gap was found.`;
  return { title: "Completeness", place: "after", text, items: gaps };
}
