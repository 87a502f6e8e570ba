import { parse } from "yaml";
import { runOnExample } from "../../detect/run-detector.js";
import { messageOf } from "../../errors.js";
import type { Model } from "../../llm/model.js";
import { typedDetector } from "../../skill/curation/typed-fields.js";
import { type CodeDetector, type Detector, isCodeDetector, type SyntaxDetector } from "../../skill/detector-schema.js";
import { METAVARIABLE } from "../../syntax/fill-template.js";
import { plural } from "../../terminal/output.js";
import { clipAtWord, squeezeSpace } from "../../text/clip.js";
import { scrubCode } from "../../text/sanitise/scrub-text.js";
import { wordsOf } from "../../text/words.js";
import { countPulls } from "../count-pulls.js";
import { modelText } from "../model/rule-draft.js";
import type { Feedback, Pattern } from "../types.js";
import { askForDetectors, type DetectorAttempt, type DetectorAuthor } from "./ask-for-detectors.js";
import { FORGIVEN, openTrials, type Tree, type TryDetector } from "./try-detector.js";

/** About as many as a skill has places for. */
const MAX_CONVENTIONS = 48;
const MESSAGE_LENGTH = 300;
const TITLE_LENGTH = 50;
const REASON_LENGTH = 160;

interface Judged extends DetectorAttempt {
  /** With its trial. Absent when it failed. */
  passed?: CodeDetector;
}

/** The patterns, each with the detectors that the history bears out. A model writes them for the conventions. */
export async function settleDetectors(
  patterns: Pattern[],
  feedback: Feedback[],
  { model, until, trees }: { model?: Model; until?: string; trees?: Tree[] } = {},
): Promise<Pattern[]> {
  const comments = feedback.map(({ comment }) => comment);
  const tryDetector = openTrials(comments, trees);
  const paths = comments.flatMap(({ path }) => path ?? []);
  const written = model && (await writeDetectors(patterns, { model, until, paths }, tryDetector));

  const settled: Pattern[] = [];
  for (const pattern of patterns) {
    const detectors: Detector[] = [];
    for (const detector of pattern.detectors) {
      if (!isCodeDetector(detector)) detectors.push(detector);
      else {
        const { trial, faults } = await tryDetector(detector, commentsOf(pattern), { untilFault: true });
        if (faults.length === 0) detectors.push({ ...detector, trial });
      }
    }
    const { kept = [], dropped } = written?.get(pattern) ?? {};
    settled.push({ ...pattern, detectors: [...detectors, ...kept], droppedDetectors: dropped });
  }
  return settled;
}

/** A line for each detector that a model wrote for one of the `rules` in vain, and one for those of rules with no place. */
export function describeDropped(patterns: Pattern[], rules: { title: string }[]): string[] {
  const titles = new Set(rules.map(({ title }) => title));
  const failed = patterns
    .filter(({ title }) => titles.has(title))
    .flatMap(({ title, droppedDetectors = [] }) =>
      droppedDetectors.map((reason) => `Dropped a detector for "${clipAtWord(title, TITLE_LENGTH)}". ${reason}`),
    );
  const unplaced = patterns
    .filter(({ title, origin, nature }) => origin === "model" && nature === "convention" && !titles.has(title))
    .flatMap(({ detectors }) => detectors).length;
  if (unplaced === 0) return failed;
  return [...failed, `Left out ${plural(unplaced, "sound detector")} of conventions that rank too low for the skill.`];
}

/** A detector goes back once if it failed, or if it fires on more code than the model has seen it fire on. */
async function writeDetectors(patterns: Pattern[], author: DetectorAuthor, tryDetector: TryDetector) {
  const conventions = patterns
    .filter(({ nature }) => nature === "convention")
    .sort((a, b) => countPulls(b.asks) - countPulls(a.asks))
    .slice(0, MAX_CONVENTIONS);
  const judged = new Map<Pattern, Judged[]>();
  const round = async (asked: Pattern[]) => {
    const requests = asked.map((pattern) => ({ pattern, attempts: judged.get(pattern) }));
    const answers = await askForDetectors(requests, author);
    for (const [index, pattern] of asked.entries()) {
      judged.set(pattern, await Promise.all((answers[index] ?? []).map((yaml) => judge(yaml, pattern, tryDetector))));
    }
  };
  const isDoubtful = ({ passed }: Judged) =>
    !passed?.trial || passed.trial.elsewhere.fired + (passed.trial.tree?.fired ?? 0) > FORGIVEN;

  await round(conventions);
  const first = new Map(judged);
  await round(conventions.filter((pattern) => judged.get(pattern)?.some(isDoubtful)));
  return new Map(
    [...judged].map(([pattern, last]) => {
      const earlier = first.get(pattern) ?? [];
      const withdrawn = earlier.filter(isDoubtful).slice(0, Math.max(0, earlier.length - last.length));
      const dropped = [...last.filter(({ passed }) => !passed), ...withdrawn].map(whyDropped);
      return [pattern, { kept: last.flatMap(({ passed }) => passed ?? []), dropped }];
    }),
  );
}

function whyDropped({ faults: [fault] }: Judged): string {
  return clipAtWord(squeezeSpace(fault ?? "The model withdrew it on seeing where else it fires."), REASON_LENGTH);
}

async function judge(yaml: string, pattern: Pattern, tryDetector: TryDetector): Promise<Judged> {
  const detector = readDetector(yaml);
  if (typeof detector === "string") return { yaml, faults: [detector], counterexamples: [] };
  const { trial, faults, counterexamples } = await tryDetector(detector, commentsOf(pattern));
  if (faults.length > 0) return { yaml, faults, counterexamples };
  const keepsFix = detector.kind === "syntax" && (await isSoundFix(detector, pattern));
  return { yaml, faults, counterexamples, passed: { ...detector, fix: keepsFix ? detector.fix : undefined, trial } };
}

/** The detector, or what is wrong with the text. How grave a finding is stays the rule's to say. */
function readDetector(yaml: string): CodeDetector | string {
  let written: unknown;
  try {
    written = parse(yaml, { logLevel: "error" });
  } catch (error) {
    return `It is not YAML: ${messageOf(error).split("\n")[0]} Put patterns in single quotes.`;
  }
  const { data, error } = typedDetector.safeParse(written);
  if (error) return error.issues.map(({ path, message }) => `${path.join(".")}: ${message}.`).join(" ");
  if (!isCodeDetector(data)) return "Its kind must be syntax or added-line.";
  const { severity: _severity, message, ...detector } = data;
  const described = { ...detector, message: modelText(message ?? "", MESSAGE_LENGTH) || undefined };
  if (described.kind !== "syntax") return described;
  const [wrong, right] = [described.wrong, described.right].map((codes) => codes?.map((code) => scrubCode(code)));
  return { ...described, wrong, right };
}

/**
 * `review --fix` writes a fix into people's code, so it may bring in no name that the rule's threads do not show. It
 * must also turn the detector's own examples into code that parses, and on which the detector is quiet.
 */
async function isSoundFix(detector: SyntaxDetector, pattern: Pattern): Promise<boolean> {
  const { fix, rule, wrong = [] } = detector;
  if (fix === undefined || scrubCode(fix) !== fix) return false;
  const texts = pattern.asks.flatMap(({ feedback }) => [feedback.comment, ...feedback.thread]);
  const shown = [pattern.title, JSON.stringify(rule), ...texts.flatMap(({ body, hunk }) => [body, hunk])].join(" ");
  if (!wordsOf(fix.replace(METAVARIABLE, " ")).every((word) => shown.includes(word))) return false;

  const run = (code: string) => runOnExample(detector, code);
  for (const code of wrong) {
    for (const { mended } of await run(code)) if (mended === undefined || (await run(mended)).length > 0) return false;
  }
  return true;
}

function commentsOf({ asks }: Pattern) {
  return [...new Set(asks.map(({ feedback }) => feedback.comment))];
}
