// npm runs this after an install in the clone, but also for `npm pack` and `npm install --global`, with nothing installed.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

const { npm_config_global: global, npm_config_install_links: copies, _PACOTE_NO_PREPARE_: fromGit } = process.env;

// npm would link the command to its temporary clone, delete that, and report success.
if (fromGit && global === "true" && copies !== "true") {
  console.error("error: npm needs --install-links for a global install from git. Add it, or install a tarball.");
  process.exit(2);
}

if (existsSync("node_modules/typescript")) await import("./build.mjs");
// This runs the script again, which then builds.
else execSync("npm ci --global=false --dry-run=false --prefix .", { stdio: ["ignore", 2, 2] });
