import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import { readText } from "../../files/read-text.js";
import type { StoredSkill } from "../read-skill.js";
import { type Edit, type ExportRequest, fingerprint, namesIn } from "./export-plan.js";

/** In each copy: a line for each file that we put there, with its fingerprint. */
const MANIFEST = ".precedent-export";

/** Decisions belong with the original, where mining reads them. */
const LEFT_BEHIND = /^\.|^curation\.yaml$|\.bak$/;

export function planCopies(folder: string, { root, skills }: ExportRequest): Edit[] {
  const parent = join(root, folder);
  const nameOf = ({ dir }: StoredSkill) => basename(realpathSync(dir));
  const gone = namesIn(parent).filter((name) => !skills.some((stored) => nameOf(stored) === name));
  return [
    ...skills
      .map((stored) => ({ from: stored.dir, to: join(parent, nameOf(stored)) }))
      // The skills may be mined straight into this folder, or linked from it.
      .filter(({ from, to }) => !existsSync(to) || realpathSync(to) !== realpathSync(from))
      .flatMap(({ from, to }) =>
        planCopy(to, new Map(filesIn(from).map((path) => [path, readFileSync(join(from, path))]))),
      ),
    ...gone
      .filter((name) => existsSync(join(parent, name, MANIFEST)))
      .flatMap((name) => planCopy(join(parent, name), new Map())),
  ];
}

/** Links are not followed: what they point at is no part of the skill. */
function filesIn(dir: string, prefix = ""): string[] {
  return readdirSync(join(dir, prefix), { withFileTypes: true })
    .filter((entry) => !LEFT_BEHIND.test(entry.name) && (entry.isFile() || entry.isDirectory()))
    .flatMap((entry) => (entry.isFile() ? prefix + entry.name : filesIn(dir, `${prefix}${entry.name}/`)))
    .sort();
}

function planCopy(dir: string, wanted: Map<string, Buffer>): Edit[] {
  const manifest = join(dir, MANIFEST);
  const recorded = new Set(existsSync(manifest) ? readText(manifest).split(/\r?\n/) : []);
  const present = new Map(
    (existsSync(dir) ? filesIn(dir) : []).map((path) => [path, fingerprint(readFileSync(join(dir, path)))]),
  );
  const isOurs = (path: string) => recorded.has(`${present.get(path)} ${path}`);

  const writes = [...wanted].map(([path, content]) => ({
    path: join(dir, path),
    content,
    losesEdits: present.has(path) && !isOurs(path) && present.get(path) !== fingerprint(content),
  }));
  const removals = [...present.keys()].filter((path) => !wanted.has(path) && isOurs(path));
  const listing = [...wanted].map(([path, content]) => `${fingerprint(content)} ${path}\n`).join("");
  return [
    ...writes,
    ...removals.map((path) => ({ path: join(dir, path), content: null })),
    { path: manifest, content: listing || null },
  ];
}
