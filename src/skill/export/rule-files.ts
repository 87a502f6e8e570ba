import { statSync } from "node:fs";
import { join } from "node:path";
import { readText } from "../../files/read-text.js";
import { withLineEndsOf } from "../../text/lines.js";
import { scrub } from "../../text/sanitise/scrub-text.js";
import { type Edit, type ExportRequest, namesIn, readShared } from "./export-plan.js";
import { FRONT_MATTER, fillMarkedPart, findMarkedPart } from "./marked-part.js";
import { renderRules } from "./render-rules.js";
import { type Scope, splitByPaths } from "./scope-rules.js";

/** A host that reads a folder of Markdown files, each scoped by its front matter. */
export interface Host {
  folder: string;
  extension: string;
  frontMatter(scope: Scope): string[];
  room?: number;
}

export const orEverything = (globs: string[]) => (globs.length > 0 ? globs : ["**"]);

export const COPILOT: Host = {
  folder: ".github/instructions",
  extension: ".instructions.md",
  frontMatter: ({ globs }) => [`applyTo: "${orEverything(globs).join(",")}"`],
};

/** Cursor's header is not YAML: it takes quotes as part of a glob. With no globs, the agent goes by the description. */
export const CURSOR: Host = {
  folder: ".cursor/rules",
  extension: ".mdc",
  frontMatter: ({ topic, globs }) => [
    `description: ${`What reviewers ask for in ${scrub(topic)} changes`.replace(/[^\p{L}\p{N}]+/gu, " ")}`,
    `globs: ${topic ? globs.join(",") : "**"}`.trimEnd(),
    "alwaysApply: false",
  ],
};

export function planRuleFiles(host: Host, request: ExportRequest): Edit[] {
  const folder = join(request.root, host.folder);
  const edits = request.skills
    .flatMap(({ skill }) => splitByPaths(skill, request.rulesPerSkill))
    .map((scope) => planFile(join(folder, scope.name + host.extension), scope, host, request));
  const stale = namesIn(folder)
    .filter((name) => name.endsWith(host.extension))
    .map((name) => join(folder, name))
    .filter((path) => !edits.some((edit) => edit.path === path) && statSync(path, { throwIfNoEntry: false })?.isFile());
  return [...edits, ...stale.flatMap(planRemoval)];
}

function planFile(path: string, scope: Scope, host: Host, request: ExportRequest): Edit {
  const text = readShared(path);
  const found = findMarkedPart(text, path);
  const wanted = withLineEndsOf(text, ["---", ...host.frontMatter(scope), "---", ""].join("\n"));
  const present = FRONT_MATTER.exec(found?.before ?? "")?.[0] ?? "";
  const unformatted = (yaml: string) => yaml.replace(/[\s"']/g, "").replace(",]", "]");
  const header = unformatted(present) === unformatted(wanted) ? present : wanted;
  const before = header + (found?.before.replace(FRONT_MATTER, "") ?? withLineEndsOf(text, "\n"));
  const rules = renderRules([scope], { path, heading: "#", detailed: true, room: host.room }, request);
  return {
    path,
    content: fillMarkedPart(text, { after: "", edited: false, ...found, before, indent: "" }, rules),
    losesEdits: found ? found.edited : text !== "",
  };
}

/** A file that an earlier export wrote. What the user added to it stays. */
function planRemoval(path: string): Edit[] {
  const found = findMarkedPart(readText(path), path);
  if (!found) return [];
  const rest = found.before + found.after;
  return [{ path, content: rest.replace(FRONT_MATTER, "").trim() === "" ? null : rest, losesEdits: found.edited }];
}
