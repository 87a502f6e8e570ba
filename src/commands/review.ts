import type { Command } from "commander";
import { EXIT, InputError } from "../errors.js";
import { stagedPasses } from "../review/checks/check-staged.js";
import { givenFindingsPass, parseFindings } from "../review/given-findings.js";
import type { Pass } from "../review/pass.js";
import { renderReview } from "../review/report/render-review.js";
import { meetsThreshold, type Review, type Threshold } from "../review/review.js";
import { reviewChange } from "../review/review-change.js";
import { print, warn } from "../terminal/output.js";
import { readInput } from "./options/read-input.js";
import { fixWorkingTree } from "./review/fix.js";
import { addModeOptions, modePasses } from "./review/modes.js";
import { openChange } from "./review/open-change.js";
import { openReview } from "./review/open-review.js";
import { addReviewOptions, type ReviewFlags } from "./review/options.js";

const EXAMPLES = `
Examples:
  precedent review                         this branch, against the remote's default branch
  precedent review --mode self             the same, with staged, unstaged and new files
  precedent review --staged                what is about to be committed
  precedent review --findings found.json   with your own findings, after precedent brief
  precedent review 1234 --post             a pull request, staged as a pending review
  git diff | precedent review --diff -     a patch
  precedent review --sample                an invented patch, against invented history

Exit codes: 0 done, 1 --fail-on was met, 2 bad usage or input, 3 the review could not finish.`;

export function define(command: Command): void {
  addModeOptions(addReviewOptions(command))
    .addHelpText("after", EXAMPLES)
    .action((target: string | undefined) => run(target, command.optsWithGlobals<ReviewFlags>()));
}

async function run(target: string | undefined, options: ReviewFlags): Promise<void> {
  const { mode, json, explain, post, publish, maxFindings, format = json ? "json" : "text" } = options;
  if (json && !["json", "sarif", "rdjson"].includes(format))
    throw new InputError(`--json and --format ${format} disagree. Give one.`);
  if (publish && !post) throw new InputError("--publish goes with --post. Give both.");
  if (post && options.sample)
    throw new InputError("The sample's invented precedents are not for posting. Leave out --sample.");
  if (post && explain) throw new InputError("An explanation has no findings to post. Give --post or --explain.");

  const opened = await openChange(target, options);
  const { pull } = opened;
  if (post && !pull) throw new InputError("--post needs a pull request. Name one by its number or address.");
  if (post) pull?.requireLogin();
  const given = options.findings === undefined ? [] : [await readFindings(options.findings)];
  const { config, edits, guards, request } = await openReview(opened, options);

  const passes = [
    ...(pull?.firstPasses ?? []),
    ...(await stagedPasses(opened, process.cwd(), config.review)),
    ...given,
    ...(await modePasses(options, config, edits)),
    ...guards,
    ...(pull?.lastPasses ?? []),
  ];
  const review = await reviewChange({ ...request, mode, passes, explain, maxFindings }).finally(() =>
    request.store?.close(),
  );
  process.exitCode = exitCodeOf(review, options.failOn);

  // The report comes first, so that it is there to read before confirming, and is not lost if posting fails.
  print(await renderReview(review, format, config.templates));
  if (options.fix) await fixWorkingTree(review, request.change);
  if (post) await pull?.post(review, { publish });
}

async function readFindings(file: string): Promise<Pass> {
  return givenFindingsPass(parseFindings(await readInput(file), file === "-" ? "The input" : file), warn);
}

function exitCodeOf(review: Review, threshold: Threshold = "none"): number {
  if (!review.complete) return EXIT.incomplete;
  return meetsThreshold(review, threshold) ? EXIT.no : EXIT.done;
}
