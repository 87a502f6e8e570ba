import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Change } from "../../change/change.js";
import { listUncommitted } from "../../change/target/worktree.js";
import type { Gate, ModeSettings } from "../../config/review-settings.js";
import { IncompleteError, InputError } from "../../errors.js";
import { digest } from "../../llm/digest.js";
import { inScope } from "../../paths/match-paths.js";
import type { Pass, PassResult } from "../pass.js";
import type { Finding, ReportedCheck } from "../review.js";
import { copyCheckout } from "./copy-checkout.js";
import type { GateMemory } from "./gate-memory.js";
import { type CommandContext, type CommandResult, runCommand, takesFiles } from "./run-command.js";

export interface GateRequest {
  /** Which of the config's two lists to run. */
  kind: "gate" | "check";
  settings: ModeSettings;
  /** The user's flag; undefined when they gave none. */
  asked?: boolean;
  memory?: GateMemory;
  onNote?(text: string): void;
}

interface Selected {
  name: string;
  gate: Gate;
  files: string[];
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** An allow-list, because a credential can have any name. These tell programs where they and their packages are. */
const KNOWN = new RegExp(
  `^(?:${[
    "PATH|HOME|USER|LOGNAME|SHELL|LANG|LC_\\w+|TZ|TMPDIR|TEMP|TMP|CI|XDG_(?:CACHE|CONFIG|DATA)_HOME",
    "SYSTEMROOT|SYSTEMDRIVE|WINDIR|COMSPEC|PATHEXT|USERPROFILE|APPDATA|LOCALAPPDATA|PROGRAMFILES|PROGRAMDATA",
    "VIRTUAL_ENV|CONDA_PREFIX|PYTHONPATH|PYENV_ROOT|NVM_DIR|CARGO_HOME|RUSTUP_HOME|GOPATH|GOROOT|JAVA_HOME",
    "CC|CXX|LD_LIBRARY_PATH|CUDA_HOME|CUDA_VISIBLE_DEVICES|SSL_CERT_FILE|NODE_EXTRA_CA_CERTS",
  ].join("|")})$`,
  "i",
);

const CREDENTIAL = /(?:^|_)(?:TOKEN|SECRET|PASSWORD|PASSWD|KEY|APIKEY|CREDENTIALS?)(?:_|$)/i;

/** Runs the user's commands on a throwaway copy of the change. One that fails is a blocking finding. */
export function gatePass(request: GateRequest): Pass {
  const credential = request.settings.passEnv.find(isCredential);
  if (credential) throw new InputError(`Gates may see no credential. Remove ${credential} from review.passEnv.`);
  return { name: `${request.kind}s`, run: ({ change }) => runGates(change, request) };
}

async function runGates(change: Change, request: GateRequest): Promise<PassResult> {
  const { kind, settings, asked, memory, onNote } = request;
  const gates = kind === "gate" ? settings.gates : settings.checks;
  const notRun = (detail: string, incomplete = false) => ({ skipped: [{ name: `${kind}s`, detail }], incomplete });
  if (asked === false) return notRun("turned off by --no-gates");
  if (gates.length === 0) return notRun(`none is configured; list them under review.${kind}s in the config`);
  if (change.target.kind === "pull" && !asked) {
    return notRun("they would run the pull request's code on this machine; add --gates if you trust it");
  }
  const { selected, skipped } = select(gates, kind, change);
  if (selected.length === 0) return { skipped };
  const { checkout } = change;
  if (!checkout) return notRun("they need a local clone that holds the change's commits", asked);

  const result = { findings: [] as Finding[], ran: [] as ReportedCheck[], skipped, incomplete: false };
  const state = memory && (await stateOf(change, checkout));
  const keyOf = ({ gate, files }: Selected) => digest([state, gate, files, settings.share, settings.passEnv]);
  const outcomes = memory?.outcomes ?? new Map<string, CommandResult>();
  const due = selected.filter((each) => !outcomes.has(keyOf(each)));
  if (due.length < selected.length)
    onNote?.(`The ${kind}s ran in an earlier round. To run them again, delete ${memory?.file}.`);
  if (due.length > 0) {
    await inThrowawayFolder(async (cwd, signal) => {
      await copyCheckout(change, checkout, cwd, settings.share);
      const place: CommandContext = { cwd, signal, env: commandEnvironment(process.env, settings.passEnv) };
      for (const each of due) {
        onNote?.(`Running ${each.name}: ${each.gate.run}`);
        try {
          outcomes.set(keyOf(each), await runCommand(each.gate, each.files, place));
        } catch (error) {
          if (!(error instanceof IncompleteError)) throw error;
          result.skipped.push({ name: each.name, detail: error.message });
          result.incomplete = true;
        }
      }
    });
  }
  for (const each of selected) {
    const outcome = outcomes.get(keyOf(each));
    if (outcome) result.ran.push({ name: each.name, detail: `\`${each.gate.run}\` ${outcome.failure ?? "passed"}` });
    if (outcome?.failure) result.findings.push(findingOf(kind, each.gate, outcome));
  }
  return result;
}

/** All that decides what the copy of the change holds. */
async function stateOf({ target, files }: Change, checkout: string): Promise<string> {
  const uncommitted = target.kind === "worktree" ? await listUncommitted(checkout) : [];
  return digest([target, files, uncommitted.map(({ fingerprint }) => fingerprint)]);
}

function select(gates: Gate[], kind: string, change: Change): { selected: Selected[]; skipped: ReportedCheck[] } {
  const selected: Selected[] = [];
  const skipped: ReportedCheck[] = [];
  for (const gate of gates) {
    const name = `${kind} ${gate.name}`;
    const matches = (path: string) => inScope(gate.paths, path);
    const touched = change.files.filter(({ path, oldPath }) => matches(path) || matches(oldPath));
    const files = touched.filter(({ status, path }) => status !== "deleted" && matches(path)).map(({ path }) => path);
    // Given no files, most tools would take the whole repository.
    if ((takesFiles(gate) ? files : touched).length > 0) selected.push({ name, gate, files });
    else skipped.push({ name, detail: "no changed file selects it" });
  }
  return { selected, skipped };
}

/** Commands run in their own process group, which a signal to ours does not reach. */
async function inThrowawayFolder(work: (folder: string, signal: AbortSignal) => Promise<void>): Promise<void> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "precedent-gates-")));
  const controller = new AbortController();
  const cleanUp = () => {
    for (const signal of SIGNALS) process.off(signal, interrupt);
    controller.abort();
    try {
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    } catch {
      // A gate may leave files that we cannot delete, which is no reason to lose its result.
    }
  };
  const interrupt = (signal: NodeJS.Signals) => {
    cleanUp();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  await work(folder, controller.signal).finally(cleanUp);
}

function findingOf(kind: string, gate: Gate, { failure, output }: CommandResult): Finding {
  return {
    ruleId: `${kind}/${gate.name}`,
    severity: "high",
    blocking: true,
    path: null,
    line: null,
    title: `The ${gate.name} ${kind} failed`,
    problem: `\`${gate.run}\` ${failure}, in a fresh copy of the change.`,
    evidence: output,
    impact: "The change does not pass a command that this project requires.",
    fix: "Mend what the output reports. If the copy lacked an ignored folder, list that under `review.share`.",
    confidence: 100,
    verdict: "CONFIRMED",
    precedents: [],
    source: "gate",
    evidenceKind: "reproduced",
  };
}

function isCredential(name: string): boolean {
  return CREDENTIAL.test(name);
}

/** What a gate may see of our environment. It runs the change's code, so no setting lets a credential through. */
function commandEnvironment(environment: NodeJS.ProcessEnv, passed: string[]): NodeJS.ProcessEnv {
  const kept = Object.entries(environment).filter(
    ([name]) => (KNOWN.test(name) || passed.includes(name)) && !isCredential(name),
  );
  return { ...Object.fromEntries(kept), NO_COLOR: "1" };
}
