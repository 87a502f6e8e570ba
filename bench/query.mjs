// `precedent search` and `show` on 300,000 invented comments, against `node -e 0`.
//
//   node bench/query.mjs [database] [runs]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Database from "better-sqlite3";
import { SIZES, writeHistory } from "./generate-history.mjs";
import { againstBareNode, CLI, measure } from "./measure.mjs";

/** Words are chosen by how many comments hold them, so that the cases span the easy and the worst. */
function casesFor(db) {
  const store = new Database(db, { readonly: true });
  store.exec("CREATE VIRTUAL TABLE temp.words USING fts5vocab (main, comment_text, row)");
  const nearest = store.prepare(
    "SELECT term, doc FROM temp.words WHERE length(term) > 2 ORDER BY abs(doc - ?) LIMIT 1",
  );
  const [rare, usual, common, commonest] = [30, 1000, 20_000, 300_000].map((comments) => nearest.get(comments));
  const { repo, pull, comment_id, author } = store.prepare("SELECT * FROM comments LIMIT 1 OFFSET 1000").get();
  store.close();
  return [
    ...[rare, usual, common, commonest].map(({ term, doc }) => [`a word in ${doc} comments`, "search", term]),
    ["two words", "search", common.term, usual.term],
    ["a phrase", "search", `"${commonest.term} ${common.term}"`],
    ["an identifier", "search", `${common.term}_${usual.term}`],
    ["c++", "search", "c++"],
    ["Chinese", "search", "内存"],
    ["symbols alone", "search", "<=>"],
    ["--path", "search", usual.term, "--path", "*.py"],
    ["--author, common word", "search", common.term, "--author", author],
    ["a pull", "show", `${repo}#${pull}`],
    ["a thread", "show", comment_id],
  ];
}

const [given, runs = 11] = process.argv.slice(2);
const dir = mkdtempSync(join(tmpdir(), "precedent-bench-"));
try {
  const db = given ?? join(dir, "reviews.db");
  if (!given) measure([CLI, "import", ...writeHistory(join(dir, "dump"), SIZES.full), "--db", db]);
  console.log(`Whole process, median of ${runs}, taking turns with node -e 0`);
  for (const [name, ...args] of casesFor(db)) {
    const { bare, ours } = againstBareNode([CLI, "--db", db, ...args], { runs: Number(runs) });
    const label = `${args[0]}: ${name}`.padEnd(36);
    console.log(
      `  ${label} ${(ours * 1000).toFixed(0).padStart(5)} ms / ${(bare * 1000).toFixed(0)} ms = ${(ours / bare).toFixed(1)}`,
    );
  }
} finally {
  rmSync(dir, { recursive: true, force: true });
}
