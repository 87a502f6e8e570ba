import { languageOf } from "../../change/source/languages.js";
import type { SourceFile } from "../../change/source/read-source.js";
import { distinctBy, evenSample, sum } from "../../collections.js";
import { fileSource, hunkSource, snippetSource } from "../../detect/read-specimens.js";
import { readsFile, runDetector, runOnExample } from "../../detect/run-detector.js";
import { ExpectedError } from "../../errors.js";
import { once } from "../../once.js";
import type { CodeDetector, DetectorTrial } from "../../skill/detector-schema.js";
import type { Comment } from "../../store/records.js";
import { cleanComment } from "../read/clean-comment.js";

/** The history is a detector's test suite. */

export type TrialComment = Pick<Comment, "url" | "threadId" | "path" | "hunk" | "body" | "createdAt">;

/** The files of a checkout. */
export interface Tree {
  root: string;
  files: string[];
}

export interface Counterexample {
  /** It was quiet on its own `example` or on `commented` code, or it fired on one of the others. */
  on: "wrong example" | "right example" | "commented" | "suggested" | "elsewhere" | "merged";
  code: string;
  path?: string;
  /** The thread that the code is from or, for merged code, its line. */
  url?: string;
  line?: number;
}

export interface TrialResult {
  trial: DetectorTrial;
  /** Why it is not to be trusted. None when it passed. */
  faults: string[];
  /** Also of a detector that passed, where they were too few to count against it. */
  counterexamples: Counterexample[];
}

/** Other threads' code is unreviewed, and merged code predates some conventions, so both hold a few true faults. */
const MAX_SHARE_OF_HUNKS = 0.02;
const MAX_SHARE_OF_LINES = 0.001;
export const FORGIVEN = 2;

/** A rule's comments are on many forms of its fault. This many misses, with no hit, are evidence. */
const TELLING_MISSES = 3;

/** Enough to measure those shares. */
const MIN_HUNKS = 100;
const MAX_HUNKS = 1000;
const MAX_OWN_HUNKS = 200;
const MAX_FILES = 400;

const NOT_TRIED = { fired: 0, of: 0 };

/** Returns the trial of a detector, given the comments of its own rule. What it reads is kept for the next one. */
export function openTrials(history: TrialComment[], trees: Tree[] = []) {
  const hunks = evenSample(withHunks(history), MAX_HUNKS)
    .sort((a, b) => Date.parse(b.createdAt) - Date.parse(a.createdAt))
    .map((comment) => ({
      comment,
      source: once(() => hunkSource(comment.path, comment.hunk)),
    }));
  const files = trees.flatMap(({ root, files }) =>
    files.filter(languageOf).map((path) => ({ path, source: once(() => fileSource(root, path)) })),
  );

  async function run(
    detector: CodeDetector,
    own: TrialComment[],
    found: Counterexample[],
    untilFault: boolean,
  ): Promise<DetectorTrial> {
    const note = async (on: Counterexample["on"], source: SourceFile, url?: string) => {
      const hits = await runDetector(detector, source);
      for (const { line, lines } of url ? hits.slice(0, 1) : hits) {
        const code = lines.map(({ text }) => text).join("\n");
        found.push({ on, path: source.path, code, ...(url ? { url } : { line }) });
      }
    };
    const count = (on: Counterexample["on"]) => found.filter((each) => each.on === on).length;
    const readable = ({ path }: { path: string }) => readsFile(detector, path);

    await tryExamples(detector, found);
    const commented = evenSample(withHunks(own), MAX_OWN_HUNKS);
    for (const { path, hunk, url } of commented) {
      const source = hunkSource(path, hunk, true);
      if ((await runDetector(detector, source, true)).length > 0) continue;
      found.push({ on: "commented", path, url, code: source.text });
    }
    const suggestions = evenSample(own, MAX_OWN_HUNKS).flatMap(({ path, body, url }) =>
      path && readable({ path }) ? cleanComment(body).suggestions.map((code) => ({ path, code, url })) : [],
    );
    for (const { path, code, url } of suggestions) await note("suggested", snippetSource(path, code), url);
    const onOwnCode = {
      hits: commented.length - count("commented"),
      misses: count("commented"),
      suggested: { fired: count("suggested"), of: suggestions.length },
      elsewhere: NOT_TRIED,
    };
    if (untilFault && faultsOf(onOwnCode, own, found).length > 0) return onOwnCode;

    const threads = new Set(own.map(threadOf));
    const others = sinceRaised(
      hunks.filter(({ comment }) => !threads.has(threadOf(comment)) && readable(comment)),
      own,
    );
    for (const { comment, source } of others) await note("elsewhere", source(), comment.url);
    const merged = evenSample(files.filter(readable), MAX_FILES).flatMap(({ source }) => source() ?? []);
    for (const source of merged) await note("merged", source);

    const lines = sum(merged.map(({ stretches }) => stretches[0]?.length ?? 0));
    return {
      ...onOwnCode,
      elsewhere: { fired: count("elsewhere"), of: others.length },
      ...(trees.length > 0 && { tree: { fired: count("merged"), of: lines } }),
    };
  }

  // `untilFault` is for a caller that will not mend the detector, and so needs no further counterexamples.
  return async (detector: CodeDetector, own: TrialComment[], { untilFault = false } = {}): Promise<TrialResult> => {
    const counterexamples: Counterexample[] = [];
    try {
      const trial = await run(detector, own, counterexamples, untilFault);
      return { trial, faults: faultsOf(trial, own, counterexamples), counterexamples };
    } catch (error) {
      if (!(error instanceof ExpectedError)) throw error;
      return {
        trial: { hits: 0, misses: 0, suggested: NOT_TRIED, elsewhere: NOT_TRIED },
        faults: [error.message],
        counterexamples,
      };
    }
  };
}
export type TryDetector = ReturnType<typeof openTrials>;

/** Code from before a convention was first raised may break it blamelessly. It counts only where the rest is too little. */
function sinceRaised<T extends { comment: TrialComment }>(newestFirst: T[], own: TrialComment[]): T[] {
  const [first = ""] = own.map(({ createdAt }) => createdAt).sort();
  return newestFirst.filter(({ comment }, index) => index < MIN_HUNKS || comment.createdAt >= first);
}

async function tryExamples(detector: CodeDetector, found: Counterexample[]): Promise<void> {
  if (detector.kind !== "syntax") return;
  const fires = async (code: string) => (await runOnExample(detector, code)).length > 0;
  for (const code of detector.wrong ?? []) if (!(await fires(code))) found.push({ on: "wrong example", code });
  for (const code of detector.right ?? []) if (await fires(code)) found.push({ on: "right example", code });
}

function faultsOf(
  { hits, misses, suggested, elsewhere, tree }: DetectorTrial,
  own: TrialComment[],
  found: Counterexample[],
) {
  const threads = new Set(own.map(threadOf)).size;
  const exceeds = ({ fired, of }: DetectorTrial["elsewhere"], share: number) => fired > Math.max(FORGIVEN, share * of);
  return [
    found.some(({ on }) => on === "wrong example") && "It does not fire on one of its own wrong examples.",
    found.some(({ on }) => on === "right example") && "It fires on one of its own right examples.",
    hits === 0 &&
      misses >= Math.max(1, Math.min(TELLING_MISSES, threads / 2)) &&
      "It fires on none of the code that drew the comments.",
    // A suggestion may mend something else on the line, and leave the fault.
    suggested.fired > suggested.of / 3 && "It fires on the code that reviewers suggested.",
    exceeds(elsewhere, MAX_SHARE_OF_HUNKS) && `It fires on ${elsewhere.fired} of ${elsewhere.of} other threads' hunks.`,
    tree && exceeds(tree, MAX_SHARE_OF_LINES) && `It fires ${tree.fired} times in ${tree.of} lines of merged code.`,
  ].filter((fault) => typeof fault === "string");
}

function threadOf({ threadId, url }: TrialComment): string {
  return threadId ?? url;
}

/** One comment for each thread that shows code. */
function withHunks<T extends TrialComment>(comments: T[]): (T & { path: string; hunk: string })[] {
  const shown = comments.filter((each): each is T & { path: string; hunk: string } => Boolean(each.path && each.hunk));
  return distinctBy(shown, threadOf);
}
