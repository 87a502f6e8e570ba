import { z } from "zod";
import { count, date, numeric } from "./fields.js";

/** The API's address is no setting: a config travels with a repository, and must not say where a token goes. */
export const syncSettings = z.strictObject({
  since: date.optional().describe("Sync only the pulls updated on or after this date."),
  pulls: count.default(300).describe("How many recent merged pulls `mine` fetches for each category and repository."),
  recheckDays: numeric(z.int().min(0).max(36_500))
    .default(30)
    .describe("How long after a pull's last update its threads are checked for resolution. 0 turns that off."),
});
export type SyncSettings = z.infer<typeof syncSettings>;
