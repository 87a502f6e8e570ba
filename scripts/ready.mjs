// Installs and builds whatever is missing or stale. Its output goes to stderr, so that stdout stays the command's.
import { execFileSync, execSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const quietly = { cwd: root, stdio: ["ignore", 2, 2] };
const modified = (...path) => statSync(join(root, ...path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (!modified("node_modules", ".package-lock.json")) {
  console.error("Installing dependencies. SQLite may take a few minutes to compile.");
  execSync("npm ci", quietly);
}

// The build writes this file last.
const built = modified("dist", "THIRD-PARTY-LICENCES.txt");
const isNewer = (folder) =>
  readdirSync(join(root, folder), { recursive: true }).some((file) => modified(folder, file) > built);
if (["src", "templates/report/script"].some(isNewer)) {
  execFileSync(process.execPath, [join(root, "scripts", "build.mjs")], quietly);
}
