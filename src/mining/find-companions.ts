import type { Companion } from "../skill/companion-schema.js";
import type { Pull } from "../store/records.js";

/** What usually changes together, from the files of the category's merged pulls. */
export function findCompanions(_pulls: Pull[]): Companion[] {
  return [];
}
