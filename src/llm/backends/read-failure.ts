import { clip, squeezeSpace } from "../../text/clip.js";
import { parseJson } from "../../text/parse-json.js";
import { redactSecrets } from "../../text/sanitise/redact-secrets.js";
import { type ModelReply, REFUSED, TOO_LONG } from "../backend.js";

/** Servers agree on neither the shape of an error nor its words, and the CLIs pass on whatever theirs said. */

const OVER_CONTEXT = new RegExp(
  [
    /context[ _](length|size|window|limit)|context overflow/,
    /(maximum|max)[ _](model|prompt|input|sequence)[ _](len|tokens)/,
    /(prompt|input|request|messages?) (is |was )?too (long|large)/,
    /(input|prompt) (token count|tokens|length).{0,40}(exceed|must be)|range of input length/,
    /reduce the length|exceeded model token limit|too many (input )?tokens in|tokens \+ `max_new_tokens`/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "i",
);

const FILTERED = /content[ _](filter|management policy|policy|exists risk)|was flagged|data_inspection_failed/i;

/** Groq checks the answer after it was generated, and reports a miss as a bad request. */
const MISSED_SCHEMA = /json_validate_failed/;

const MAX_SHOWN = 400;

/** A validation error can quote the whole request after its reason, and others' words must not be taken for the server's. */
const MAX_READ = 1000;

/** The server's own words in the body of an error, on one line. */
export function reasonIn(body: string): string {
  return squeezeSpace(wordsIn(body).slice(0, MAX_READ));
}

function wordsIn(value: unknown): string {
  if (typeof value === "string") {
    const nested = parseJson(value);
    return wordsIn(nested) || withoutMarkup(value);
  }
  if (Array.isArray(value)) return value.map(wordsIn).join("; ");
  if (typeof value !== "object" || !value) return "";
  // `detail`, `loc` and `msg` are FastAPI's. OpenRouter keeps its provider's error in `metadata.raw`.
  const { error, errors, message, detail, loc, msg, metadata, raw, code, param } = value as Record<string, unknown>;
  const place = Array.isArray(loc) ? loc.join(".") : "";
  const words = [error, errors, message, detail, place, msg, metadata, raw].map(wordsIn).filter(Boolean).join(": ");
  const labels = [code, param].filter((label) => typeof label === "string" && !words.includes(label));
  return labels.length > 0 ? `${words} (${labels.join(", ")})` : words;
}

/** Of a web page the title is kept, and of a stack trace the exception. */
function withoutMarkup(text: string): string {
  if (/^\s*<(!doctype|html|head|body|\?xml)/i.test(text)) {
    const title = /<(?:title|h1)>([^<]{1,200})</i.exec(text)?.[1];
    return title ? `with a web page (${title.trim()})` : "with a web page";
  }
  const [before = "", ...traces] = text.split("Traceback (most recent call last):");
  const exception = traces.at(-1)?.trim().split("\n").at(-1) ?? "";
  return `${before.split(/\n[ \t]+at /, 1)[0]} ${exception}`.trim();
}

export function showReason(reason: string): string {
  return clip(redactSecrets(reason), MAX_SHOWN).replace(/\.$/, "");
}

export function isOverContext(reason: string): boolean {
  return OVER_CONTEXT.test(reason);
}

/** A failure that one question caused, as a reply to retry in parts. Undefined when any question would fail alike. */
export function asBadReply(reason: string): ModelReply | undefined {
  if (isOverContext(reason)) return turnedAway(TOO_LONG, reason);
  if (FILTERED.test(reason)) return turnedAway(REFUSED, reason);
  return MISSED_SCHEMA.test(reason) ? turnedAway("the reply does not fit the schema", reason) : undefined;
}

export function turnedAway(problem: string, reason: string): ModelReply {
  return { text: "", problem: `${problem}; the server said: ${showReason(reason)}`, tokens: { input: 0, output: 0 } };
}
