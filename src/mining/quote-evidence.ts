import { existsSync } from "node:fs";
import { knowPeople } from "../skill/know-people.js";
import type { Evidence, Rule } from "../skill/skill-schema.js";
import { commentBody } from "../store/find-evidence.js";
import { listLogins } from "../store/list-logins.js";
import { openStore } from "../store/open-store.js";
import { listPulls } from "../store/read-history.js";
import { scrub } from "../text/sanitise/scrub-text.js";
import { supportingQuote } from "./quote-comment.js";

/** The comment's words for the rule, fit for a skill, where the database at `db` has them. */
export function quoteEvidence(db: string, evidence: Evidence, rule: Rule): string | undefined {
  if (!existsSync(db)) return undefined;
  const store = openStore(db, "read");
  try {
    const body = commentBody(store, evidence);
    return body && scrub(supportingQuote(body, rule), knowPeople(listLogins(store), listPulls(store, evidence.repo)));
  } finally {
    store.close();
  }
}
