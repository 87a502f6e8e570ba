import { listCommandComments, listMarkedThreads, type MarkedThread } from "../../store/answered-findings.js";
import type { Store } from "../../store/open-store.js";
import { writerTest } from "../../store/write-access.js";
import { type FindingFate, judgeFinding, ruleOfThread } from "./judge-finding.js";
import { commandsIn, type TeamCommand } from "./read-commands.js";

type Posted = Pick<MarkedThread, "repo" | "pull" | "url" | "createdAt">;

export interface JudgedFinding extends Posted {
  ruleId: string;
  path: string;
  fate: FindingFate;
}

export type GivenCommand = TeamCommand & Posted;

/** The findings that were posted on the repositories' pulls, oldest first. */
export function judgedFindings(store: Store, repos: readonly string[]): JudgedFinding[] {
  const judged = repos.flatMap((name) => {
    const canWrite = writerTest(store, name);
    return listMarkedThreads(store, name).flatMap((thread) => {
      const { repo, pull, url, createdAt, path } = thread;
      const ruleId = ruleOfThread(thread, canWrite);
      return ruleId ? { repo, pull, url, createdAt, path, ruleId, fate: judgeFinding(thread, canWrite) } : [];
    });
  });
  return judged.sort((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt));
}

/** The `/precedent` commands of people with write access. */
export function givenCommands(store: Store, repos: readonly string[]): GivenCommand[] {
  return repos.flatMap((name) => {
    const canWrite = writerTest(store, name);
    return listCommandComments(store, name)
      .filter(({ author, isApp }) => !isApp && canWrite(author))
      .flatMap(({ repo, pull, url, createdAt, body, opener }) =>
        commandsIn(body, opener).map((command) => ({ ...command, repo, pull, url, createdAt })),
      );
  });
}
