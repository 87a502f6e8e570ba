import {
  type Alias,
  type Document,
  isMap,
  isNode,
  isScalar,
  Lexer,
  LineCounter,
  parseDocument,
  type SchemaOptions,
  visit,
} from "yaml";
import type { z } from "zod";
import { InputError, messageOf } from "../errors.js";
import { readText } from "./read-text.js";

/** Far above any catalogue pack that ships. Memory goes by tokens: a million of them fill a 256 MiB heap. */
const MAX_MIB = 2;
const MAX_TOKENS = 100_000;

/** YAML takes an unquoted `*.py` for an alias, and `!docs/**` for a tag on an empty value. */
const NEEDS_QUOTES = "a value that starts with * or ! must be in quotes";

/** What pasting from a web page or a chat brings along. The parser would blame something else. */
const PASTED: [RegExp, string][] = [
  [/^[ -]*(?:\w[\w-]{0,80}:)?\u00a0/m, "it has a non-breaking space where YAML needs a plain one"],
  [/^```/m, "a Markdown fence (```) is not YAML"],
];

/** Reads a YAML file that a person may have typed. A mistake is reported with its line. */
export function readYaml<T>(file: string, schema: z.ZodType<T>, options?: SchemaOptions): T {
  return parseYaml(readText(file, MAX_MIB), file, schema, options).value;
}

/** The document keeps the user's comments, for callers that write the file back. */
export function parseYaml<T>(
  text: string,
  file: string,
  schema: z.ZodType<T>,
  options?: SchemaOptions,
): { value: T; document: Document } {
  refuseOversized(text, file);
  const lineCounter = new LineCounter();
  const source = text.replace(/\r\n?/g, "\n");
  const document = parseDocument(source, { ...options, lineCounter, prettyErrors: false });
  const mistake = (offset: number, problem: string) => {
    const [pattern, cause = problem] = PASTED.find(([each]) => each.test(source)) ?? [];
    const { line } = lineCounter.linePos(pattern ? source.search(pattern) : offset);
    return new InputError(`${file}:${line}: ${cause}. Correct it and run the command again.`);
  };

  const tag = document.warnings.find(({ code }) => code === "TAG_RESOLVE_FAILED");
  if (tag) throw mistake(tag.pos[0], NEEDS_QUOTES);
  const [syntaxError] = document.errors;
  if (syntaxError) throw mistake(syntaxError.pos[0], explainYamlError(syntaxError.message));

  let data: unknown;
  try {
    // A key with nothing after it, as when its entries are commented out, counts as absent.
    data = document.toJS({ reviver: (_key, value) => value ?? undefined });
  } catch (error) {
    const alias = error instanceof ReferenceError ? findStrayAlias(document) : undefined;
    throw mistake(alias?.range?.[0] ?? 0, alias ? NEEDS_QUOTES : explainYamlError(messageOf(error)));
  }

  const result = schema.safeParse(data ?? {}, { error: explain });
  if (result.success) return { value: result.data, document };
  const [issue] = result.error.issues as [z.core.$ZodIssue];
  const path = issue.code === "unrecognized_keys" ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
  const subject = issue.path.length > 0 ? `${issue.path.join(".")}: ` : "";
  throw mistake(offsetOf(document, path), subject + issue.message);
}

function refuseOversized(text: string, file: string): void {
  if (text.length <= MAX_TOKENS) return;
  const over = (limit: string) =>
    new InputError(`${file} is over the limit of ${limit}. Check that it is the right file.`);
  if (text.length > MAX_MIB * 2 ** 20) throw over(`${MAX_MIB} MiB`);
  let tokens = 0;
  for (const _token of new Lexer().lex(text)) if (++tokens > MAX_TOKENS) throw over("100,000 YAML tokens");
}

function findStrayAlias(document: Document): Alias | undefined {
  const anchors = new Set<string | undefined>();
  let stray: Alias | undefined;
  visit(document, {
    Value: (_key, { anchor }) => void anchors.add(anchor),
    Alias(_key, alias) {
      if (!anchors.has(alias.source)) stray ??= alias;
    },
  });
  return stray;
}

/** The parser's only limit on nesting is the stack, which an alias inside its own anchor also fills. */
function explainYamlError(message: string): string {
  return message.includes("call stack") ? "it is nested too deeply, or contains itself" : message;
}

/** Zod's own words for the commonest mistakes do not say what to write instead. */
function explain(issue: z.core.$ZodRawIssue): string | undefined {
  const { shape } = (issue.inst ?? {}) as Partial<z.ZodObject>;
  const known = shape ? `; the keys here are ${Object.keys(shape).join(", ")}` : "";
  if (issue.code === "unrecognized_keys") return `"${issue.keys[0]}" is not a key${known}`;
  if (issue.code !== "invalid_type") return undefined;
  if (issue.expected === "number") return "expected a number, with no separators or unit";
  return ["object", "record"].includes(issue.expected) ? `expected lines of "key: value"${known}` : undefined;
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
