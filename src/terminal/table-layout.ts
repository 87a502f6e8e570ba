import truncate from "cli-truncate";
import stringWidth from "string-width";
import { colors, oneLine } from "./output.js";

export type Cell = string | number | null;

const GAP = "  ";
const MIN_CUT_WIDTH = 8;
/** In a pipe nothing is cut, and one long cell must not pad all the others. */
const MAX_PIPED_WIDTH = 60;

/** Columns sized to `rows`, and on a terminal cut to fit it. Later rows can be laid out the same way. */
export function tableLayout(columns: string[], rows: Cell[][]) {
  const screen = process.stdout.isTTY ? process.stdout.columns || 80 : undefined;
  const cap = screen ?? MAX_PIPED_WIDTH;
  const measure = (text: string) => stringWidth(text.slice(0, 2 * cap));
  const natural = columns.map((name, index) =>
    Math.min(
      cap,
      rows.reduce((widest, row) => Math.max(widest, measure(cellText(row[index]))), measure(cellText(name))),
    ),
  );
  const widths = screen ? shrink(natural, screen - GAP.length * (columns.length - 1)) : natural;
  const numeric = columns.map((_name, index) => rows.length > 0 && rows.every((row) => typeof row[index] !== "string"));

  const pad = (cell: Cell, index: number) => {
    const width = widths[index] ?? 0;
    const whole = cellText(cell);
    const cut = screen && typeof cell === "string" && width < (natural[index] ?? 0) + Number(width === cap);
    const text = cut ? truncate(whole.slice(0, 2 * cap), width) : whole;
    const padding = " ".repeat(Math.max(0, width - measure(text)));
    return numeric[index] ? padding + text : text + padding;
  };
  const row = (cells: Cell[]) => cells.map(pad).join(GAP).trimEnd();
  return { header: colors.bold(row(columns)), row };
}

function cellText(cell: Cell | undefined): string {
  return oneLine(String(cell ?? ""));
}

/** Narrows the widest columns until all fit. */
function shrink(widths: number[], room: number): number[] {
  const total = (limit: number) => widths.reduce((sum, width) => sum + Math.min(width, limit), 0);
  let limit = Math.max(...widths);
  while (limit > MIN_CUT_WIDTH && total(limit) > room) limit--;
  return widths.map((width) => Math.min(width, limit));
}
