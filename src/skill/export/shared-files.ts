import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Edit, type ExportRequest, readShared } from "./export-plan.js";
import { fillMarkedPart, findMarkedPart, type MarkedPart, newPartAt } from "./marked-part.js";
import { renderRules } from "./render-rules.js";
import { wholeSkill } from "./scope-rules.js";

/** Markdown files that the user also writes, in which all the skills share one marked part. */

/** Codex stops reading instructions at 32 KiB, and Bugbot cuts a file at 30,000 characters. */
const AGENTS_MD_LIMIT = 32 * 1024;
const BUGBOT_LIMIT = 30_000;

/** Codex's GitHub review reads the section of this name. */
const SECTION = "## Code Review Rules";

export function planAgentsMd(request: ExportRequest): Edit[] {
  const path = join(request.root, "AGENTS.md");
  if (existsSync(join(request.root, "AGENTS.override.md"))) {
    request.warn("Codex reads AGENTS.override.md in place of AGENTS.md, so it will not see the exported rules.");
  }
  const text = readShared(path);
  const section = findSection(text);
  const part = findMarkedPart(text, path) ?? newPartAt(text, section ?? text.length);
  const title = findSection(part.before) === undefined ? `${SECTION}\n\n` : "";
  // Agents load this file for every task, so it holds one line a rule.
  return [planPart(text, part, { path, title, heading: "###", detailed: false, limit: AGENTS_MD_LIMIT }, request)];
}

export function planBugbot(request: ExportRequest): Edit[] {
  const path = join(request.root, ".cursor", "BUGBOT.md");
  const text = readShared(path);
  const part = findMarkedPart(text, path) ?? newPartAt(text, text.length);
  return [planPart(text, part, { path, title: "", heading: "##", detailed: true, limit: BUGBOT_LIMIT }, request)];
}

interface Layout {
  path: string;
  title: string;
  heading: string;
  detailed: boolean;
  limit: number;
}

function planPart(text: string, part: MarkedPart, { title, limit, ...layout }: Layout, request: ExportRequest): Edit {
  const scopes = request.skills.map(({ skill }) => wholeSkill(skill, request.rulesPerSkill));
  const left = limit - Buffer.byteLength(fillMarkedPart(text, part, title));
  // A checkout with CRLF line ends adds a byte to every line.
  const room = left * 0.97;
  const rules = renderRules(
    scopes.filter(({ rules }) => rules.length > 0),
    { ...layout, room, statePaths: true },
    request,
  );
  return { path: layout.path, content: fillMarkedPart(text, part, title + rules), losesEdits: part.edited };
}

/** Where the section ends, if the text has it. */
function findSection(text: string): number | undefined {
  let [offset, inside, fenced] = [0, false, false];
  for (const line of text.split(/(?<=\n)/)) {
    if (/^ {0,3}(```|~~~)/.test(line)) fenced = !fenced;
    else if (!fenced && inside && /^##? /.test(line)) return offset;
    else if (!fenced && line.trim().toLowerCase() === SECTION.toLowerCase()) inside = true;
    offset += line.length;
  }
  return inside ? offset : undefined;
}
