import { z } from "zod";
import { packageFile } from "../files/package-file.js";
import { readYaml } from "../files/read-yaml.js";
import type { CommentKind } from "../vocabulary.js";

const names = z.array(z.string().toLowerCase());
const botsSchema = z.strictObject({ logins: names.transform((logins) => new Set(logins)), suffixes: names });
let bots: z.infer<typeof botsSchema> | undefined;

/** `type` is REST's `user.type` or GraphQL's `__typename`. */
export function isBot(login: string | null, type: string | null): boolean {
  if (type?.toLowerCase() === "bot") return true;
  if (login === null) return false;
  bots ??= readYaml(packageFile("data/bots.yaml"), botsSchema);
  const name = login.toLowerCase();
  return bots.logins.has(name) || bots.suffixes.some((suffix) => name.endsWith(suffix));
}

/** A GraphQL actor's login as REST spells it. */
export function restLogin(actor: { __typename: string; login: string } | null, kind?: CommentKind): string | null {
  if (actor?.__typename !== "Bot") return actor?.login ?? null;
  const name = actor.login.replace(/\[bot\]$/, "");
  const isCopilot = name === "Copilot" || (name === "copilot-pull-request-reviewer" && kind === "inline");
  return isCopilot ? "Copilot" : `${name}[bot]`;
}
