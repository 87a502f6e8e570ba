import { existsSync, readFileSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { DEFAULT_DB } from "../config/find-config.js";
import { configJsonSchema, renderConfig, SCHEMA_FILE } from "./render-config.js";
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
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const gap = text === "" || text.endsWith("\n") ? "" : lineEnd;
  const added = missing.length === 0 ? "" : gap + missing.map((pattern) => pattern + lineEnd).join("");
  return { path, content: Buffer.concat([bytes, Buffer.from(added)]), theirs: false };
}
