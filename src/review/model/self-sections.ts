import type { PassContext } from "../pass.js";
import type { Section } from "../review.js";
import { GAP_TITLES, type Intent } from "./read-intent.js";

/** The parts of an author's report that stand around the findings. What was verified is the report's list of checks. */
export function selfSections({ change }: PassContext, intent: Intent | undefined): Section[] {
  const { title, description, linkedIssue, commitMessages = [] } = change;
  if (!intent) {
    const stated = title && `As you state it: ${title}`;
    return stated ? [{ title: "Purpose", place: "before", text: stated }] : [];
  }
  const { purpose, background, gaps } = intent;
  const sources = [
    description?.trim() && "the description",
    linkedIssue && "the linked issue",
    commitMessages.length > 0 && "the commit messages",
  ].filter(Boolean);
  const against =
    sources.length > 0
      ? `Compared with ${new Intl.ListFormat("en-GB").format(sources.map(String))}`
      : "There is no description or issue to take requirements from, so only defaults, scope and docs were compared";
  return [
    {
      title: background ? "Purpose and background" : "Purpose",
      place: "before",
      text: [purpose, background].filter(Boolean).join("\n\n"),
    },
    {
      title: "Completeness",
      place: "after",
      text: gaps.length > 0 ? `${against}:` : `${against}: no gap was found.`,
      items: gaps.map(({ kind, path, detail }) => `${GAP_TITLES[kind]}${path && ` in \`${path}\``}: ${detail}`),
    },
  ];
}
