import { z } from "zod";
import { getJson, Refused } from "../client/ask-rest.js";
import type { GitHub } from "../client/open-github.js";

/** GitHub folds the role "maintain" into write, and "triage" into read. */
const permissionReply = z.object({ permission: z.string() });

/**
 * Whether the person may push, or undefined when GitHub will not tell this login. It tells a workflow's token and
 * anybody who may push. A comment's association is no substitute: it hides an organisation's private members.
 */
export async function fetchAccess(github: GitHub, repo: string, login: string): Promise<boolean | undefined> {
  try {
    const path = `/repos/${repo}/collaborators/${encodeURIComponent(login)}/permission`;
    return ["admin", "write"].includes((await getJson(github, path, permissionReply)).permission);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return /is not a user/i.test(error.reason) ? false : undefined;
  }
}
