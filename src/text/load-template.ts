import { existsSync } from "node:fs";
import { join } from "node:path";
import Handlebars from "handlebars";
import { InputError, messageOf } from "../errors.js";
import { packageFile } from "../files/package-file.js";
import { readText } from "../files/read-text.js";
import { plural } from "../terminal/output.js";
import { defuseForAgent } from "./sanitise/scrub-text.js";
import { blockQuote, codeBlock, codeSpan, inline, link, paragraphs, tableCell } from "./sanitise/to-markdown.js";

export interface TemplateOptions {
  /** The config's `templates` folder. A file there replaces the built-in one of the same relative path. */
  overrides?: string;
  /**
   * What `{{value}}` is made safe for; `{{{value}}}` is never changed. Markdown unless said. "agent" is Markdown that an
   * agent expands as it loads it.
   */
  format?: "markdown" | "agent" | "html" | "plain";
  helpers?: Record<string, Handlebars.HelperDelegate>;
}

/** Handlebars passes its own options last, and passes undefined for a missing value. */
function helper(write: (...texts: string[]) => string): Handlebars.HelperDelegate {
  return (...values: unknown[]) => write(...values.slice(0, -1).map((value) => String(value ?? "")));
}

const HELPERS = {
  text: helper(inline),
  cell: helper(tableCell),
  code: helper(codeSpan),
  codeBlock: helper(codeBlock),
  paragraphs: helper(paragraphs),
  quote: helper(blockQuote),
  link: helper(link),
  plural: helper((count, noun, nouns?: string) => plural(Number(count), noun, nouns)),
  day: helper((time) => time.slice(0, 10)),
};

/** Values are defused and the template is not, so that its author can still use a placeholder. */
const AGENT_HELPERS = Object.fromEntries(
  Object.entries(HELPERS).map(([name, write]) => [name, (...values: unknown[]) => defuseForAgent(write(...values))]),
);

/** Rewrites `{{value}}` as `{{text value}}`, so that a user's template is safe without knowing why. */
class SanitiseValues extends Handlebars.Visitor {
  override MustacheStatement(mustache: hbs.AST.MustacheStatement): void {
    if (!mustache.escaped || mustache.params.length > 0) return;
    mustache.params = [mustache.path];
    mustache.path = {
      type: "PathExpression",
      data: false,
      depth: 0,
      parts: ["text"],
      original: "text",
      loc: mustache.loc,
    };
  }
}

/** `name` is a path under templates/, such as `skill/SKILL.md.hbs`. */
export function loadTemplate(name: string, options: TemplateOptions = {}): (data: object) => string {
  const { overrides, format = "markdown", helpers } = options;
  if (overrides !== undefined && !existsSync(overrides)) {
    throw new InputError(`There is no templates folder at ${overrides}. Correct "templates" in the config.`);
  }
  const custom = overrides !== undefined && existsSync(join(overrides, name));
  const file = custom ? join(overrides, name) : packageFile(`templates/${name}`);
  let template: Handlebars.TemplateDelegate | undefined;
  return (data) => {
    try {
      template ??= compile(readText(file), format);
      return template(data, { helpers: { ...(format === "agent" ? AGENT_HELPERS : HELPERS), ...helpers } });
    } catch (error) {
      if (!custom) throw error;
      throw new InputError(`${file}: ${messageOf(error).replace(/\s+/g, " ")}. Correct the template.`);
    }
  };
}

function compile(source: string, format: TemplateOptions["format"]): Handlebars.TemplateDelegate {
  const program = Handlebars.parseWithoutProcessing(source.replaceAll("\r\n", "\n"));
  if (format === "markdown" || format === "agent") new SanitiseValues().accept(program);
  return Handlebars.compile(program, { noEscape: format !== "html" });
}
