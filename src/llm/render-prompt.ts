import { z } from "zod";
import { loadTemplate } from "../text/load-template.js";
import type { Prompt } from "./model.js";

/** The instructions end with the schema, because llama.cpp enforces it without showing it to the model. */
export function renderPrompt(prompt: Prompt<unknown>, overrides: string | undefined) {
  const schema = portableSchema(prompt.schema);
  const render = (template: string, values: object) =>
    loadTemplate(`prompts/${template}.hbs`, { overrides, format: "plain" })(values).trim();
  const task = render(prompt.template, prompt.values ?? {});
  const instructions = render("frame", { task, schema: JSON.stringify(schema) });
  const shared = prompt.shared && { preamble: render("preamble", {}), data: presentData(prompt.shared) };
  return { schema, instructions, shared };
}

/** JSON keeps others' text inside strings, where it can neither start a line nor close the element. */
export function presentData(data: Record<string, unknown>): string {
  const show = (value: unknown) =>
    Array.isArray(value) && value.length > 0
      ? `[\n${value.map((element) => JSON.stringify(element)).join(",\n")}\n]`
      : JSON.stringify(value);
  const fields = Object.entries(data)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${JSON.stringify(name)}: ${show(value)}`);
  const json = `{\n${fields.join(",\n")}\n}`.replace(/<(?=\/?data\b)/gi, "\\u003c");
  return `<data>\n${json}\n</data>`;
}

/** Anthropic refuses bounds, and the claude CLI refuses `$schema`. zod still checks them in the reply. */
const UNPORTABLE = [
  "minimum",
  "maximum",
  "exclusiveMinimum",
  "exclusiveMaximum",
  "minLength",
  "maxLength",
  "minItems",
  "maxItems",
  "pattern",
  "default",
] as const;

function portableSchema(schema: z.ZodType): Record<string, unknown> {
  const { $schema: _, ...portable } = z.toJSONSchema(schema, {
    target: "draft-7",
    override({ jsonSchema }) {
      for (const keyword of UNPORTABLE) delete jsonSchema[keyword];
    },
  });
  return portable;
}
