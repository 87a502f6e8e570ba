/** The library. docs/formats.md describes it; everything else in the package may change. */
export { IncompleteError, InputError } from "./errors.js";
export type { ImportReport } from "./import/import-dumps.js";
export type { GivenSkill as Skill } from "./library/given-skill.js";
export { type MineOptions, mine } from "./library/mine.js";
export { importHistory, openSample, openStore, type Store } from "./library/open.js";
export { render } from "./library/render.js";
export { type ReviewOptions, review } from "./library/review.js";
export type { Finding, Review } from "./review/review.js";
export { readSkill } from "./skill/read-skill.js";
export type { Evidence, Rule } from "./skill/skill-schema.js";
