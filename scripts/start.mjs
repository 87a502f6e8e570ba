import "./ready.mjs";

// Git ignores .precedent/, so trying the command leaves the clone as it was.
if (process.argv.length === 2)
  process.argv.push("mine", "--sample", "--category", "diffusion", "--yes", "--out", ".precedent/sample");
// npm runs scripts in the package's folder; the user's paths are relative to where they typed the command.
else process.chdir(process.env.INIT_CWD ?? ".");

await import("../dist/cli.js");
