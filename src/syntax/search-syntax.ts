import { type ChildProcess, fork } from "node:child_process";
import { IncompleteError, InputError } from "../errors.js";
import { packageFile } from "../files/package-file.js";
import type { SyntaxMatch, SyntaxSearch } from "./find-matches.js";
import type { Grammar } from "./grammars.js";

export type SearchReply = { matches: SyntaxMatch[] } | { failure: string; badRule: boolean };

/** A sound rule reads ten thousand lines in about a tenth of a second. */
const LIMIT_SECONDS = 8;

const children = new Map<Grammar, ChildProcess>();
let queue: Promise<unknown> = Promise.resolve();

/**
 * Searches in a child process, because nested relations can take hours and ast-grep cannot be interrupted. Rejects
 * with an `InputError` for a bad rule, and with an `IncompleteError` when the search was stopped or could not start.
 */
export async function searchSyntax(
  grammar: Grammar,
  search: SyntaxSearch,
  limitSeconds = LIMIT_SECONDS,
): Promise<SyntaxMatch[]> {
  const asked = queue.then(() => ask(grammar, search, limitSeconds));
  queue = asked;
  const reply = await asked;
  if ("matches" in reply) return reply.matches;
  if (!reply.badRule) throw new IncompleteError(`The ${grammar} search failed: ${reply.failure}.`);
  throw new InputError(`The syntax detector is not valid: ${reply.failure}. Correct it.`);
}

function ask(grammar: Grammar, search: SyntaxSearch, limitSeconds: number): Promise<SearchReply> {
  const child = children.get(grammar) ?? start(grammar);
  return new Promise((resolve) => {
    const settle = (reply: SearchReply) => {
      clearTimeout(timer);
      child.off("message", settle).off("exit", died);
      resolve(reply);
    };
    const stop = (failure: string) => {
      children.delete(grammar);
      child.kill("SIGKILL");
      settle({ failure, badRule: false });
    };
    const died = () => stop("its process died");
    const timer = setTimeout(stop, limitSeconds * 1000, `it was stopped after ${limitSeconds} s; simplify the rule`);
    child.on("message", settle).on("exit", died);
    child.send(search, (error) => error && died());
  });
}

/** An idle child does not keep the program alive, and ends when its channel closes. */
function start(grammar: Grammar): ChildProcess {
  const child = fork(packageFile("dist/bundle/search-process.js"), [grammar], {
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    execArgv: [],
    env: {},
  });
  // A failure to start also fails the first `send`, which reports it.
  child.on("error", () => {}).unref();
  child.channel?.unref();
  children.set(grammar, child);
  return child;
}
