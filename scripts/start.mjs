import "./ready.mjs";

// Without `--`, npm keeps the options for itself, and the command would run without them.
const kept = ["sample", "repo", "category", "db", "llm"].find((name) => process.env[`npm_config_${name}`]);
if (kept) {
  console.error(`error: npm took --${kept} for itself. Put -- first, as in npm start -- review --sample.`);
  process.exit(2);
}

const demo = process.argv.length === 2;
if (demo) {
  // Git ignores .precedent/, so trying the command leaves the clone as it was.
  process.argv.push("mine", "--sample", "--category", "diffusion", "--yes", "--out", ".precedent/sample");
} else {
  // npm runs scripts in the package's folder; the user's paths are relative to where they typed the command.
  process.chdir(process.env.INIT_CWD ?? ".");
}

await import("../dist/cli.js");
if (demo && !process.exitCode) console.error("In this clone, type `npm start --` for `precedent`, or run `npm link`.");
