import { existsSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { InputError } from "../../errors.js";
import { refuseConflict } from "../../files/split-conflict.js";
import { lineEndOf } from "../../text/lines.js";
import type { StoredSkill } from "../read-skill.js";
import { type Edit, type ExportRequest, readShared } from "./export-plan.js";
import { routingRow, signalRow } from "./routing-row.js";

const USUAL_PLACES = [
  ".claude/skills/review-pr/references/process/review-routing.md",
  ".claude/skills/review-pr/references/review-routing.md",
  "skills/vllm-omni-review/references/review-routing.md",
  "references/review-routing.md",
  "review-routing.md",
];

const PREFIX_TABLE = "pr prefix|primary skill|main review focus";
const SIGNAL_TABLE = "signal|read|optional repo-local skill";

export function planRouter(request: ExportRequest): Edit[] {
  const paths = request.router ? [request.router] : USUAL_PLACES.map((place) => join(request.root, place));
  const found = paths.filter((path) => existsSync(path));
  if (found.length === 0) {
    const missing = request.router ?? `review-routing.md in the usual places under ${request.root}`;
    throw new InputError(`There is no ${missing}. Name the file with --router, or export.router in the config.`);
  }
  return found.map((path) => ({ path, content: withRows(path, request) }));
}

function cellsOf(line: string): string[] {
  const cells = line.trim().replace(/^\||\|$/g, "");
  return cells.split(/(?<!\\)\|/).map((cell) => cell.trim());
}

/** A comment would end the table, so there are no markers: a row is ours when its skill cell names that skill alone. */
function withRows(path: string, request: ExportRequest): string {
  const text = readShared(path);
  refuseConflict(text, path, "Keep either side's rows, then export again");
  const lineEnd = lineEndOf(text);
  const lines = text.split(/(?<=\n)/);
  const columns = (line = "") => cellsOf(line).join("|").toLowerCase();
  const header = lines.findIndex((line) => [PREFIX_TABLE, SIGNAL_TABLE].includes(columns(line)));
  if (header < 0) {
    throw new InputError(
      `${path} has no "PR Prefix | Primary Skill | Main Review Focus" or "Signal | Read | Optional repo-local skill" table. Add one, or name another file with --router.`,
    );
  }
  const byPrefix = columns(lines[header]) === PREFIX_TABLE;
  const past = lines.findIndex((line, index) => index > header && !line.includes("|"));
  const table = lines.slice(header, past < 0 ? undefined : past);
  const rest = lines.slice(header + table.length);

  for (const stored of request.skills) {
    const row = byPrefix ? routingRow(stored.skill) : signalRow(stored.skill, linkTo(stored, path, request));
    const own = table.findIndex((line) => skillIn(cellsOf(line)[byPrefix ? 1 : 2] ?? "") === stored.skill.name);
    if (own < 0) table.push((table.at(-1)?.endsWith("\n") ? "" : lineEnd) + row + lineEnd);
    // A formatter may have padded the cells.
    else if (cellsOf(table[own] ?? "").join() !== cellsOf(row).join()) table[own] = row + lineEnd;
  }
  return [...lines.slice(0, header), ...table, ...rest].join("");
}

function skillIn(cell: string): string | undefined {
  return /^\[?`([^`]+)`(?:\]\([^()]*\))?$/.exec(cell)?.[1];
}

/** To the copy in .claude/skills where there is one, since the router's readers load skills from there. */
function linkTo({ dir, skill }: StoredSkill, router: string, { root, targets }: ExportRequest): string {
  const copy = join(root, ".claude", "skills", skill.name);
  const folder = targets.includes("claude") || existsSync(copy) ? copy : dir;
  return relative(dirname(router), folder).replaceAll(sep, "/");
}
