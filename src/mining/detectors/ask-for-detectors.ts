import { z } from "zod";
import { distinctBy, evenSample, groupBy, tally } from "../../collections.js";
import { tokensOf } from "../../llm/count-tokens.js";
import { BadReply } from "../../llm/failures.js";
import type { CostEstimate, Model, Survey } from "../../llm/model.js";
import { isProseOrText } from "../../paths/file-kind.js";
import { clipWithin, squeezeSpace } from "../../text/clip.js";
import { commonIndent } from "../../text/lines.js";
import { scrub, scrubCode } from "../../text/sanitise/scrub-text.js";
import { cleanComment } from "../read/clean-comment.js";
import type { Ask, Pattern } from "../types.js";
import type { Counterexample, TrialResult } from "./try-detector.js";

/** A detector as the model wrote it, and how that went. */
export interface DetectorAttempt extends Pick<TrialResult, "faults" | "counterexamples"> {
  yaml: string;
}

export interface DetectorRequest {
  pattern: Pattern;
  /** Present in the second round. */
  attempts?: DetectorAttempt[];
}

export interface DetectorAuthor {
  model: Model;
  until?: string;
  /** The files that the history's threads are on. */
  paths: string[];
}

const answerSchema = z.object({ detectors: z.array(z.object({ convention: z.string(), yaml: z.string() })) });

/** The bytes of data in each round, and the fewest and most that one convention gets of them. */
const ROOM = { first: 72_000, second: 28_000, least: 1100, most: 3000 };
/** Both rounds in full, with their answers. */
const MOST_TOKENS = 55_000;
const ANSWER_TOKENS = 200;
/** The primer on ast-grep takes this much more than the model layer allows for instructions. */
const PRIMER_TOKENS = 1400;
const MAX_DETECTORS = 2;
const MAX_FOLDERS = 25;
const CODE_LINES = 5;
const LINE_LENGTH = 120;
const SAID_LENGTH = 220;

/** How many conventions there will be is not known before the threads are read, so this is a rough allowance. */
export function withDetectorCost(reading: CostEstimate): CostEstimate {
  if (reading.calls === 0) return reading;
  return { calls: reading.calls + 1, tokens: reading.tokens + Math.min(reading.tokens, MOST_TOKENS) };
}

/** The YAML of each convention's detectors. An answer stands as long as the convention keeps its wording. */
export async function askForDetectors(requests: DetectorRequest[], author: DetectorAuthor): Promise<string[][]> {
  if (requests.length === 0) return [];
  const { model, until, paths } = author;
  const isRetry = requests.some(({ attempts }) => attempts);
  const room = Math.min(ROOM.most, Math.max(ROOM.least, (isRetry ? ROOM.second : ROOM.first) / requests.length));
  const shown = new Map(requests.map((request) => [request, present(request, room, model.skipComments)]));
  const files = tally(paths.map((path) => scrubCode(path).replace(/[^/]*?(\.\w+)?$/, "*$1"))).slice(0, MAX_FOLDERS);
  const layout = files.map(([glob]) => glob).join(" ");

  const survey: Survey<DetectorRequest, z.infer<typeof answerSchema>, string[]> = {
    template: "mining/detectors",
    values: { isRetry },
    schema: answerSchema,
    items: requests,
    until,
    sharedTokens: PRIMER_TOKENS + tokensOf(layout),
    keyOf: ({ pattern: { title, asks }, attempts }) => [
      title,
      [...new Set(asks.map(({ feedback }) => feedback.pull.repo))].sort(),
      attempts?.map(({ yaml }) => yaml),
    ],
    sizeOf: (request) => ({ data: tokensOf(shown.get(request)), answer: ANSWER_TOKENS }),
    describe: ({ pattern }) => pattern.id,
    present: (batch) => ({
      data: { layout, conventions: batch.map((request, at) => ({ convention: `c${at + 1}`, ...shown.get(request) })) },
      read({ detectors }) {
        const written = groupBy(detectors, ({ convention }) => convention.trim());
        const yamlOf = (at: number) => (written.get(`c${at + 1}`) ?? []).map(({ yaml }) => yaml.trim());
        return batch.map((_request, at) => yamlOf(at).filter(Boolean).slice(0, MAX_DETECTORS));
      },
    }),
  };
  model.announce(isRetry ? "Mending detectors" : "Writing detectors", model.estimateSurvey(survey));
  try {
    return await model.survey(survey);
  } catch (error) {
    // A model that cannot write detectors has still found the conventions.
    if (!(error instanceof BadReply)) throw error;
    return model.recall(survey).map((yaml) => yaml ?? []);
  }
}

function present({ pattern, attempts }: DetectorRequest, room: number, skipped: readonly string[]): object {
  const head = { rule: scrub(pattern.title), why: clipWithin(scrub(pattern.why), SAID_LENGTH) };
  if (!attempts) {
    const asks = pattern.asks.filter(({ feedback }) => !skipped.includes(feedback.comment.url));
    const names = pattern.symbols?.slice(0, 8);
    return { ...head, names, threads: fitting(mostTelling(asks).map(presentThread), room - bytesOf([head, names])) };
  }
  const tried = attempts.map(({ yaml, faults }) => ({ yaml: clipWithin(yaml, ROOM.least), faults }));
  const found = attempts.flatMap(({ counterexamples }) => counterexamples);
  const cases = inTurn(found.filter(({ url }) => !skipped.includes(url ?? ""))).map(({ on, path, code }) => {
    const lines = code.split("\n");
    const part = on === "commented" ? lines.slice(-CODE_LINES) : lines.slice(0, CODE_LINES);
    return {
      [on === "commented" || on === "wrong example" ? "missed" : "fired"]: on,
      path: path && scrubCode(path),
      code: presentCode(part),
    };
  });
  return { rule: head.rule, tried, cases: fitting(cases, room - bytesOf([head.rule, tried])) };
}

/** A thread from each pull before any pull's second, and among those, suggestions first and prose last. */
function mostTelling(asks: Ask[]): Ask[] {
  const worth = ({ feedback: { comment } }: Ask) =>
    comment.hunk && !isProseOrText(comment.path ?? "") ? 1 + Number(comment.body.includes("```suggestion")) : 0;
  const sorted = distinctBy(asks, ({ feedback }) => feedback.comment.url).sort((a, b) => worth(b) - worth(a));
  return [...new Set([...distinctBy(sorted, ({ feedback: { pull } }) => `${pull.repo}#${pull.number}`), ...sorted])];
}

function presentThread({ feedback: { comment } }: Ask) {
  const { paragraphs, suggestions } = cleanComment(comment.body);
  const lines = comment.hunk?.split(/\r?\n/).filter((line) => /^[+ ]./.test(line));
  return {
    path: comment.path ? scrubCode(comment.path) : undefined,
    code: lines && presentCode(lines.slice(-CODE_LINES).map((line) => line.slice(1))),
    said: clipWithin(squeezeSpace(scrub(paragraphs.join(" "))), SAID_LENGTH) || undefined,
    suggested: suggestions[0] && presentCode(suggestions[0].split("\n").slice(0, CODE_LINES)),
  };
}

function presentCode(lines: string[]): string {
  const indent = commonIndent(lines);
  const clean = scrubCode(lines.map((line) => line.slice(indent)).join("\n"));
  return clean.replace(/.+/g, (line) => clipWithin(line, LINE_LENGTH));
}

/** One of each kind in turn, so that many of one do not crowd out the rest. */
function inTurn(found: Counterexample[]): Counterexample[] {
  const distinct = distinctBy(found, ({ code }) => squeezeSpace(code));
  const kinds = [...groupBy(distinct, ({ on }) => on)]
    .sort(([a], [b]) => Number(a === "commented") - Number(b === "commented"))
    .map(([on, list]) => evenSample(list, on === "commented" ? 2 : 8));
  return Array.from({ length: 8 }, (_, turn) => kinds.flatMap((list) => list[turn] ?? [])).flat();
}

function bytesOf(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

/** The first item, and those after it for which there is room. */
function fitting<T>(items: T[], room: number): T[] {
  let left = room;
  return items.filter((item, index) => {
    const fits = index === 0 || bytesOf(item) <= left;
    if (fits) left -= bytesOf(item);
    return fits;
  });
}
