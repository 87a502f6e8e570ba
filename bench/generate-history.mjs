// Seeded, invented review history in GitHub's REST shapes, for measuring speed. It says nothing about mining quality.
//
//   node bench/generate-history.mjs DIR [--pulls 30000] [--comments 300000] [--first 1] [--seed 1]
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { AREAS, BOTS, inventText, seededRandom } from "./invent-text.mjs";

export const REPOS = ["invented_org/engine", "invented_org/engine-omni"];
export const SIZES = { full: { pulls: 30_000, comments: 300_000 }, tenth: { pulls: 3_000, comments: 30_000 } };

const FILES = ["pulls", "review-comments", "reviews", "issue-comments"];
const START = Date.UTC(2023, 0, 1);
const HOUR = 3_600_000;

/**
 * Yields `[file, record]` for exactly `pulls` pulls and `comments` comments. Pull n is opened n hours into 2023, so a
 * second call with `first` past the last pull continues the history.
 */
export function* generateHistory({ pulls, comments = pulls * 10, first = 1, seed = 1, repos = REPOS }) {
  const random = seededRandom(seed * 1_000_003 + first);
  const text = inventText(random);
  // A few pulls hold a large share of the comments.
  const weights = Array.from({ length: pulls }, () => Math.min(60, (1 - random.next()) ** -0.75 - 0.8));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  let [share, made] = [0, 0];
  for (const [index, weight] of weights.entries()) {
    share += weight;
    const count = Math.round((share / total) * comments) - made;
    made += count;
    const repo = random.chance(0.85) ? repos[0] : random.pick(repos.slice(1).length ? repos.slice(1) : repos);
    yield* generatePull({ repo, number: first + index, count }, random, text);
  }
}

function* generatePull({ repo, number, count }, random, text) {
  const area = random.pick(AREAS);
  const page = `https://github.invalid/${repo}/pull/${number}`;
  const api = `https://api.github.invalid/repos/${repo}`;
  const time = (hours) => `${new Date(START + (number + hours) * HOUR).toISOString().slice(0, 19)}Z`;
  const author = { login: `author_${random.zipf(2000)}`, type: "User" };
  const files = Array.from({ length: random.zipf(14) + 1 }, (_, index) => text.path(area, index));
  const state = random.chance(0.8) ? "merged" : random.pick(["open", "closed"]);
  yield [
    "pulls",
    {
      number,
      html_url: page,
      title: text.title(area),
      state: state === "open" ? "open" : "closed",
      user: author,
      created_at: time(0),
      updated_at: time(72),
      closed_at: state === "open" ? null : time(72),
      merged_at: state === "merged" ? time(72) : null,
      labels: random.chance(0.5) ? [{ name: area.label }] : [],
      files: [...new Set(files)].map((filename) => ({ filename })),
      body: text.description(),
    },
  ];

  let thread;
  for (let index = 0; index < count; index++) {
    const id = 3_000_000_000 + number * 10_000 + index;
    const at = time((72 * (index + 1)) / (count + 1));
    const reviewer = { login: `reviewer_${random.zipf(150)}`, type: "User" };
    const bot = random.chance(0.12) && { login: random.pick(BOTS), type: "Bot" };
    const comment = (anchor, user, body, fields) => ({
      id,
      html_url: `${page}#${anchor}${id}`,
      user,
      author_association: user === reviewer ? "MEMBER" : "CONTRIBUTOR",
      body,
      ...fields,
    });
    const dated = { created_at: at, updated_at: at };
    const onPull = { pull_request_url: `${api}/pulls/${number}` };
    const kind = random.next();
    if (kind < 0.22 && thread) {
      const [user, body] = random.chance(0.75) ? [author, text.reply()] : [reviewer, text.remark()];
      yield ["review-comments", comment("discussion_r", user, body, { ...onPull, ...dated, ...thread })];
    } else if (kind < 0.6) {
      const place = { path: random.pick(files), line: random.zipf(900) + 12, diff_hunk: text.hunk() };
      thread = { ...place, in_reply_to_id: id };
      const body = bot ? text.botText() : text.inline(area);
      yield ["review-comments", comment("discussion_r", bot || reviewer, body, { ...onPull, ...dated, ...place })];
    } else if (kind < 0.75) {
      const verdict = random.pick(["APPROVED", "APPROVED", "COMMENTED", "CHANGES_REQUESTED"]);
      const fields = { ...onPull, submitted_at: at, state: verdict };
      yield ["reviews", comment("pullrequestreview-", bot || reviewer, bot ? text.botText() : text.summary(), fields)];
    } else {
      const user = bot || (random.chance(0.35) ? author : reviewer);
      const body = bot ? text.botText() : user === author ? text.reply() : text.summary();
      yield [
        "issue-comments",
        comment("issuecomment-", user, body, { issue_url: `${api}/issues/${number}`, ...dated }),
      ];
    }
  }
}

/** Writes the four JSON Lines files into `dir`, and returns their paths. */
export function writeHistory(dir, options) {
  mkdirSync(dir, { recursive: true });
  const path = (file) => join(dir, `${file}.jsonl`);
  const lines = Object.fromEntries(FILES.map((file) => [file, []]));
  const flush = (file) => appendFileSync(path(file), lines[file].splice(0).join(""));
  for (const file of FILES) writeFileSync(path(file), "");
  for (const [file, record] of generateHistory(options)) {
    if (lines[file].push(`${JSON.stringify(record)}\n`) >= 2000) flush(file);
  }
  for (const file of FILES) flush(file);
  return FILES.map(path);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const options = Object.fromEntries(["pulls", "comments", "first", "seed"].map((name) => [name, { type: "string" }]));
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (positionals.length !== 1) throw new Error("Give the folder to write into.");
  const numbers = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, Number(value)]));
  console.log(writeHistory(positionals[0], { pulls: SIZES.full.pulls, ...numbers }).join("\n"));
}
