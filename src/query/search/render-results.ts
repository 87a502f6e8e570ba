import { colors, oneLine } from "../../terminal/output.js";
import { byline, describePlace, pullHeading } from "../describe.js";
import type { Snippet } from "./cut-snippet.js";
import type { FoundThread } from "./search-history.js";

const MATCHES_SHOWN = 3;

export function renderResults(threads: FoundThread[]): string {
  return threads.map(renderThread).join("\n\n");
}

function renderThread(thread: FoundThread): string {
  const { matches, similarity, url, threadId } = thread;
  const hidden = matches.length - MATCHES_SHOWN;
  const closeness = similarity === undefined ? "" : colors.dim(`  ${Math.round(similarity * 100)}% similar`);
  return [
    pullHeading(thread),
    `  ${colors.cyan(describePlace(thread))}${closeness}`,
    ...matches.slice(0, MATCHES_SHOWN).map((match) => `  ${colors.dim(`${byline(match)}:`)} ${highlighted(match)}`),
    ...(hidden > 0 ? [colors.dim(`  and ${hidden} more in this thread`)] : []),
    `  ${colors.dim(oneLine(url.endsWith(threadId) ? url : `${url} (thread ${threadId})`))}`,
  ].join("\n");
}

function highlighted({ snippet, highlights }: Snippet): string {
  let text = "";
  let done = 0;
  for (const [start, end] of highlights) {
    text += snippet.slice(done, start) + colors.bold(colors.yellow(snippet.slice(start, end)));
    done = end;
  }
  return text + snippet.slice(done);
}
