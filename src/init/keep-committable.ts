import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { runGit } from "../change/target/git.js";
import { groupBy } from "../collections.js";
import { note, printable, warn } from "../terminal/output.js";
import { showPath } from "../terminal/show-path.js";
import { clipList } from "../text/clip.js";
import { linesToAppend } from "../text/lines.js";

/** Such a pattern is about a kind of file, and was not written with ours in mind. */
const BY_EXTENSION = /^(?:\*\*\/)?\*\.\w+$/;

interface Ignored {
  file: string;
  pattern: string;
  /** The pattern's file and line. */
  source: string;
}

/**
 * For files that we wrote and that belong in the repository. One that git ignores for its extension gets an exception
 * beside it. One that is ignored by name, or with its folder, may be so on purpose, and is only named.
 */
export async function keepCommittable(written: string[]): Promise<void> {
  const files = written.filter((file) => existsSync(file) && !file.endsWith(".bak"));
  const folders = [...groupBy(files, (file) => dirname(file))];
  const ignored = (await Promise.all(folders.map(([folder, some]) => ignoredIn(folder, some)))).flat();

  for (const { file, pattern } of ignored.filter((each) => BY_EXTENSION.test(each.pattern))) {
    const exceptions = join(dirname(file), ".gitignore");
    appendLine(exceptions, `!/${basename(file).replace(/[\\*?[]/g, "\\$&")}`);
    note(
      printable(
        `git ignores ${pattern}, so ${showPath(exceptions)} now makes an exception for ${basename(file)}. Commit both.`,
      ),
    );
  }
  const deliberate = ignored.filter(({ pattern }) => !BY_EXTENSION.test(pattern));
  for (const [rule, some] of groupBy(deliberate, ({ pattern, source }) => `"${pattern}" in ${source}`)) {
    const names = clipList(
      some.map(({ file }) => showPath(file)),
      2,
    );
    warn(
      `git ignores ${names}, because of ${rule}, so nobody else will get it. Change that line, or use git add --force.`,
    );
  }
}

/** Nothing is ignored outside a repository or without git, nor is a file that is tracked. */
async function ignoredIn(cwd: string, files: string[]): Promise<Ignored[]> {
  const input = files.map((file) => `./${basename(file)}\0`).join("");
  const result = await runGit(["check-ignore", "--verbose", "-z", "--stdin"], { cwd, input }).catch(() => undefined);
  const fields = result?.stdout.toString().split("\0") ?? [];
  const ignored: Ignored[] = [];
  while (fields.length > 4) {
    const [source, line, pattern = "", name = ""] = fields.splice(0, 4);
    if (!pattern.startsWith("!")) ignored.push({ file: join(cwd, name), pattern, source: `${source}:${line}` });
  }
  return ignored;
}

function appendLine(file: string, line: string): void {
  const text = existsSync(file) ? readFileSync(file, "utf8") : "";
  appendFileSync(file, linesToAppend(text, [line]));
}
