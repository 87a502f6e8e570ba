import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import { readText } from "../../files/read-text.js";
import { splitConflict } from "../../files/split-conflict.js";
import { looseFingerprint, withoutLayout } from "../fingerprint.js";
import { RULES_FILE, type StoredSkill } from "../read-skill.js";
import { renderSkill } from "../render-skill.js";
import { type Edit, type ExportRequest, fingerprint, namesIn } from "./export-plan.js";

/** In each copy: a line for each file that we put there, with its fingerprint. */
const MANIFEST = ".precedent-export";

/** Decisions belong with the original, where mining reads them. */
const LEFT_BEHIND = /^\.|^curation\.yaml$|\.bak$/;

export function planCopies(folder: string, { root, skills, templates }: ExportRequest): Edit[] {
  const parent = join(root, folder);
  const nameOf = ({ dir }: StoredSkill) => basename(realpathSync(dir));
  const gone = namesIn(parent).filter((name) => !skills.some((stored) => nameOf(stored) === name));
  return [
    ...skills
      .map((stored) => ({ ...stored, to: join(parent, nameOf(stored)) }))
      // The skills may be mined straight into this folder, or linked from it.
      .filter(({ dir, to }) => !existsSync(to) || realpathSync(to) !== realpathSync(dir))
      .flatMap((stored) => planCopy(stored.to, contentsOf(stored, templates))),
    ...gone
      .filter((name) => existsSync(join(parent, name, MANIFEST)))
      .flatMap((name) => planCopy(join(parent, name), new Map())),
  ];
}

/** A skill that was written by hand may be a rules.json alone, and an agent loads nothing without SKILL.md. */
function contentsOf({ dir, skill }: StoredSkill, templates?: string): Map<string, Buffer> {
  const rendered = existsSync(join(dir, "SKILL.md")) ? [] : [...renderSkill(skill, templates)];
  return new Map([
    ...rendered.map(([path, text]) => [path, Buffer.from(text)] as const),
    ...filesIn(dir).map((path) => [path, readFileSync(join(dir, path))] as const),
  ]);
}

/** Links are not followed: what they point at is no part of the skill. */
function filesIn(dir: string, prefix = ""): string[] {
  return readdirSync(join(dir, prefix), { withFileTypes: true })
    .filter((entry) => !LEFT_BEHIND.test(entry.name) && (entry.isFile() || entry.isDirectory()))
    .flatMap((entry) => (entry.isFile() ? prefix + entry.name : filesIn(dir, `${prefix}${entry.name}/`)))
    .sort();
}

/** A formatter may have been over the original, the copy or both. */
function likeness(path: string, content: Buffer): string {
  if (path.endsWith(".md")) return looseFingerprint(content.toString());
  return fingerprint(path.endsWith(".json") ? withoutLayout(content.toString()) : content);
}

function planCopy(dir: string, wanted: Map<string, Buffer>): Edit[] {
  const manifest = join(dir, MANIFEST);
  const listed = existsSync(manifest) ? readText(manifest) : "";
  const recorded = new Set(listed.split(/\r?\n/).filter((line) => /^[0-9a-f]{12} /.test(line)));
  const present = new Map((existsSync(dir) ? filesIn(dir) : []).map((path) => [path, readFileSync(join(dir, path))]));
  // An earlier release recorded the plain fingerprint of every file.
  const linesFor = (path: string, content: Buffer) =>
    [likeness(path, content), fingerprint(content)].map((print) => `${print} ${path}`);
  const recordOf = (path: string, content: Buffer) => linesFor(path, content).find((line) => recorded.has(line));
  // git has mixed the files of two exports, which then match neither.
  const isMerged = splitConflict(listed) !== undefined;
  const isOurs = ([path, content]: [string, Buffer]) =>
    recordOf(path, content) !== undefined || (isMerged && [...recorded].some((line) => line.slice(13) === path));
  const isAlike = (path: string) => {
    const [copy, original] = [present.get(path), wanted.get(path)];
    return copy !== undefined && original !== undefined && likeness(path, copy) === likeness(path, original);
  };
  const ours = new Set([...present].filter(isOurs).map(([path]) => path));

  // Markdown that differs only in punctuation shows in rules.json, which has its checksums. So that is written last.
  const isCurrent = isAlike(RULES_FILE);
  const writes = [...wanted]
    .filter(([path]) => !(isCurrent && isAlike(path)))
    .sort(([a], [b]) => Number(a === RULES_FILE) - Number(b === RULES_FILE))
    .map(([path, content]) => ({
      path: join(dir, path),
      content,
      losesEdits: present.has(path) && !ours.has(path) && !isAlike(path),
    }));
  const removals = [...[...ours].filter((path) => !wanted.has(path)), ...(wanted.size === 0 ? [".gitignore"] : [])];
  const lines = [...wanted].map(([path, content]) => recordOf(path, content) ?? linesFor(path, content)[0]);
  const known = [...present].filter(([path]) => ours.has(path)).map(([path, content]) => linesFor(path, content)[0]);
  const textOf = (some: unknown[]) => [...new Set(some)].map((line) => `${line}\n`).join("");
  return [
    ...writes,
    ...removals.map((path) => ({ path: join(dir, path), content: null })),
    { path: manifest, content: textOf(lines) || null, interim: textOf([...known, ...lines]) },
  ];
}
