import { existsSync, readdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Config } from "../../config/config-schema.js";
import type { ExportTarget } from "../../config/export-settings.js";
import { InputError } from "../../errors.js";
import { writeAtomically } from "../../files/write-atomically.js";
import { warn } from "../../terminal/output.js";
import type { StoredSkill } from "../read-skill.js";
import { planAstGrep } from "./ast-grep.js";
import { planCodeRabbit } from "./coderabbit.js";
import { planCopies } from "./copy-skills.js";
import type { Edit, ExportRequest } from "./export-plan.js";
import { planRouter } from "./router.js";
import { COPILOT, CURSOR, planRuleFiles } from "./rule-files.js";
import { planAgentsMd, planBugbot } from "./shared-files.js";

export interface ExportOptions {
  /** Report the changes and make none. */
  dryRun?: boolean;
  /** Replace what was edited by hand. */
  force?: boolean;
  warn?: (message: string) => void;
}

export interface Exported {
  path: string;
  action: "write" | "remove";
}

const PLANNERS: Record<ExportTarget, (request: ExportRequest) => Edit[]> = {
  claude: (request) => planCopies(".claude/skills", request),
  agents: (request) => planCopies(".agents/skills", request),
  "agents-md": planAgentsMd,
  copilot: (request) => planRuleFiles(COPILOT, request),
  cursor: (request) => planRuleFiles(CURSOR, request),
  bugbot: planBugbot,
  coderabbit: planCodeRabbit,
  router: planRouter,
  "ast-grep": planAstGrep,
};

/** Makes the config's targets hold exactly these skills, and returns what changed. A refusal changes nothing. */
export function exportSkills(skills: StoredSkill[], config: Config, options: ExportOptions = {}): Exported[] {
  // No skills is a wrong folder or a failed run far more often than a wish to remove every export.
  if (skills.length === 0) return [];
  const { to, dir, rules, router } = config.export;
  const request: ExportRequest = {
    skills,
    targets: [...new Set(to)],
    root: resolve(config.root, dir),
    rulesPerSkill: rules,
    router: router && resolve(config.root, router),
    templates: config.templates,
    warn: options.warn ?? warn,
  };
  const edits = request.targets.flatMap((target) => PLANNERS[target](request)).filter(changesFile);
  const edited = edits.find((edit) => edit.losesEdits);
  if (edited && !options.force) {
    throw new InputError(
      `${edited.path} has text written by hand where the export goes. Move it elsewhere, or into a rule, then run precedent export --force.`,
    );
  }
  if (!options.dryRun) {
    for (const { path, interim } of edits) if (interim) writeAtomically(path, interim);
    edits.forEach(apply);
  }
  return edits.map(({ path, content }) => ({ path, action: content === null ? "remove" : "write" }));
}

/** Git may have changed the line ends. */
function changesFile({ path, content }: Edit): boolean {
  if (content === null) return existsSync(path);
  if (!existsSync(path)) return true;
  const plain = (bytes: Buffer) => bytes.toString("latin1").replaceAll("\r\n", "\n");
  return plain(readFileSync(path)) !== plain(Buffer.from(content));
}

function apply({ path, content }: Edit): void {
  if (content !== null) return void writeAtomically(path, content);
  rmSync(path);
  if (readdirSync(dirname(path)).length === 0) rmdirSync(dirname(path));
}
