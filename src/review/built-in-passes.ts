import type { Change } from "../change/change.js";
import { joinSeries } from "../change/diff/join-series.js";
import { readSource, type Source } from "../change/source/read-source.js";
import { applyDetectors } from "./checks/apply-detectors.js";
import { checkCompanions } from "./checks/check-companions.js";
import { checkProtectedPaths } from "./checks/check-protected-paths.js";
import { checkTorchLoad } from "./checks/check-torch-load.js";
import { recallFeedback } from "./checks/recall-feedback.js";
import type { Pass, PassContext } from "./pass.js";
import type { ReviewRequest } from "./review-change.js";

const SIMILAR = "similar past feedback";

/** All that needs no model. */
export async function builtInPasses(change: Change, { settings, store, similar }: ReviewRequest): Promise<Pass[]> {
  const sources = await readSources(change);
  const skipped = new Set(change.files.filter((file) => file.skipped).map(({ path }) => path));
  const reviewed = sources.filter(({ path }) => !skipped.has(path));
  const recall = (context: PassContext) => {
    if (!store) return { skipped: [{ name: SIMILAR, detail: "there is no database; run precedent sync or import" }] };
    return recallFeedback(context, store, similar);
  };
  return [
    { name: "detectors", run: (context) => applyDetectors(context, reviewed) },
    // Also on files that call themselves generated, or one comment would switch the check off.
    { name: "torch.load", run: (context) => checkTorchLoad(context, sources) },
    { name: "companions", run: checkCompanions },
    { name: "protected paths", run: (context) => checkProtectedPaths(context, settings?.protectedPaths ?? []) },
    { name: SIMILAR, run: recall },
  ];
}

/** Whole files are read only from a checkout: over the network they would cost a request each. */
function readSources({ files, snapshots, checkout }: Change): Promise<Source[]> {
  const readable = joinSeries(files).filter(({ status, hunks, skipped, path }) => {
    return status !== "deleted" && hunks.length > 0 && (!skipped || (skipped !== "oversized" && path.endsWith(".py")));
  });
  return Promise.all(
    readable.map(async (file) => {
      const whole = checkout && file.status !== "added" ? await snapshots?.head.read(file.path) : undefined;
      return readSource(file, whole);
    }),
  );
}
