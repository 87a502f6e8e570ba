import { stringify } from "yaml";
import { z } from "zod";
import { configSchema } from "../config/config-schema.js";

export const SCHEMA_FILE = "precedent.schema.json";

type Schema = z.core.JSONSchema.JSONSchema;
type Values = Record<string, unknown>;

export function configJsonSchema(): Schema {
  const schema = z.toJSONSchema(configSchema, {
    io: "input",
    target: "draft-7",
    // A section whose settings are all commented out is null to an editor.
    override: ({ jsonSchema }) => jsonSchema.properties && Object.assign(jsonSchema, { type: ["object", "null"] }),
  });
  return { title: "precedent's config", ...schema };
}

/** The chosen values, and every other setting commented out at its default. Both come from the schema. */
export function renderConfig(chosen: Values): string {
  const lines = [
    `# yaml-language-server: $schema=${SCHEMA_FILE}`,
    "## A line with one # is a setting at its default. Paths are relative to this file.",
    "",
    ...renderSettings(configJsonSchema(), chosen, configSchema.parse({}), ""),
  ];
  return `${lines.join("\n").trimEnd()}\n`;
}

function renderSettings({ properties = {} }: Schema, chosen: Values, defaults: Values, indent: string): string[] {
  return Object.entries(properties as Record<string, Schema>).flatMap(([key, setting]) => {
    const start = indent + (chosen[key] === undefined ? "# " : "");
    const about = [setting.description, choicesOf(setting)].filter(Boolean).join(" ");
    const lines = setting.properties
      ? [`${indent}${key}:`, ...renderSettings(setting, inside(chosen, key), inside(defaults, key), `${indent}  `)]
      : [`${start}${key}: ${inlineYaml(chosen[key] ?? defaults[key])}`.trimEnd()];
    return [...(about ? [`${indent}## ${about}`] : []), ...lines, ...(indent ? [] : [""])];
  });
}

const inside = (values: Values, key: string) => (values[key] ?? {}) as Values;

function choicesOf(setting: Schema): string {
  const { enum: choices } = (setting.items ?? setting) as Schema;
  return choices ? `Choices: ${choices.join(", ")}.` : "";
}

function inlineYaml(value: unknown): string {
  if (value === undefined) return "";
  return stringify(value, { collectionStyle: "flow", flowCollectionPadding: false, lineWidth: 0 }).trim();
}
