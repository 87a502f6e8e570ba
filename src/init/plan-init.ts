import { existsSync, readFileSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { stringify } from "yaml";
import { z } from "zod";
import { configSchema } from "../config/config-schema.js";
import { DEFAULT_DB } from "../config/find-config.js";
import { linesToAppend } from "../text/lines.js";
import { renderWorkflow, type WorkflowFile } from "./render-workflow.js";

export interface InitRequest {
  /** Absolute, as is `repositoryRoot`. */
  configFile: string;
  /** Undefined outside a git repository. */
  repositoryRoot: string | undefined;
  settings: { db?: string } & Record<string, unknown>;
  workflows: WorkflowFile[];
  installFrom: string | undefined;
}

export interface PlannedFile {
  path: string;
  content: string | Buffer;
  /** Once it exists it is the user's, and only --force replaces it. */
  theirs: boolean;
}

const SCHEMA_FILE = "precedent.schema.json";

type Schema = z.core.JSONSchema.JSONSchema;
type Values = Record<string, unknown>;

export function planInit({ configFile, repositoryRoot, settings, workflows, installFrom }: InitRequest): PlannedFile[] {
  const folder = dirname(configFile);
  const root = repositoryRoot ?? folder;
  const config = relative(root, configFile).replaceAll(sep, "/");
  return [
    { path: configFile, content: renderConfig(settings), theirs: true },
    { path: join(folder, SCHEMA_FILE), content: `${JSON.stringify(configJsonSchema(), null, 2)}\n`, theirs: false },
    ...(repositoryRoot ? [planIgnores(join(folder, ".gitignore"), settings.db ?? DEFAULT_DB)] : []),
    ...workflows.map((file) => ({
      path: join(root, ".github", "workflows", file),
      content: renderWorkflow(file, { config, installFrom }),
      theirs: true,
    })),
  ];
}

function planIgnores(path: string, db: string): PlannedFile {
  const bytes = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
  const text = bytes.toString();
  const present = text.split("\n").map((line) => line.trim());
  const isOutside = db.startsWith("../") || isAbsolute(db);
  const wanted = isOutside ? [".precedent/"] : [`/${db}*`, ".precedent/"];
  const missing = wanted.filter((pattern) => !present.includes(pattern));
  return { path, content: Buffer.concat([bytes, Buffer.from(linesToAppend(text, missing))]), theirs: false };
}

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
