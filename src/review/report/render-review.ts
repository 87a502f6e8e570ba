import { jsonText } from "../../terminal/output.js";
import type { Review } from "../review.js";

export const FORMATS = ["text", "markdown", "json", "sarif", "rdjson"] as const;
export type Format = (typeof FORMATS)[number];

/** Loads only the format that is asked for. `templates` is the config's folder of replacements. */
export async function renderReview(review: Review, format: Format, templates?: string): Promise<string> {
  const json = (value: unknown) => jsonText(value, 2);
  switch (format) {
    case "text":
      return (await import("./terminal.js")).terminalReport(review);
    case "markdown":
      return (await import("./markdown.js")).markdownReport(review, templates);
    case "json":
      return json(review);
    case "sarif":
      return json((await import("./sarif.js")).toSarif(review));
    case "rdjson":
      return json((await import("./rdjson.js")).toRdjson(review));
  }
}
