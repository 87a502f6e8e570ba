import { colors, oneLine, printable } from "../../terminal/output.js";
import { lastLines } from "../../text/lines.js";
import { byline, describePlace, pullHeading } from "../describe.js";
import type { ShownPull, ShownThread, ThreadReply } from "./group-threads.js";
import type { Shown } from "./look-up.js";

/** GitHub's hunk ends at the commented line, and for a new file starts at the file's first. */
const HUNK_LINES = 12;

export function hunkTail(hunk: string): string {
  return lastLines(hunk, HUNK_LINES).join("\n");
}

export function renderShown(shown: Shown): string {
  const overview = shown.type === "pull" ? renderOverview(shown) : [];
  const threads = shown.threads.map(renderThread);
  return [[pullHeading(shown), ...overview].join("\n"), ...(threads.length > 0 ? threads : ["No comments."])].join(
    "\n\n",
  );
}

function renderOverview({ author, state, createdAt, mergedAt, labels, files, url, body }: ShownPull): string[] {
  const facts = [
    author && `by ${author}`,
    createdAt && `opened ${createdAt.slice(0, 10)}`,
    mergedAt ? `merged ${mergedAt.slice(0, 10)}` : state,
    files?.length && `files changed: ${files.length}`,
    labels?.length && `labels: ${labels.join(", ")}`,
  ].filter(Boolean);
  return [
    ...(facts.length > 0 ? [oneLine(facts.join(" · "))] : []),
    colors.dim(oneLine(url)),
    ...(body?.trim() ? ["", indent(body)] : []),
  ];
}

export function renderThread(thread: ShownThread): string {
  const states = [thread.resolved && "resolved", thread.outdated && "outdated"].filter(Boolean).join(", ");
  return [
    colors.cyan(describePlace(thread)) + (states && colors.dim(` (${states})`)),
    colors.dim(oneLine(thread.url)),
    ...(thread.hunk ? printable(hunkTail(thread.hunk)).split("\n").map(hunkLine) : []),
    ...thread.comments.map(renderReply),
  ].join("\n");
}

function hunkLine(line: string): string {
  const color = { "+": colors.green, "-": colors.red }[line.charAt(0)] ?? colors.dim;
  return `  ${colors.dim("│")} ${color(line)}`;
}

function renderReply(reply: ThreadReply): string {
  const marks = [reply.isBot && "bot", reply.reviewState?.toLowerCase().replace("_", " ")].filter(Boolean).join(", ");
  const heading = `  ${colors.bold(byline(reply))}${marks && colors.dim(oneLine(` (${marks})`))}`;
  return reply.body.trim() ? `${heading}\n${indent(reply.body)}` : heading;
}

/** Stored text never starts at the margin, so it cannot pass for a heading of ours. */
function indent(text: string): string {
  return printable(text)
    .trim()
    .replace(/^(?=.)/gm, "    ");
}
