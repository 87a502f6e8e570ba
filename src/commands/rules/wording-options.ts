import type { Command } from "commander";
import { path } from "../../config/fields.js";
import { InputError } from "../../errors.js";
import { type Wording, wordingSchema } from "../../skill/curation/curation-schema.js";
import { GRAMMARS } from "../../syntax/grammars.js";
import { CONCERNS, RULE_KINDS, SEVERITIES } from "../../vocabulary.js";
import { repeated } from "../options/common.js";

export interface WordingOptions {
  title?: string;
  why?: string;
  lookFor?: string[];
  antiPattern?: string;
  severity?: string;
  concern?: string;
  kind?: string;
  path?: string[];
  pattern?: string[];
  syntax?: string[];
  language?: string;
  fix?: string;
}

export function addWordingOptions(command: Command): Command {
  return command
    .option("--title <text>", "the rule, as one instruction")
    .option("--why <text>", "what goes wrong without it")
    .option("--look-for <text>", "a sign of the fault (repeatable)", repeated(String))
    .option("--anti-pattern <text>", "what the fault looks like")
    .option("--severity <severity>", SEVERITIES.join(", "))
    .option("--concern <concern>", CONCERNS.join(", "))
    .option("--kind <kind>", RULE_KINDS.join(", "))
    .option("--path <glob>", "where the rule applies (repeatable)", repeated(String))
    .option(
      "--pattern <regex>",
      "have review flag added lines that match, in RE2 syntax (repeatable)",
      repeated(String),
    )
    .option(
      "--syntax <pattern>",
      "have review flag code that matches this ast-grep pattern (repeatable)",
      repeated(String),
    )
    .option("--language <language>", `the language of --syntax: ${GRAMMARS.join(", ")}`)
    .option("--fix <template>", "the code that replaces a match of --syntax");
}

/** The flags that are not named as their field is. */
const FLAGS: Record<string, string> = {
  lookFor: "look-for",
  antiPattern: "anti-pattern",
  paths: "path",
  rule: "syntax",
};

export function parseWording(options: WordingOptions): Wording {
  const { title, why, lookFor, antiPattern, severity, concern, kind, path: paths, pattern } = options;
  const detectors = pattern || options.syntax || options.language || options.fix ? detectorsOf(options) : undefined;
  const given = { title, why, lookFor, antiPattern, severity, concern, kind, paths, detectors };
  const result = wordingSchema.safeParse(
    Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)),
  );
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const field = String(issue?.path[issue.path[0] === "detectors" ? 2 : 0]);
  throw new InputError(`--${FLAGS[field] ?? field}: ${issue?.message}. Correct it and run the command again.`);
}

function detectorsOf({ pattern = [], syntax = [], language, fix, path: globs }: WordingOptions) {
  if (syntax.length > 0 ? !language : (language ?? fix) !== undefined) {
    throw new InputError("--syntax and --language go together, and --fix needs both. Give the one that is missing.");
  }
  const paths = globs?.map((glob) => path.parse(glob));
  return [
    ...pattern.map((source) => ({ kind: "added-line", pattern: source, paths })),
    ...syntax.map((source) => ({
      kind: "syntax",
      language,
      rule: { pattern: source },
      paths,
      ...(fix !== undefined && { fix }),
    })),
  ];
}
