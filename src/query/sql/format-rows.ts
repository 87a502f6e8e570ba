import { jsonText, printable } from "../../terminal/output.js";
import type { Cell } from "../../terminal/table-layout.js";
import type { Batch } from "./run-query.js";

export const ROW_FORMATS = ["table", "json", "csv"] as const;
export type RowFormat = (typeof ROW_FORMATS)[number];

/** A query's output, a batch at a time. A query that fails midway leaves its JSON unclosed, so it cannot pass for whole. */
export function formatRows(batches: AsyncIterable<Batch>, format: RowFormat): AsyncIterable<string> {
  return { table: asTable, json: asJson, csv: asCsv }[format](batches);
}

async function* asTable(batches: AsyncIterable<Batch>): AsyncGenerator<string> {
  const { tableLayout } = await import("../../terminal/table-layout.js");
  let layout: ReturnType<typeof tableLayout> | undefined;
  for await (const { columns, rows } of batches) {
    if (!layout) {
      layout = tableLayout(columns, rows);
      yield `${layout.header}\n`;
    }
    yield lines(rows.map(layout.row));
  }
}

async function* asJson(batches: AsyncIterable<Batch>): AsyncGenerator<string> {
  let started = false;
  for await (const { columns, rows } of batches) {
    if (rows.length === 0) continue;
    const keys = distinct(columns);
    const objects = rows.map((row) => jsonText(Object.fromEntries(keys.map((key, index) => [key, row[index]]))));
    yield `${started ? "," : "["}\n  ${objects.join(",\n  ")}`;
    started = true;
  }
  yield started ? "\n]\n" : "[]\n";
}

async function* asCsv(batches: AsyncIterable<Batch>): AsyncGenerator<string> {
  let started = false;
  for await (const { columns, rows } of batches) {
    yield lines((started ? rows : [columns, ...rows]).map((row) => row.map(csvCell).join(",") || '""'));
    started = true;
  }
}

function lines(texts: string[]): string {
  return texts.map((text) => `${text}\n`).join("");
}

/** A join can repeat a column's name, and an object would keep only the last. */
function distinct(names: string[]): string[] {
  const taken = new Set<string>();
  for (const name of names) {
    let key = name;
    for (let copy = 2; taken.has(key); copy++) key = `${name}_${copy}`;
    taken.add(key);
  }
  return [...taken];
}

/** What a spreadsheet runs, with the full-width forms that Excel accepts in East Asian locales. */
const FORMULA = /^(?:\t|\s*[=+\-@＝＋－＠])/;

function csvCell(cell: Cell): string {
  if (typeof cell !== "string") return String(cell ?? "");
  const text = printable(cell);
  const inert = FORMULA.test(text) && !/^-\d+$/.test(text) ? `'${text}` : text;
  // Some locales split on semicolons or tabs, which would start a new cell.
  return /[",;\t\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
