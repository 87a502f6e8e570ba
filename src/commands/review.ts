import { existsSync } from "node:fs";
import type { Command } from "commander";
import type { Config } from "../config/config-schema.js";
import { ALL } from "../config/resolve-category.js";
import { asExpected, EXIT, InputError } from "../errors.js";
import { openSample } from "../import/open-sample.js";
import { chooseSkills } from "../review/choose-skills.js";
import { guardCheckout, withoutUntracked } from "../review/guard-checkout.js";
import { trustedConfig } from "../review/open-trusted.js";
import type { Pass } from "../review/pass.js";
import { renderReview } from "../review/report/render-review.js";
import type { Review } from "../review/review.js";
import { reviewChange } from "../review/review-change.js";
import { openStore, type Store } from "../store/open-store.js";
import { note, print, warn } from "../terminal/output.js";
import { SEVERITIES } from "../vocabulary.js";
import { fixWorkingTree } from "./review/fix.js";
import { addModeOptions, modePasses } from "./review/modes.js";
import { openChange } from "./review/open-change.js";
import { addReviewOptions, type ReviewFlags, type Threshold } from "./review/options.js";

const EXAMPLES = `
Examples:
  precedent review                         this branch, against the remote's default branch
  precedent review --mode self             the same, with staged, unstaged and new files
  precedent review 1234 --post             a pull request, staged as a pending review
  git diff | precedent review --diff -     a patch
  precedent review --sample                an invented patch, against invented history

Exit codes: 0 done, 1 --fail-on was met, 2 bad usage or input, 3 the review could not finish.`;

/** The pass that stands for the files of a pull that GitHub does not list. */
const UNLISTED_FILES: Pass = {
  name: "the rest of the pull",
  run: () => ({
    incomplete: true,
    skipped: [
      { name: "the rest of the pull", detail: "GitHub lists 3,000 files at most; check it out and review the branch" },
    ],
  }),
};

export function define(command: Command): void {
  addModeOptions(addReviewOptions(command))
    .addHelpText("after", EXAMPLES)
    .action((target: string | undefined) => run(target, command.optsWithGlobals<ReviewFlags>()));
}

async function run(target: string | undefined, options: ReviewFlags): Promise<void> {
  const { mode, json, explain, post, publish, format = json ? "json" : "text" } = options;
  if (json && !["json", "sarif", "rdjson"].includes(format))
    throw new InputError(`--json and --format ${format} disagree. Give one.`);
  if (publish && !post) throw new InputError("--publish goes with --post. Give both.");
  if (post && options.sample)
    throw new InputError("The sample's invented precedents are not for posting. Leave out --sample.");
  if (post && explain) throw new InputError("An explanation has no findings to post. Give --post or --explain.");

  const opened = await openChange(target, options);
  const { pull } = opened;
  if (post && !pull) throw new InputError("--post needs a pull request. Name one by its number or address.");
  if (post && pull) (await import("../github/client/open-github.js")).requireLogin(pull.github);
  const edits = withoutUntracked(opened);
  const config = await trustedConfig(edits, options.config);
  const { change, passes: guards } = await guardCheckout(opened, config, options);
  const { skills, route } = await chooseSkills({ change, edits }, config, options);
  const store = await openStoreIfAny(config, options);
  if (store && options.sample && skills.length === 0) {
    note("No skill of the sample is on disk, so one is mined in memory.");
    const { sampleSkills } = await import("../query/sample-skills.js");
    skills.push(...(await sampleSkills(store, [ALL])));
  }

  const unlisted = pull?.complete === false ? [UNLISTED_FILES] : [];
  const dismissals = pull ? [(await import("../github/post/dismissed-pass.js")).dismissedPass(pull)] : [];
  const passes = [...unlisted, ...(await modePasses(options, config, edits)), ...guards, ...dismissals];
  const request = { change, skills, route, mode, settings: config.review, store, passes, explain };
  const review = await reviewChange(request).finally(() => store?.close());
  process.exitCode = exitCodeOf(review, options.failOn);

  // The report comes first, so that it is there to read before confirming, and is not lost if posting fails.
  print(await renderReview(review, format, config.templates));
  if (options.fix) await fixWorkingTree(review, change);
  if (post && pull) await (await import("../github/post/post-review.js")).postReview(review, pull, { publish });
}

/** A review needs no database: without one, the report lists the search for past feedback as not run. */
async function openStoreIfAny(config: Config, { db, sample }: ReviewFlags): Promise<Store | undefined> {
  if (sample) return openSample();
  if (!existsSync(db ?? config.db)) return undefined;
  try {
    return openStore(db ?? config.db, "read");
  } catch (error) {
    const failure = asExpected(error);
    if (!failure) throw error;
    warn(`the review goes on without the database: ${failure.message}`);
    return undefined;
  }
}

function exitCodeOf({ complete, findings, questions }: Review, threshold: Threshold = "none"): number {
  if (!complete) return EXIT.incomplete;
  if (threshold === "none") return EXIT.done;
  const fails = [...findings, ...questions].some(({ severity, blocking }) =>
    threshold === "blocking" ? blocking : SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(threshold),
  );
  return fails ? EXIT.no : EXIT.done;
}
