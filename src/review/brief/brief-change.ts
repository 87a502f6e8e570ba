import { type Lens, loadLenses } from "../model/load-lenses.js";
import { allowedLenses } from "../model/select-lenses.js";
import { contextOf, type ReviewRequest, reviewChange } from "../review-change.js";
import { type Brief, writeBrief } from "./write-brief.js";

export interface BriefRequest extends Omit<ReviewRequest, "mode" | "passes" | "explain" | "maxFindings"> {
  settings?: ReviewRequest["settings"] & { skipLenses?: string[] };
  /** The project's own lenses. */
  ownLenses?: Lens[];
}

export async function briefChange(request: BriefRequest): Promise<Brief> {
  const lenses = allowedLenses(loadLenses(request.ownLenses), "standard", [], request.settings?.skipLenses ?? []);
  // Code that is yet to be written lacks its test and its benchmark, and the checks would say so.
  const review = request.change.target.kind === "paths" ? undefined : await reviewChange(request);
  const found = review ? [...review.findings, ...review.questions] : [];
  return writeBrief({ ...(await contextOf(request)), found }, lenses);
}
