import { once } from "node:events";
import { type Command, Option } from "commander";
import { formatRows, ROW_FORMATS, type RowFormat } from "../query/sql/format-rows.js";
import { runQuery } from "../query/sql/run-query.js";
import type { Store } from "../store/open-store.js";
import { addressOf } from "../store/query/read-only-query.js";
import { hasReadings, unreadPulls } from "../store/query/unread-pulls.js";
import { saveReadings } from "../store/save-readings.js";
import { note } from "../terminal/output.js";
import { type GlobalOptions, positiveInteger, sampleOption } from "./options/common.js";
import { openHistory } from "./options/open-history.js";

interface Options extends GlobalOptions {
  format: RowFormat;
  timeout: number;
  sample?: boolean;
}

const HELP = `
Views:
  pulls     repo, pull, title, author, state, created_at, merged_at, url, labels, files, body, …
  comments  repo, pull, comment_id, kind, thread_id, author, is_bot, path, line, body, created_at, url, hunk, …
  feedback  repo, pull, comment_id, concern, outcome, …: the comments that mine kept

Examples:
  precedent sql "SELECT path, count(*) AS n FROM comments GROUP BY path ORDER BY n DESC LIMIT 10"
  precedent sql "PRAGMA table_info(comments)"
  precedent sql --format csv - < query.sql > rows.csv`;

export function define(command: Command): void {
  command
    .argument("<query>", "one statement that reads, or - to take it from stdin")
    .addOption(new Option("--format <name>", "how to print the rows").choices(ROW_FORMATS).default("table"))
    .addOption(new Option("--csv", "the same as --format csv").implies({ format: "csv" }))
    .option("--timeout <seconds>", "stop the query after this long", positiveInteger, 30)
    .addOption(sampleOption())
    // A query can open with a -- comment.
    .allowUnknownOption()
    .addHelpText("after", HELP)
    .action((query: string) => run(query, command.optsWithGlobals()));
}

async function run(query: string, options: Options): Promise<void> {
  const store = await openHistory(options, "read");
  const sql = query === "-" ? await (await import("./options/read-input.js")).readInput(query) : query;
  if (/\bfeedback\b/i.test(sql) && !hasReadings(store)) await fillFeedback(store, options);
  const address = addressOf(store);
  store.close();
  const batches = runQuery({ address, sql }, options.timeout);
  for await (const text of formatRows(batches, options.json ? "json" : options.format)) {
    if (!process.stdout.write(text)) await once(process.stdout, "drain");
  }
}

/** The sample is made afresh for each command, so no mining ever fills its view. */
async function fillFeedback(store: Store, { sample, config }: Options): Promise<void> {
  if (!sample) return note("The feedback view is empty until precedent mine has read this database.");
  const { readPulls } = await import("../query/read-pulls.js");
  saveReadings(store, readPulls(store, unreadPulls(store), config));
}
