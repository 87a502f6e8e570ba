import { posix } from "node:path";
import type { Change } from "../../change/change.js";
import { isProse } from "../../paths/file-kind.js";
import type { ReportedCheck } from "../review.js";
import { repositoryPath } from "./look-up.js";

export interface Guide {
  path: string;
  text: string;
}

/** CLAUDE.md often holds only an import of AGENTS.md, so it counts only where that is absent. */
const ENTRY_FILES = ["AGENTS.md", "CLAUDE.md"];

/** An AGENTS.md can link a whole manual, and every part of it costs a model's reading. */
const MAX_GUIDES = 20;
const MAX_CHARACTERS = 200_000;
const MAX_DEPTH = 20;

/** A Markdown link, a link definition, a path in backticks, or an @import. */
const LINK =
  /\]\(<([^<>\n]{1,300})>|\]\(([^()\s]{1,300})|^\[[^[\]\n]{1,100}\]: {0,3}(\S{1,300})|`([^`\s]{1,300})`|(?:^|\s)@(\S{1,300})/gm;

/** The current AGENTS.md of the root and of each changed folder, and the documents in the repository that they link. */
export async function readGuides({ files, snapshots }: Change): Promise<{ guides: Guide[]; skipped: ReportedCheck[] }> {
  const notRead = (detail: string) => ({ guides: [], skipped: [{ name: "project guides", detail }] });
  if (!snapshots) return notRead("a bare diff has no repository to read them from");
  const open = async (paths: (string | undefined)[]) => {
    for (const path of paths) {
      const text = path && (await snapshots.head.read(path));
      if (path && text?.trim()) return { path, text };
    }
  };

  const folders = [...new Set([".", ...files.flatMap(({ path }) => foldersOf(path))])];
  const opened = await Promise.all(folders.map((folder) => open(ENTRY_FILES.map((name) => posix.join(folder, name)))));
  const entries = opened.filter((entry) => entry !== undefined);
  if (entries.length === 0) return notRead("the repository has no AGENTS.md");

  const guides = new Map(entries.map((guide) => [guide.path, guide]));
  const skipped: ReportedCheck[] = [];
  let characters = entries.reduce((sum, { text }) => sum + text.length, 0);
  for (const entry of entries) {
    for (const [target, isLink] of linksOf(entry.text)) {
      const skip = (detail: string) => skipped.push({ name: `guide ${target}`, detail });
      const fromRoot = target.replace(/^\//, "");
      const guide = await open([posix.join(posix.dirname(entry.path), target), fromRoot].map(repositoryPath));
      if (!guide && isLink) skip(`${entry.path} links it, but the repository has no such file`);
      if (!guide || guides.has(guide.path)) continue;
      if (guides.size >= MAX_GUIDES || characters + guide.text.length > MAX_CHARACTERS) {
        skip(`the guides are over the limit of ${MAX_GUIDES} files or ${MAX_CHARACTERS / 1000},000 characters`);
        continue;
      }
      guides.set(guide.path, guide);
      characters += guide.text.length;
    }
  }
  return { guides: [...guides.values()], skipped };
}

function foldersOf(path: string): string[] {
  const names = path.split("/").slice(0, -1).slice(0, MAX_DEPTH);
  return names.map((_, index) => names.slice(0, index + 1).join("/"));
}

/** Each document that the text names, and whether it is a link, which ought to lead somewhere. */
function linksOf(text: string): Map<string, boolean> {
  const links = new Map<string, boolean>();
  for (const [, bracketed, inline, defined, ticked, imported] of text.matchAll(LINK)) {
    const link = bracketed ?? inline ?? defined;
    const [target = ""] = (link ?? ticked ?? imported?.replace(/[.,;]$/, "") ?? "").replaceAll("%20", " ").split("#");
    const isDocument = isProse(target) || /\.mdc$/i.test(target);
    if (isDocument && !target.includes(":")) links.set(target, links.get(target) || link !== undefined);
  }
  return links;
}
