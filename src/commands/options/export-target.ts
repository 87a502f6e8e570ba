import { InvalidArgumentError, Option } from "commander";
import { EXPORT_TARGETS, type ExportTarget } from "../../config/export-settings.js";
import { squash } from "../../config/match-category.js";

function parseTarget(text: string): ExportTarget {
  const target = EXPORT_TARGETS.find((name) => squash(name) === squash(text));
  if (!target) throw new InvalidArgumentError(`Choose from ${EXPORT_TARGETS.join(", ")}.`);
  return target;
}

export const targetOption = (flag: string, description: string) =>
  new Option(`${flag} <target>`, `${description} (repeatable, or a list with commas)`).argParser(
    (text, earlier: ExportTarget[] = []) => [...new Set([...earlier, ...text.split(",").map(parseTarget)])],
  );
