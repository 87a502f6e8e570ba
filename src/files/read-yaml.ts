import { statSync } from "node:fs";
import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument } from "yaml";
import type { z } from "zod";
import { InputError, messageOf } from "../errors.js";
import { readText } from "./read-text.js";

const MAX_BYTES = 4 * 2 ** 20;

/** Reads a YAML file that a person may have typed. A mistake is reported with its line. */
export function readYaml<T>(file: string, schema: z.ZodType<T>): T {
  if (statSync(file).size > MAX_BYTES) throw new InputError(`${file} is over the limit of 4 MiB. Check the path.`);
  return parseYaml(readText(file), file, schema).value;
}

/** The document keeps the user's comments, for callers that write the file back. */
export function parseYaml<T>(text: string, file: string, schema: z.ZodType<T>): { value: T; document: Document } {
  const lineCounter = new LineCounter();
  const document = parseDocument(text.replace(/\r\n?/g, "\n"), { lineCounter, prettyErrors: false });
  const mistake = (offset: number, problem: string) =>
    new InputError(`${file}:${lineCounter.linePos(offset).line}: ${problem}. Correct it and run the command again.`);

  const [syntaxError] = document.errors;
  if (syntaxError) throw mistake(syntaxError.pos[0], syntaxError.message);

  let data: unknown;
  try {
    // A key with nothing after it, as when its entries are commented out, counts as absent.
    data = document.toJS({ reviver: (_key, value) => value ?? undefined });
  } catch (error) {
    throw mistake(0, messageOf(error));
  }

  // A schema that is used once only loses time by compiling itself.
  const result = schema.safeParse(data ?? {}, { jitless: true });
  if (result.success) return { value: result.data, document };
  const [issue] = result.error.issues as [z.core.$ZodIssue];
  const path = issue.code === "unrecognized_keys" ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
  const subject = issue.path.length > 0 ? `${issue.path.join(".")}: ` : "";
  throw mistake(offsetOf(document, path), subject + issue.message);
}

/** Where the entry at `path` starts, or the nearest enclosing one that exists. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return 0;
  const parentPath = path.slice(0, -1);
  const parent = document.getIn(parentPath, true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
    : document.getIn(path, true);
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, parentPath);
}
