import { findRootIfAny } from "../change/target/checkout.js";
import { askGit } from "../change/target/git.js";
import { HOST, parseRepo } from "../config/parse-repo.js";

export interface Repository {
  root: string | undefined;
  /** OWNER/NAME. */
  name: string | undefined;
}

/** A remote can also be a folder, or a deeper path on some other kind of server. */
const HOSTED = new RegExp(String.raw`^${HOST}\w[\w.-]*/[\w.-]+/?$`);

/** In a fork, the reviews are in `upstream`. Without git, or outside a repository, nothing is found. */
export async function findRepository(cwd: string): Promise<Repository> {
  const ask = (...args: string[]) => askGit(args, { cwd }).catch(() => undefined);
  const address = (await ask("remote", "get-url", "upstream")) ?? (await ask("remote", "get-url", "origin"));
  const isHosted = address !== undefined && HOSTED.test(address);
  return { root: await findRootIfAny(cwd), name: isHosted ? parseRepo(address) : undefined };
}
