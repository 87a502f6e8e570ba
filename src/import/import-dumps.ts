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
  /** Issues, their comments, and reviews that were never submitted. */
  ignored: number;
  /** Files met in a folder that are not dumps. */
  skippedFiles: string[];
  problemCount: number;
  /** The first of them. */
  problems: Problem[];
}

const MAX_LISTED_PROBLEMS = 100;

/** A file with this many faults before its first record of GitHub's is something else. */
const MAX_PROBLEMS_BEFORE_A_RECORD = 1000;

const JSON_NAME = /\.(json|jsonl|ndjson)(\.gz)?$/i;

/** Saves every good record, in whole batches, so that an import that is cut off can simply be run again. */
export async function importDumps(
  store: Store,
  files: DumpFile[],
  onProgress: (report: ImportReport) => void = () => {},
): Promise<ImportReport> {
  const tally = () => ({ added: 0, updated: 0, unchanged: 0 });
  const report: ImportReport = {
    files: 0,
    repos: [],
    pulls: tally(),
    comments: tally(),
    ignored: 0,
    skippedFiles: [],
    problemCount: 0,
    problems: [],
  };
  const writer = batchWriter(store);
  try {
    for (const file of files) await importFile(file, writer, report, onProgress);
    writer.commit();
  } finally {
    writer.rollBack();
  }
  joinReplyChains(store);
  return { ...report, repos: report.repos.sort() };
}

async function importFile(
  { path, named, piped }: DumpFile,
  writer: BatchWriter,
  report: ImportReport,
  onProgress: (report: ImportReport) => void,
): Promise<void> {
  const problems: Problem[] = [];
  let [problemCount, isGitHubs, isJson] = [0, false, true];
  // A pipe can stall for as long as it likes, and other commands must be able to write meanwhile.
  if (piped) writer.commit();
  for await (const entries of readRecords(path)) {
    for (const entry of entries) {
      if (entry.type === "unreadable") isJson = false;
      else if (entry.type !== "foreign") isGitHubs = true;
      if (!("problem" in entry)) save(entry, writer, report);
      else if (problemCount++ < MAX_LISTED_PROBLEMS) {
        problems.push({ file: path, line: entry.at?.line, record: entry.at?.record, problem: entry.problem });
      }
    }
    if (piped) writer.commit();
    onProgress(report);
    if (!isGitHubs && problemCount >= MAX_PROBLEMS_BEFORE_A_RECORD) break;
  }

  const mayBeDump = named || isGitHubs || problemCount === 0 || (!isJson && JSON_NAME.test(path));
  if (!mayBeDump) return void report.skippedFiles.push(path);
  report.files++;
  report.problemCount += problemCount;
  report.problems.push(...problems.slice(0, MAX_LISTED_PROBLEMS - report.problems.length));
}

function save(entry: Entry, writer: BatchWriter, report: ImportReport): void {
  if (entry.type === "pull") report.pulls[writer.next().savePull(entry.pull)]++;
  else if (entry.type === "comment") report.comments[writer.next().saveComment(entry.comment)]++;
  else return void report.ignored++;
  const { repo } = entry.type === "pull" ? entry.pull : entry.comment;
  if (!report.repos.includes(repo) && !report.repos.some((seen) => seen.toLowerCase() === repo.toLowerCase()))
    report.repos.push(repo);
}
