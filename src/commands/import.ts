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
import { type GlobalOptions, repoOption } from "./options/common.js";
import { databaseFile } from "./options/open-history.js";

const HELP = `
Reads what \`gh api\` and \`gh pr list --json\` print, GraphQL replies, GH Archive's events,
and the folders of github-backup and github-metadata-backup. Files may be gzipped.
A bad record is reported and the good ones are kept; the exit code is then 2.

Examples:
  precedent import dumps/
  precedent import --repo OWNER/NAME 2025-03-*.json.gz
  gh api --paginate repos/OWNER/NAME/pulls/comments | precedent import -`;

export function define(command: Command): void {
  command
    .argument("<paths...>", "files, folders to search, or - for standard input")
    .addOption(repoOption())
    .addHelpText("after", HELP)
    .action((paths: string[]) => run(paths, command.optsWithGlobals()));
}

async function run(paths: string[], options: GlobalOptions & { repo?: string[] }): Promise<void> {
  const files = findDumps(paths);
  const nothingFound = () =>
    new InputError(`There are no dumps in ${paths.join(", ")}. Give files that hold what \`gh api\` printed.`);
  if (files.length === 0) throw nothingFound();

  const db = await databaseFile(options);
  const store = openStore(db, "create");
  const progress = startProgress();
  const onProgress = ({ pulls, comments }: ImportReport) => {
    progress.update(`Reading: ${plural(total(pulls), "pull")} and ${plural(total(comments), "comment")} so far`);
  };
  const report = await importDumps(store, files, { repos: options.repo, onProgress }).finally(() => {
    progress.stop();
    store.close();
  });

  for (const warning of report.warnings) warn(warning);
  if (report.files === 0) throw nothingFound();
  if (options.json) printJson({ db, ...report });
  else print(summarise(report, db));
  if (report.repos.length === 0 && report.problemCount === 0)
    warn(`the dumps hold no pulls and no comments on pulls${options.repo ? ` of ${options.repo.join(" or ")}` : ""}.`);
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

function summarise(
  { files, repos, pulls, comments, ignored, otherRepos, skippedFiles }: ImportReport,
  db: string,
): string {
  const count = (tally: Record<Saved, number>, noun: string) =>
    `  ${plural(total(tally), noun)}: ${plural(tally.added, "new", "new")}, ${plural(tally.updated, "updated", "updated")}`;
  return [
    `Imported ${plural(files, "file")} into ${showPath(db)}`,
    count(pulls, "pull"),
    count(comments, "comment"),
    repos.length > 0 && `  from ${clipList(repos)}`,
    ignored > 0 && `Left out ${plural(ignored, "record")} outside review history, such as issues and their comments.`,
    otherRepos > 0 && `Left out ${plural(otherRepos, "record")} of other repositories.`,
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
