import { posix } from "node:path";
import { z } from "zod";
import type { DiffLine, Snapshot } from "../../change/change.js";
import { splitLines } from "../../text/lines.js";
import { redactRows } from "../../text/sanitise/redact-lines.js";
import { clipRow, firstThatFit, tokensOfRows } from "./fit-context.js";
import { rowsOf } from "./present-diff.js";

export const requestSchema = z.object({
  reads: z.array(z.object({ path: z.string(), fromLine: z.number().int() })),
  searches: z.array(z.string()),
});
export type Requests = z.infer<typeof requestSchema>;

/** A file that was read or a search that was made. Its heading names the request, so that none is made twice. */
export interface LookUp {
  heading: string;
  rows: string[];
}

export const LIMITS = { requests: 8, lines: 250, matches: 40 };

const MATCH_CHARACTERS = 200;
const FILE_NAMES = 10;

/** Answers the requests that are new, within `room` tokens. Only the snapshot is read, never the disk. */
export async function lookUp(requests: Requests, head: Snapshot, done: LookUp[], room: number): Promise<LookUp[]> {
  const wanted = new Map<string, () => Promise<string[]>>();
  for (const text of requests.searches) wanted.set(`SEARCH ${clipRow(text)}`, () => search(head, text));
  for (const { path, fromLine } of requests.reads) {
    const from = Math.max(1, fromLine);
    wanted.set(`READ ${clipRow(path)} from line ${from}`, () => read(head, path, from));
  }
  for (const { heading } of done) wanted.delete(heading);

  const served = [...wanted].slice(0, LIMITS.requests);
  const results: LookUp[] = [];
  let left = room;
  for (const [index, [heading, answer]] of served.entries()) {
    const all = await answer();
    const shown = firstThatFit(all, left / (served.length - index) - tokensOfRows([heading, CUT]));
    results.push({ heading, rows: shown.length < all.length ? [...shown, CUT] : shown });
    left -= tokensOfRows(rowsOfLookUps(results.slice(-1)));
  }
  return results;
}

const CUT = "[the rest did not fit]";

/** Each request once, in the order given, as far as `room` tokens go. */
export function passOn(lookUps: LookUp[], room: number): LookUp[] {
  const once = lookUps.filter(({ heading }, index) => lookUps.findIndex((each) => each.heading === heading) === index);
  return firstThatFit(once, room);
}

export function rowsOfLookUps(lookUps: LookUp[]): string[] {
  return lookUps.flatMap(({ heading, rows }) => [heading, ...rows]);
}

/** A path as the repository spells it, or undefined for one that leaves it. */
export function repositoryPath(typed: string): string | undefined {
  const path = posix.normalize(typed.trim().replaceAll("\\", "/"));
  const outside = /^(?:\/|[a-z]:)|(?:^|\/)(?:\.\.?|\.git)(?:\/|$)|\p{Cc}/iu.test(path);
  return outside ? undefined : path;
}

async function read(head: Snapshot, typed: string, from: number): Promise<string[]> {
  const path = repositoryPath(typed);
  const content = path && (await head.read(path));
  if (content === undefined) return ["[no such text file in the repository]"];
  const lines = splitLines(content);
  const shown = lines
    .slice(from - 1, from - 1 + LIMITS.lines)
    .map((text, index): DiffLine => ({ kind: "context", text, line: from + index }));
  return [...rowsOf(shown), `[the file has ${lines.length} lines]`];
}

async function search(head: Snapshot, text: string): Promise<string[]> {
  if (!head.search) return ["[this repository cannot be searched; files can be read]"];
  if (!text.trim() || text.length > MATCH_CHARACTERS || /[\0\r\n]/.test(text)) return ["[give one short line of text]"];
  const matches = await head.search(text, LIMITS.matches + 1);
  const named = ((await head.paths?.()) ?? []).filter((path) => path.includes(text));
  const rows = [
    ...named.slice(0, FILE_NAMES).map((path) => `${path}| [the file's name matches]`),
    ...redactRows(matches.slice(0, LIMITS.matches)).map(
      (match) => `${match.path}:${match.line}| ${clipRow(match.text.trim(), MATCH_CHARACTERS)}`,
    ),
  ];
  if (matches.length > LIMITS.matches || named.length > FILE_NAMES) rows.push("[there are more matches]");
  return rows.length > 0 ? rows : ["[no match]"];
}
