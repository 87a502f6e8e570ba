import type { Change, ChangedFile, Snapshot } from "../../change/change.js";
import { languageOf } from "../../change/source/languages.js";
import { maskSource } from "../../change/source/mask-source.js";
import { squeezeSpace } from "../../text/clip.js";
import { redactRows } from "../../text/sanitise/redact-lines.js";
import { wordsOf } from "../../text/words.js";
import { clipRow, firstThatFit, tokensOfRows } from "./fit-context.js";
import { type LookUp, rowsOfLookUps } from "./look-up.js";

/** Each costs a search of the repository. */
const MAX_NAMES = 100;
const MATCHES_READ = 400;
const MATCH_CHARACTERS = 160;
const MAX_SIGNATURE_LENGTH = 4000;

/** A name before a parameter list: plain, generic, or given a function as its value. */
const OPENER = /\b([A-Za-z_]\w{0,80})(?:<[^()<>\n]{0,80}>|\[[^()[\]\n]{0,80}\]| ?= ?(?:async ?)?(?:function ?)?)? ?\(/g;
const TYPE = /\b(?:class|struct|interface|trait|enum)[ \t]{1,4}([A-Za-z_]\w{0,80})/g;
const AFTER_KEYWORD =
  /\b(?:def|function|fn|func|fun|sub|#[ \t]{0,4}define)\*?[ \t]{1,4}(?:\([^()]{1,80}\) |\w{1,40}\.)?$/;
const IN_EXPRESSION = /[.(]\s?$|\b(?:if|for|while|switch|match|new)\b/;
const BEFORE_BODY = /^[\s\w:<>[\]|&*?,.-]{0,200}?(?:\{|=>)/;
/** What stands before the name in a prototype: a type, and nothing that makes it a call. */
const AFTER_TYPE = /^\s{0,40}(?!return\b|else\b|throw\b|new\b|await\b)\w[\w\s:<>,]{0,200}[\s*&]$/;
const NO_NAME =
  /^(?:if|for|while|switch|catch|with|return|function|func|async|match|using|lock|foreach|sizeof|synchronized|try)$|^[Tt]est/;
const CONSTRUCTOR = /^(?:__init__|__new__|constructor|initialize)$/;

export interface Callers {
  lookUps: LookUp[];
  /** The changed definitions whose uses are not shown. */
  unshown: string[];
}

/**
 * The uses of each definition whose signature the change alters or removes. A broken caller, or a sibling that must keep the
 * same signature, is outside the diff, where a model may not think to look.
 */
export async function findCallers({ snapshots }: Change, files: ChangedFile[], room: number): Promise<Callers> {
  if (!snapshots?.head.search) return { lookUps: [], unshown: [] };
  const names = [...new Set((await Promise.all(files.map((file) => alteredIn(file, snapshots)))).flat())];
  const changed = new Set(files.map(({ path }) => path));
  const callers: Callers = { lookUps: [], unshown: names.slice(MAX_NAMES) };
  const searched = names.slice(0, MAX_NAMES);
  let left = room;
  for (const [index, name] of searched.entries()) {
    const uses = (await snapshots.head.search(name, MATCHES_READ))
      .filter(({ text }) => wordsOf(text).includes(name))
      .sort((a, b) => Number(changed.has(a.path)) - Number(changed.has(b.path)));
    const all = redactRows(uses).map(
      ({ path, line, text }) => `${path}:${line}| ${clipRow(text.trim(), MATCH_CHARACTERS)}`,
    );
    const heading = `SEARCH ${name}`;
    const share = left / (searched.length - index) - tokensOfRows([heading]);
    const shown = all.slice(0, Math.max(1, firstThatFit(all, share).length));
    const more = all.length > shown.length ? [`[${all.length - shown.length} more]`] : [];
    const lookUp = { heading, rows: all.length > 0 ? [...shown, ...more] : ["[no match]"] };
    const size = tokensOfRows(rowsOfLookUps([lookUp]));
    if (size > left) callers.unshown.push(name);
    else {
      callers.lookUps.push(lookUp);
      left -= size;
    }
  }
  return callers;
}

/** Whole files are compared, because the line with a definition's name is often not in the hunk that adds its parameter. */
async function alteredIn({ path, oldPath, status }: ChangedFile, { base, head }: Record<"base" | "head", Snapshot>) {
  if (status === "added" || status === "copied") return [];
  const [before = "", after = ""] = await Promise.all([base.read(oldPath), head.read(path)]);
  const kept = new Set(signaturesIn(path, after).map(({ text }) => text));
  return signaturesIn(oldPath, before).flatMap(({ name, text }) => (kept.has(text) ? [] : name));
}

/** `name` is what a caller writes. `text` has the type that the definition follows, since two may have a like method. */
function signaturesIn(path: string, source: string): { name: string; text: string }[] {
  const language = languageOf(path);
  if (!language) return [];
  const { code, literal } = maskSource(source, language, false);
  const types = [...code.matchAll(TYPE)].map(({ 1: name = "", index }) => ({ name, index }));
  let nextType = 0;
  const functions = [...code.matchAll(OPENER)].flatMap(({ 0: opener, 1: name = "", index }) => {
    while ((types[nextType]?.index ?? Number.POSITIVE_INFINITY) < index) nextType++;
    const close = closingOf(code, index + opener.length);
    if (close === undefined || NO_NAME.test(name)) return [];
    const before =
      code
        .slice(Math.max(0, index - 200), index)
        .split("\n")
        .at(-1) ?? "";
    const after = code.slice(close, close + 220);
    if (!isDefinition(before, after, language.name)) return [];
    const owner = types[nextType - 1]?.name ?? "";
    const signature = before + literal.slice(index, close) + (/^[^\n{;]*/.exec(after)?.[0] ?? "");
    const text = `${/^\s/.test(before) ? owner : ""} ${squeezeSpace(signature).replace(/\s|,(?= ?\))/g, "")}`;
    return { name: (CONSTRUCTOR.test(name) && owner) || name, text };
  });
  return [...types.map(({ name }) => ({ name, text: name })), ...functions].filter(
    ({ name }) => !/^(?:__|Test)/.test(name),
  );
}

/** By what stands before the name on its line, and after the parameters. Anything else is a call. */
function isDefinition(before: string, after: string, language: string): boolean {
  if (AFTER_KEYWORD.test(before)) return true;
  if (language === "python" || IN_EXPRESSION.test(before)) return false;
  const [restOfLine = "", nextLine = ""] = after.split("\n");
  const hasBody = BEFORE_BODY.test(restOfLine) || nextLine.trim().startsWith("{");
  return hasBody || (AFTER_TYPE.test(before) && /^[\s\w()]{0,200};/.test(after));
}

/** Just past the parenthesis that closes the one before `start`. */
function closingOf(code: string, start: number): number | undefined {
  let depth = 1;
  for (let at = start; at < Math.min(code.length, start + MAX_SIGNATURE_LENGTH); at++) {
    if (code[at] === "(") depth++;
    else if (code[at] === ")" && --depth === 0) return at + 1;
  }
  return undefined;
}
