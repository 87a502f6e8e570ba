import type { Fate } from "../../store/query/count-comments.js";
import { describeFreshness } from "../../store/sync-freshness.js";
import { colors, plural } from "../../terminal/output.js";
import { type Cell, tableLayout } from "../../terminal/table-layout.js";
import { CONCERNS, type Concern } from "../../vocabulary.js";
import type { Breakdown, Stats } from "./gather-stats.js";

const MONTHS_SHOWN = 12;
const BAR_WIDTH = 30;

const FATES: Record<Fate, string> = {
  feedback: "kept as feedback",
  bot: "by bots",
  author: "by the pull's author",
  chatter: "chatter",
  generated: "generated or templated",
  denied: "by reviewers left out",
  unread: "not read by mine yet",
};

/** Short enough for the nine to fit 80 columns. */
const HEADINGS: Record<Concern, string> = {
  correctness: "correct",
  tests: "tests",
  performance: "perf",
  api: "api",
  architecture: "arch",
  "error-handling": "errors",
  documentation: "docs",
  security: "sec",
  style: "style",
};

export function renderStats({ pulls, comments, repos, fates, categories, months, files, findings }: Stats): string {
  const concernRow = (name: string, row: Breakdown) => [
    name,
    row.feedback,
    ...CONCERNS.map((one) => row.concerns[one]),
  ];
  const concernColumns = ["all", ...CONCERNS.map((concern) => HEADINGS[concern])];
  const earlier = months.length > MONTHS_SHOWN ? ` (the last ${MONTHS_SHOWN}; --json has all)` : "";
  return [
    `${plural(pulls, "pull")} and ${plural(comments, "comment")} in ${plural(repos.length, "repository", "repositories")}`,
    section(
      "Stored",
      ["repository", "pulls", "comments", "freshness"],
      repos.map((one) => [one.repo, one.pulls, one.comments, describeFreshness(one)]),
    ),
    section("Kept and dropped", ["comments", "count", "%", ""], fateRows(fates, comments)),
    section(
      "Concerns by category",
      ["category", ...concernColumns],
      categories.map((row) => concernRow(row.category, row)),
    ),
    section(
      `Concerns by month${earlier}`,
      ["month", ...concernColumns],
      months.slice(-MONTHS_SHOWN).map((row) => concernRow(row.month, row)),
    ),
    section(
      "Files that draw the most feedback",
      ["pulls", "feedback", "mostly", "file"],
      files.map(({ repo, path, pulls, feedback, concerns }) => [
        pulls,
        feedback,
        CONCERNS.reduce((a, b) => (concerns[b] > concerns[a] ? b : a)),
        repos.length > 1 ? `${repo.split("/")[1]}: ${path}` : path,
      ]),
    ),
    section(
      "Findings that precedent posted",
      ["posted", "acted on", "%", "dismissed", "ignored", "open", "rule or lens"],
      findings.map(({ ruleId, posted, actedOn, rate, dismissed, ignored, open }) => [
        posted,
        actedOn,
        rate === null ? "" : Math.round(100 * rate),
        dismissed,
        ignored,
        open,
        ruleId,
      ]),
    ),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function fateRows(fates: Record<string, number>, total: number): Cell[][] {
  return Object.entries(FATES).flatMap(([fate, name]) => {
    const count = fates[fate] ?? 0;
    const share = count / total;
    return count > 0 ? [[name, count, Math.round(share * 100), "■".repeat(Math.round(share * BAR_WIDTH))]] : [];
  });
}

function section(title: string, columns: string[], rows: Cell[][]): string {
  if (rows.length === 0) return "";
  const { header, row } = tableLayout(columns, rows);
  return [colors.cyan(title), header, ...rows.map(row)].join("\n");
}
