// `precedent import` against a bare loop that parses the same lines and inserts them with full-text indexing.
//
//   node bench/import.mjs [tenth|full] [runs]
import { spawnSync } from "node:child_process";
import { createReadStream, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import Database from "better-sqlite3";
import { SIZES, writeHistory } from "./generate-history.mjs";

const SELF = fileURLToPath(import.meta.url);
const CLI = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
const REPORT_USAGE = `data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))`;

/** The least that could be done: one table, one transaction, and no checks, keys or secondary indexes. */
async function bareLoop(db, files) {
  const store = new Database(db);
  store.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
    CREATE TABLE record (id, url, author, created_at, path, body, hunk);
    CREATE VIRTUAL TABLE text USING fts5 (body, content = record, tokenize = 'porter unicode61 remove_diacritics 2');
    BEGIN`);
  const insert = store.prepare("INSERT INTO record VALUES (?, ?, ?, ?, ?, ?, ?)");
  const index = store.prepare("INSERT INTO text (rowid, body) VALUES (?, ?)");
  for (const file of files) {
    for await (const line of createInterface({ input: createReadStream(file) })) {
      const r = JSON.parse(line);
      const row = insert.run(r.id ?? r.number, r.html_url, r.user.login, r.created_at, r.path, r.body, r.diff_hunk);
      if (r.id) index.run(row.lastInsertRowid, r.body);
    }
  }
  store.exec("COMMIT").close();
}

function measure(args) {
  const started = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ["--import", REPORT_USAGE, ...args], { encoding: "utf8" });
  if (status !== 0) throw new Error(stderr);
  const usage = JSON.parse(stderr.trim().split("\n").at(-1));
  const cpu = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  return { seconds: (performance.now() - started) / 1000, cpu, mebibytes: usage.maxRSS / 1024 };
}

function compare(size, runs) {
  const dir = mkdtempSync(join(tmpdir(), "precedent-bench-"));
  try {
    const files = writeHistory(join(dir, "dump"), SIZES[size]);
    const results = { "bare loop": [], import: [], "import again": [] };
    for (let run = 0; run < runs; run++) {
      const [bare, db] = [join(dir, "run", "bare.db"), join(dir, "run", "reviews.db")];
      results.import.push(measure([CLI, "import", ...files, "--db", db]));
      results["import again"].push(measure([CLI, "import", ...files, "--db", db]));
      results["bare loop"].push(measure([SELF, "--bare", bare, ...files]));
      rmSync(join(dir, "run"), { recursive: true });
    }
    const median = (name, key) => results[name].map((result) => result[key]).sort((a, b) => a - b)[runs >> 1];
    console.log(`${SIZES[size].pulls} pulls and ${SIZES[size].comments} comments; whole process, median of ${runs}`);
    for (const name of Object.keys(results)) {
      const [seconds, cpu, memory] = ["seconds", "cpu", "mebibytes"].map((key) => median(name, key));
      console.log(`  ${name.padEnd(13)} ${seconds.toFixed(2)} s, ${cpu.toFixed(2)} s of CPU, ${memory.toFixed(0)} MiB`);
    }
    const ratio = (key) => (median("import", key) / median("bare loop", key)).toFixed(2);
    console.log(`  import / bare loop: ${ratio("seconds")} by the clock, ${ratio("cpu")} by CPU (target: at most 1.5)`);
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

const [first, second, ...rest] = process.argv.slice(2);
if (first === "--bare") await bareLoop(second, rest);
else for (const size of first ? [first] : ["tenth", "full"]) compare(size, Number(second ?? 3));
