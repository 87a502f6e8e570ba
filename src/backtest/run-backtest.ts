import type { ChangedFile } from "../change/change.js";
import { addedText } from "../change/diff/diff-lines.js";
import { InputError } from "../errors.js";
import { fitCatalogue } from "../mining/catalogue/fit-catalogue.js";
import type { Catalogue } from "../mining/load-catalogue.js";
import { loadCatalogue } from "../mining/load-catalogue.js";
import { type Reviewers, readFeedback } from "../mining/read-feedback.js";
import { spotTemplates } from "../mining/spot-templates.js";
import type { MineRequest } from "../mining/types.js";
import type { UnreviewedChange } from "../review/precedents/anticipate-rules.js";
import type { Skill } from "../skill/skill-schema.js";
import type { Pull } from "../store/records.js";
import type { History } from "../store/stored-history.js";
import { plural } from "../terminal/output.js";
import type { Backtest, ReviewTrial } from "./backtest-schema.js";
import { judgePulls, type ReviewedPull } from "./judge-pulls.js";
import { measureAnticipation } from "./measure-anticipation.js";
import { measureCoverage } from "./measure-coverage.js";
import { minePast, requireEarlier, reviewedPulls } from "./mine-past.js";
import { replayDetectors } from "./replay-detectors.js";
import { splitHistory } from "./split-history.js";
import { traceLearning } from "./trace-learning.js";
import type { PatchSource } from "./trial/read-patches.js";

export interface BacktestRequest extends Pick<MineRequest, "name" | "category" | "settings" | "sample" | "onProgress"> {
  /** By default, the time that holds out the newest quarter of the category's merged pulls. */
  split?: string;
  /** Mines the earlier pulls. */
  model?: MineRequest["model"];
  /** Tested instead of one that is mined now. */
  skill?: Skill;
  /** Gives anticipation the later pulls' code. */
  patches?: PatchSource;
  review?(skill: Skill, later: ReviewedPull[], split: string): Promise<ReviewTrial>;
}

/** Below these, a skill is mostly accident and a bootstrap's interval is too narrow to believe. */
const MIN_EARLIER_PULLS = 30;
const MIN_LATER_PULLS = 20;

const UNDERCOUNT =
  "Coverage and the comments saved by detectors are undercounted for this skill. The matcher knows many phrasings of " +
  "each catalogue check, but only a few words of a model's rule. Do not compare these figures with the learning " +
  "curve's, or with those of a skill mined with no model; --review compares fairly. In anticipation the catalogue is " +
  "handicapped, because only the skill's rules are scored.";

export async function runBacktest(history: History, request: BacktestRequest): Promise<Backtest> {
  const { name, category, settings, sample, onProgress } = request;
  const split = splitHistory(history, category, request.split);
  if (!split) {
    throw new InputError(
      `No merged pull is in the category ${category.name}. Try --category all, or store more history.`,
    );
  }
  const mining = { name, category, settings, sample, onProgress, until: split.until };
  const skill = request.skill
    ? requireEarlier(request.skill, split.at)
    : await minePast(split.past, { ...mining, model: request.model });
  const rules = skill?.rules ?? [];
  const earlier = reviewedPulls(skill);

  onProgress?.("Reading the later pulls");
  const catalogue = loadCatalogue(settings.packs);
  const later = await withCode(readReviewed(history, split.later, catalogue, settings), request.patches);
  const judged = judgePulls(rules, later);
  const raising = judged.filter(({ raised }) => raised.size > 0);
  const conclusive = earlier >= MIN_EARLIER_PULLS && raising.length >= MIN_LATER_PULLS;
  const testable = skill !== undefined && rules.length > 0 && later.length > 0;
  const unaided = request.model || request.skill ? undefined : skill;
  const review = testable ? await request.review?.(skill, later, split.at) : undefined;

  return {
    category: category.name,
    repos: [...new Set(history.pulls.map(({ repo }) => repo))],
    split: split.at,
    pulls: { earlier, later: later.length },
    conclusive,
    notes: [
      ...(conclusive ? [] : [tooLittle(earlier, raising.length)]),
      ...(skill?.warnings ?? []),
      ...(testable ? limitsOf(request, later) : []),
      ...(testable && rules.some(({ origin }) => origin === "model") ? [UNDERCOUNT] : []),
    ],
    coverage: testable ? measureCoverage(rules, judged) : null,
    anticipation: raising.length > 0 ? measureAnticipation(rules, catalogue.checks, raising, conclusive) : null,
    learningCurve: testable ? await traceLearning(split.past, mining, unaided, later, conclusive) : null,
    detectors: testable ? await replayDetectors(rules, later) : null,
    review: review ?? null,
    rules,
  };
}

async function withCode(later: ReviewedPull[], patches: PatchSource | undefined): Promise<ReviewedPull[]> {
  if (!patches) return later;
  return Promise.all(later.map(async (each) => ({ ...each, change: unreviewed(each.pull, await patches(each.pull)) })));
}

function tooLittle(earlier: number, later: number): string {
  return (
    `Too little history to claim anything of coverage or anticipation. That takes ${MIN_EARLIER_PULLS} reviewed pulls ` +
    `before the split and ${MIN_LATER_PULLS} after it on which a rule was raised; there are ${earlier} and ${later}. ` +
    "Store more history, choose a wider category, or move --split."
  );
}

function limitsOf({ model, skill }: BacktestRequest, later: ReviewedPull[]): string[] {
  const count = (test: (pull: ReviewedPull) => boolean) => plural(later.filter(test).length, "later pull");
  const noCode = ({ change }: ReviewedPull) => change.files.every(({ code }) => code === "");
  const noPaths = ({ change }: ReviewedPull) => change.files.length === 0;
  return [
    ...(later.some(noCode) ? [`Anticipation saw no code of ${count(noCode)}; --patches gives it that.`] : []),
    ...(later.some(noPaths) ? [`The history lists no files for ${count(noPaths)}; precedent sync fetches them.`] : []),
    ...(skill ? ["The skill was mined beforehand. The learning curve's rules were mined now, with no model."] : []),
    ...(skill?.rules.some(({ statedIn, decisions }) => statedIn ?? decisions)
      ? ["A checkout or curation.yaml shaped that skill, and neither can be dated."]
      : []),
    ...(model ? ["A model mined the rules. The learning curve's rules were mined without one."] : []),
  ];
}

/** Those of the pulls that have feedback, read as mining reads them. */
export function readReviewed(
  history: History,
  pulls: Pull[],
  catalogue: Catalogue,
  reviewers: Reviewers,
): ReviewedPull[] {
  const catalogueFor = fitCatalogue(catalogue, history);
  const read = Array.from(
    history.withComments(pulls),
    (pull) => readFeedback(pull, catalogueFor(pull.repo), reviewers).feedback,
  );
  const templated = spotTemplates(read.flat());
  return read
    .map((feedback) => feedback.filter((item) => !templated.has(item)))
    .flatMap((feedback) =>
      feedback[0] ? [{ pull: feedback[0].pull, change: unreviewed(feedback[0].pull), feedback }] : [],
    );
}

/** The hunks and paths of the comments are never used: they would show where the reviewers looked. */
function unreviewed({ title, files }: Pull, patch?: ChangedFile[]): UnreviewedChange {
  if (!patch) return { title, files: (files ?? []).map((path) => ({ path, code: "" })) };
  return { title, files: patch.map((file) => ({ path: file.path, code: addedText(file) })) };
}
