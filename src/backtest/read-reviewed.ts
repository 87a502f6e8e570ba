import type { ChangedFile } from "../change/change.js";
import type { Catalogue } from "../mining/load-catalogue.js";
import { type Reviewers, readFeedback } from "../mining/read-feedback.js";
import { spotTemplates } from "../mining/spot-templates.js";
import type { UnreviewedChange } from "../review/precedents/anticipate-rules.js";
import type { Pull } from "../store/records.js";
import type { History } from "../store/stored-history.js";
import type { ReviewedPull } from "./judge-pulls.js";

/** Those of the pulls that have feedback, read as mining reads them. */
export function readReviewed(
  history: History,
  pulls: Pull[],
  catalogue: Catalogue,
  reviewers: Reviewers,
): ReviewedPull[] {
  const read = Array.from(history.withComments(pulls), (pull) => readFeedback(pull, catalogue, reviewers).feedback);
  const templated = spotTemplates(read.flat());
  return read
    .map((feedback) => feedback.filter((item) => !templated.has(item)))
    .flatMap((feedback) =>
      feedback[0] ? [{ pull: feedback[0].pull, change: unreviewed(feedback[0].pull), feedback }] : [],
    );
}

/** The hunks and paths of the comments are never used: they would show where the reviewers looked. */
export function unreviewed({ title, files }: Pull, patch?: ChangedFile[]): UnreviewedChange {
  if (!patch) return { title, files: (files ?? []).map((path) => ({ path, code: "" })) };
  const added = ({ hunks }: ChangedFile) => hunks.flatMap(({ lines }) => lines.filter(({ kind }) => kind === "added"));
  return {
    title,
    files: patch.map((file) => ({
      path: file.path,
      code: added(file)
        .map(({ text }) => text)
        .join("\n"),
    })),
  };
}
