import { codeOf, messageOf } from "../errors.js";
import type { Store } from "../store/open-store.js";
import type { Comment, Pull } from "../store/records.js";
import { historyWriter, joinReplyChains, type Saved } from "../store/save-history.js";
import { convertRecord } from "./convert-record.js";
import type { DumpFile } from "./find-dumps.js";
import { readDump } from "./read-dump.js";
import { type Position, RecordSplitter } from "./split-records.js";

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

/** Text read per transaction: enough to make a commit cheap, and little enough to keep memory flat. */
const BATCH_CHARACTERS = 2 ** 23;

/** A file with this many faults before its first record of GitHub's is something else. */
const MAX_PROBLEMS_BEFORE_A_RECORD = 1000;

const JSON_NAME = /\.(json|jsonl|ndjson)(\.gz)?$|\.gz$/i;

/** Saves every good record, a batch to a transaction, so that an import that is cut off can simply be run again. */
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
  const repos = new Set<string>();
  const batch: Batch = { pulls: [], comments: [], characters: 0 };
  const save = store.transaction(() => {
    const writer = historyWriter(store);
    for (const { repo } of [...batch.pulls, ...batch.comments]) repos.add(repo);
    for (const pull of batch.pulls.splice(0)) report.pulls[writer.savePull(pull)]++;
    for (const comment of batch.comments.splice(0)) report.comments[writer.saveComment(comment)]++;
    batch.characters = 0;
    onProgress(report);
  }).immediate;

  for (const file of files) addToReport(report, file, await readFile(file.path, batch, save));
  save();
  store.transaction(joinReplyChains).immediate(store);
  return { ...report, repos: [...repos].sort() };
}

interface Batch {
  pulls: Pull[];
  comments: Comment[];
  characters: number;
}

interface FileResult {
  /** Records that are GitHub's, good or bad. */
  recognised: number;
  ignored: number;
  unreadable: boolean;
  problemCount: number;
  problems: Problem[];
}

async function readFile(file: string, batch: Batch, save: () => void): Promise<FileResult> {
  const result: FileResult = { recognised: 0, ignored: 0, unreadable: false, problemCount: 0, problems: [] };
  const complain = (problem: string, at?: Position) => {
    if (result.problemCount++ < MAX_LISTED_PROBLEMS)
      result.problems.push({ file, line: at?.line, record: at?.record, problem });
  };
  const onUnreadable = (problem: string, at?: Position) => {
    result.unreadable = true;
    complain(problem, at);
  };
  const onRecord = (value: unknown, at: Position) => {
    for (const record of convertRecord(value)) {
      if (record.type !== "foreign") result.recognised++;
      if (record.type === "pull") batch.pulls.push(record.pull);
      else if (record.type === "comment") batch.comments.push(record.comment);
      else if (record.type === "ignored") result.ignored++;
      else complain(record.problem, at);
    }
  };

  const splitter = new RecordSplitter({ onRecord, onUnreadable });
  try {
    for await (const chunk of await readDump(file)) {
      splitter.write(chunk);
      batch.characters += chunk.length;
      if (batch.characters >= BATCH_CHARACTERS) save();
      if (result.recognised === 0 && result.problemCount >= MAX_PROBLEMS_BEFORE_A_RECORD) return result;
    }
    splitter.end();
  } catch (error) {
    if (codeOf(error).startsWith("Z_")) onUnreadable(`the gzip data is damaged (${messageOf(error)})`);
    else if (/^E[A-Z]+$/.test(codeOf(error))) onUnreadable(messageOf(error));
    else throw error;
  }
  return result;
}

function addToReport(report: ImportReport, { path, named }: DumpFile, result: FileResult): void {
  const mayBeBrokenDump = result.unreadable && JSON_NAME.test(path);
  if (!named && result.recognised === 0 && result.problemCount > 0 && !mayBeBrokenDump) {
    report.skippedFiles.push(path);
    return;
  }
  report.files++;
  report.ignored += result.ignored;
  report.problemCount += result.problemCount;
  report.problems.push(...result.problems.slice(0, MAX_LISTED_PROBLEMS - report.problems.length));
}
