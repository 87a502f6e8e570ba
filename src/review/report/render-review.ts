import { jsonText } from "../../terminal/output.js";
import type { Review } from "../review.js";
import { toRdjson } from "./rdjson.js";
import { toSarif } from "./sarif.js";
import { terminalReport } from "./terminal.js";

export const FORMATS = ["text", "markdown", "json", "sarif", "rdjson"] as const;
export type Format = (typeof FORMATS)[number];

/** `templates` is the config's folder of replacements. */
export async function renderReview(review: Review, format: Format, templates?: string): Promise<string> {
  const json = (value: unknown) => jsonText(value, 2);
  switch (format) {
    case "text":
      return terminalReport(review);
    case "markdown":
      // Handlebars takes over 20 ms to load.
      return (await import("./markdown.js")).markdownReport(review, templates);
    case "json":
      return json(review);
    case "sarif":
      return json(toSarif(review));
    case "rdjson":
      return json(toRdjson(review));
  }
}
