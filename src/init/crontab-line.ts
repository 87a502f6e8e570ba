import { existsSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { InputError } from "../errors.js";
import { packageFile } from "../files/package-file.js";
import { shellWord } from "../terminal/shell-word.js";

const MONDAY_MORNING = "17 4 * * 1";
const LOG = ".precedent/refresh.log";

/** Cron ends a command at a % that has no backslash. */
function quoted(text: string): string {
  if (/[\r\n]/.test(text)) throw new InputError("A crontab line cannot hold a path with a line break. Rename it.");
  return shellWord(text).replaceAll("%", "\\%");
}

/**
 * Cron gives a job almost no environment, so every path is absolute and PATH leads to `gh`, whose login is used: a
 * token does not belong in a crontab. The job prints only when it fails, which is when cron sends mail.
 */
export function crontabLine(configFile: string, searchPath: string): string {
  const folderOf = (program: string) => searchPath.split(delimiter).find((folder) => existsSync(join(folder, program)));
  const folders = new Set([folderOf("gh"), dirname(process.execPath), "/usr/bin", "/bin"].filter(Boolean));
  const refresh = [process.execPath, packageFile("dist/cli.js"), "refresh", "--config", configFile]
    .map(quoted)
    .join(" ");
  const path = `PATH=${quoted([...folders].join(":"))}`;
  const prepare = `cd ${quoted(dirname(configFile))} && mkdir -p ${dirname(LOG)}`;
  return `${MONDAY_MORNING} ${prepare} && ${path} ${refresh} >${LOG} 2>&1 || cat ${LOG}`;
}
