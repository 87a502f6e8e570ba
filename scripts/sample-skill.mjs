// Mines the sample into generated-skills/ from nothing, so that the example shows today's mining and wording.
import "./ready.mjs";
import { rmSync } from "node:fs";
import { fileURLToPath } from "node:url";

const out = fileURLToPath(new URL("../generated-skills", import.meta.url));
rmSync(`${out}/makebelieve-review-diffusion`, { recursive: true, force: true });
process.argv.push("mine", "--sample", "--category", "diffusion", "--yes", "--out", out);
await import("../dist/cli.js");
