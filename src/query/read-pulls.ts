import { resolve } from "node:path";
import { loadConfig } from "../config/load-config.js";
import { loadCatalogue } from "../mining/load-catalogue.js";
import { keptReading, readFeedback } from "../mining/read-feedback.js";
import type { Store } from "../store/open-store.js";
import { findPull, withComments } from "../store/read-history.js";
import type { PullRef } from "../store/records.js";
import type { Reading } from "../store/save-readings.js";

/** What mining, with no model, would make of each comment on these pulls. */
export function readPulls(store: Store, refs: PullRef[], configFile?: string): Reading[] {
  if (refs.length === 0) return [];
  const { mining, root } = loadConfig(configFile);
  const catalogue = loadCatalogue(mining.packs.map((pack) => resolve(root, pack)));
  const readings: Reading[] = [];
  const pulls = refs.flatMap((ref) => findPull(store, ref) ?? []);
  for (const pull of withComments(store, pulls)) {
    const { feedback, dropped } = readFeedback(pull, catalogue, mining);
    readings.push(...dropped, ...feedback.map(keptReading));
  }
  return readings;
}
