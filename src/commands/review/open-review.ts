import { existsSync } from "node:fs";
import type { Change } from "../../change/change.js";
import type { Config } from "../../config/config-schema.js";
import { ALL } from "../../config/resolve-category.js";
import { asExpected } from "../../errors.js";
import { openSample } from "../../import/open-sample.js";
import { chooseSkills } from "../../review/choose-skills.js";
import { guardCheckout, type OpenedChange, withoutUntracked } from "../../review/guard-checkout.js";
import { trustedConfig } from "../../review/open-trusted.js";
import type { Pass } from "../../review/pass.js";
import type { ReviewRequest } from "../../review/review-change.js";
import { openStore, type Store } from "../../store/open-store.js";
import { note, warn } from "../../terminal/output.js";
import type { ChangeFlags } from "./options.js";

interface OpenedReview {
  config: Config;
  /** What the change's author wrote, and is not trusted. */
  edits: Change;
  guards: Pass[];
  request: ReviewRequest & { settings: Config["review"] };
}

/** The config, skills and history for a change, none of them as the change would have them. The caller closes the store. */
export async function openReview(opened: OpenedChange, options: ChangeFlags): Promise<OpenedReview> {
  const edits = withoutUntracked(opened);
  const config = await trustedConfig(edits, options.config);
  const { change, passes: guards } = await guardCheckout(opened, config, options);
  const { skills, route, rejected } = await chooseSkills({ change, edits }, config, options);
  const store = await openStoreIfAny(config, options);
  if (store && options.sample && skills.length === 0) {
    note("No skill of the sample is on disk, so one is mined in memory.");
    const { sampleSkills } = await import("../../query/sample-skills.js");
    skills.push(...(await sampleSkills(store, [ALL])));
  }
  return { config, edits, guards, request: { change, skills, route, rejected, store, settings: config.review } };
}

/** A review needs no database: without one, the report lists the search for past feedback as not run. */
async function openStoreIfAny(config: Config, { db, sample }: ChangeFlags): Promise<Store | undefined> {
  if (sample) return openSample();
  if (!existsSync(db ?? config.db)) return undefined;
  try {
    return openStore(db ?? config.db, "read");
  } catch (error) {
    const failure = asExpected(error);
    if (!failure) throw error;
    warn(`the review goes on without ${db ?? config.db}: ${failure.message}`);
    return undefined;
  }
}
