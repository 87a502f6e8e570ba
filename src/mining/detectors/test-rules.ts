import { evenSample } from "../../collections.js";
import { commentIdKey } from "../../skill/count-evidence.js";
import { type CodeDetector, isCodeDetector } from "../../skill/detector-schema.js";
import type { Rule } from "../../skill/skill-schema.js";
import type { History } from "../../store/stored-history.js";
import { redactSecrets } from "../../text/sanitise/redact-secrets.js";
import { openTrials, type Tree, type TrialResult } from "./try-detector.js";

export interface TestedDetector extends TrialResult {
  ruleId: string;
  detector: CodeDetector;
  passed: boolean;
}

/** The pulls that are read for other threads' hunks. */
const MAX_PULLS = 1500;

/** Mining's trial. A rule's own hunks are those of its evidence in the history or, failing that, of its examples. */
export async function testRules(rules: Rule[], history: History | undefined, trees: Tree[]): Promise<TestedDetector[]> {
  const keyOf = (repo: string, pull: number) => `${repo.toLowerCase()} ${pull}`;
  const cited = new Set(rules.flatMap(({ evidence }) => evidence.map(({ repo, pull }) => keyOf(repo, pull))));
  const pulls = history?.pulls ?? [];
  const read = new Set([
    ...evenSample(pulls, MAX_PULLS),
    ...pulls.filter(({ repo, number }) => cited.has(keyOf(repo, number))),
  ]);
  const comments = [...(history?.withComments([...read]) ?? [])].flatMap((pull) => pull.comments);
  const tryDetector = openTrials(
    comments.filter(({ isBot }) => !isBot),
    trees,
  );

  const tested: TestedDetector[] = [];
  for (const { id, evidence, examples, detectors } of rules) {
    const ids = new Set(evidence.map(commentIdKey));
    const stored = comments.filter((comment) => ids.has(commentIdKey(comment)));
    const quoted = examples.map(({ url, path = null, hunk = null, createdAt = "" }) => ({
      url,
      path,
      hunk,
      createdAt,
      threadId: null,
      body: "",
    }));
    for (const { trial: _trial, ...detector } of detectors.filter(isCodeDetector)) {
      const result = await tryDetector(detector, stored.length > 0 ? stored : quoted);
      const counterexamples = result.counterexamples.map((each) => ({ ...each, code: redactSecrets(each.code) }));
      tested.push({ ruleId: id, detector, passed: result.faults.length === 0, ...result, counterexamples });
    }
  }
  return tested;
}
