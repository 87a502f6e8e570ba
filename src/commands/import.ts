import type { Command } from "commander";
import { InputError } from "../errors.js";
import { findDumps } from "../import/find-dumps.js";
import { type ImportReport, importDumps, type Problem } from "../import/import-dumps.js";
import { openStore } from "../store/open-store.js";
import type { Saved } from "../store/save-history.js";
import { note, plural, print, printable, printJson, warn } from "../terminal/output.js";
import { startProgress } from "../terminal/progress.js";
import { showPath } from "../terminal/show-path.js";
import { clipList } from "../text/clip.js";
import type { GlobalOptions } from "./options/common.js";
import { databaseFile } from "./options/open-history.js";

const HELP = `
Reads pulls, review comments, reviews and issue comments as \`gh api\` prints them:
JSON Lines or arrays, plain or gzipped, under any file name, in any order.
A bad record is reported and the good ones are kept; the exit code is then 2.

Examples:
  precedent import dumps/
  gh api --paginate repos/OWNER/NAME/pulls/comments | precedent import -`;

export function define(command: Command): void {
  command
    .argument("<paths...>", "files, folders to search, or - for standard input")
    .addHelpText("after", HELP)
    .action((paths: string[]) => run(paths, command.optsWithGlobals()));
}

async function run(paths: string[], options: GlobalOptions): Promise<void> {
  const files = findDumps(paths);
  const nothingFound = () =>
    new InputError(`There are no dumps in ${paths.join(", ")}. Give files that hold what \`gh api\` printed.`);
  if (files.length === 0) throw nothingFound();

  const db = await databaseFile(options);
  const store = openStore(db, "create");
  const progress = startProgress();
  const report = await importDumps(store, files, ({ pulls, comments }) => {
    progress.update(`Reading: ${plural(total(pulls), "pull")} and ${plural(total(comments), "comment")} so far`);
  }).finally(() => {
    progress.stop();
    store.close();
  });

  if (report.files === 0) throw nothingFound();
  if (options.json) printJson({ db, ...report });
  else print(summarise(report, db));
  if (report.repos.length === 0 && report.problemCount === 0) warn("the dumps hold no pulls and no comments on pulls.");
  for (const problem of report.problems) note(describe(problem));
  if (report.problemCount > 0) {
    const listed = report.problemCount > report.problems.length ? `, the first ${report.problems.length} listed` : "";
    throw new InputError(
      `${plural(report.problemCount, "bad record")}${listed}; any good ones were kept. Correct or fetch them again, then import again.`,
    );
  }
}

function total({ added, updated, unchanged }: Record<Saved, number>): number {
  return added + updated + unchanged;
}

function summarise({ files, repos, pulls, comments, ignored, skippedFiles }: ImportReport, db: string): string {
  const count = (tally: Record<Saved, number>, noun: string) =>
    `  ${plural(total(tally), noun)}: ${plural(tally.added, "new", "new")}, ${plural(tally.updated, "updated", "updated")}`;
  return [
    `Imported ${plural(files, "file")} into ${showPath(db)}`,
    count(pulls, "pull"),
    count(comments, "comment"),
    repos.length > 0 && `  from ${clipList(repos)}`,
    ignored > 0 && `Left out ${plural(ignored, "record")}: issues, comments on them, or reviews not yet submitted.`,
    skippedFiles.length > 0 &&
      `Skipped ${plural(skippedFiles.length, "file")} with no GitHub records: ${printable(clipList(skippedFiles))}`,
  ]
    .filter(Boolean)
    .join("\n");
}

function describe({ file, line, record, problem }: Problem): string {
  if (line === undefined) return `${file}: ${problem}`;
  return `${file}:${line}: ${record === line ? "" : `record ${record}: `}${problem}`;
}
