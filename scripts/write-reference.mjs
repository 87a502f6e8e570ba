// Writes docs/reference.md from the commands and the config's schema.
import "./ready.mjs";
import { writeFileSync } from "node:fs";

// dist/ exists only once ready.mjs has run.
const { renderReference } = await import("./render-reference.mjs");
writeFileSync(new URL("../docs/reference.md", import.meta.url), await renderReference());
