import { type BatchWriter, batchWriter } from "../store/batch-writer.js";
import type { Store } from "../store/open-store.js";
import { joinReplyChains, type Saved } from "../store/save-history.js";
import type { DumpFile } from "./find-dumps.js";
import { type Entry, readRecords } from "./read-records.js";
import type { Position } from "./split-records.js";

export interface Problem extends Partial<Position> {
  file: string;
  problem: string;
}

export interface ImportReport {
  /** How many files were dumps. */
  files: number;
  repos: string[];
  pulls: Record<Saved, number>;
  comments: Record<Saved, number>;
  /** Issues, other things of GitHub's that are no review history, and reviews that were never submitted. */
  ignored: number;
  /** Records of repositories that were not asked for. */
  otherRepos: number;
  /** Files met in a folder that are not dumps. */
  skippedFiles: string[];
  /** What the dumps are known to lack, and archives and tables met in a folder. */
  warnings: string[];
  problemCount: number;
  /** The first of them. */
  problems: Problem[];
}

const MAX_LISTED_PROBLEMS = 100;
const MAX_WARNINGS = 10;

const NOT_GITHUBS: Entry["type"][] = ["unreadable", "otherFormat", "foreign"];

/** A file with this many faults before its first record of GitHub's is something else. */
const MAX_PROBLEMS_BEFORE_A_RECORD = 1000;

const JSON_NAME = /\.(json|jsonl|ndjson)(\.gz)?$/i;

export interface ImportOptions {
  /** Keep only these repositories' records. */
  repos?: string[];
  onProgress?(report: ImportReport): void;
}

interface ImportRun extends ImportOptions {
  writer: BatchWriter;
  report: ImportReport;
  /** Each repository as first spelt, by its name in lower case. */
  seen: Map<string, string>;
  /** The addresses of the pulls that events have brought, each of which is counted once. */
  eventPulls: Set<string>;
}

/** Saves every good record, in whole batches, so that an import that is cut off can simply be run again. */
export async function importDumps(store: Store, files: DumpFile[], options: ImportOptions = {}): Promise<ImportReport> {
  const noneSaved = () => ({ added: 0, updated: 0, unchanged: 0 });
  const report: ImportReport = {
    files: 0,
    repos: [],
    pulls: noneSaved(),
    comments: noneSaved(),
    ignored: 0,
    otherRepos: 0,
    skippedFiles: [],
    warnings: [],
    problemCount: 0,
    problems: [],
  };
  const repos = options.repos?.map((repo) => repo.toLowerCase());
  const run: ImportRun = {
    ...options,
    repos,
    report,
    writer: batchWriter(store),
    seen: new Map(),
    eventPulls: new Set(),
  };
  try {
    for (const file of files) await importFile(file, run);
    run.writer.commit();
  } finally {
    run.writer.rollBack();
  }
  joinReplyChains(store);
  return { ...report, repos: [...run.seen.values()].sort() };
}

async function importFile({ path, named, piped }: DumpFile, run: ImportRun): Promise<void> {
  const { writer, report } = run;
  const problems: Problem[] = [];
  const met = new Set<Entry["type"]>();
  const isGitHubs = () => [...met].some((type) => !NOT_GITHUBS.includes(type));
  let problemCount = 0;
  // A pipe can stall for as long as it likes, and other commands must be able to write meanwhile.
  if (piped) writer.commit();
  for await (const entries of readRecords(path)) {
    for (const entry of entries) {
      met.add(entry.type);
      if (!("problem" in entry)) save(entry, run);
      else if (problemCount++ < MAX_LISTED_PROBLEMS) {
        problems.push({ file: path, line: entry.at?.line, record: entry.at?.record, problem: entry.problem });
      }
    }
    if (piped) writer.commit();
    run.onProgress?.(report);
    if (!isGitHubs() && problemCount >= MAX_PROBLEMS_BEFORE_A_RECORD) break;
  }

  const [first] = problems;
  if (first && !isGitHubs()) {
    if (!named && !(JSON_NAME.test(path) && (met.has("unreadable") || met.has("otherFormat")))) {
      if (met.has("otherFormat")) addWarning(report, `${path} was skipped: ${first.problem}`);
      return void report.skippedFiles.push(path);
    }
    // A file that is something else is one fault, however many lines it has.
    if (problemCount > 1) first.problem += `; nor was anything of GitHub's in the ${problemCount - 1} records after it`;
    problems.splice(1);
    problemCount = 1;
  }
  report.files++;
  report.problemCount += problemCount;
  report.problems.push(...problems.slice(0, MAX_LISTED_PROBLEMS - report.problems.length));
}

function addWarning({ warnings }: ImportReport, warning: string): void {
  if (warnings.length < MAX_WARNINGS && !warnings.includes(warning)) warnings.push(warning);
}

function save(entry: Entry, run: ImportRun): void {
  const { writer, report } = run;
  if (entry.type === "ignored") report.ignored++;
  else if (entry.type === "warning") addWarning(report, entry.warning);
  else if (entry.type === "thread" && admit(entry.thread, run)) writer.next().saveThread(entry.thread);
  else if (entry.type === "pull" && admit(entry.pull, run)) savePull(entry, run);
  else if (entry.type === "comment" && admit(entry.comment, run))
    report.comments[writer.next().saveComment(entry.comment)]++;
}

function savePull(
  { pull, inEvent }: Extract<Entry, { type: "pull" }>,
  { writer, report, eventPulls }: ImportRun,
): void {
  const saved = writer.next().savePull(pull);
  if (!inEvent || !eventPulls.has(pull.url)) report.pulls[saved]++;
  if (inEvent) eventPulls.add(pull.url);
}

/** Whether the record's repository is wanted. Either way it is noted. */
function admit({ repo }: { repo: string }, { repos, seen, report }: ImportRun): boolean {
  const name = repo.toLowerCase();
  const wanted = repos?.includes(name) ?? true;
  if (!wanted) report.otherRepos++;
  else if (!seen.has(name)) seen.set(name, repo);
  return wanted;
}
