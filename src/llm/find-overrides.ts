import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { packageFile } from "../files/package-file.js";

/** The user's prompt templates that replace no built-in one, so that no call uses them. */
export function strayPrompts(overrides: string | undefined): string[] {
  if (overrides === undefined || !existsSync(join(overrides, "prompts"))) return [];
  return readdirSync(join(overrides, "prompts"), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".hbs") && !existsSync(packageFile(`templates/prompts/${name}`)))
    .map((name) => join(overrides, "prompts", name))
    .sort();
}

/** The user's versions of these prompts, each named as a `Prompt` names its template. */
export function overriddenPrompts(overrides: string | undefined, templates: string[]): string[] {
  if (overrides === undefined) return [];
  return templates.map((name) => join(overrides, "prompts", `${name}.hbs`)).filter((file) => existsSync(file));
}
