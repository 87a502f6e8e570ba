import { readdirSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { z } from "zod";
import { filled, listOf, oneOf, path } from "../../config/fields.js";
import { packageFile } from "../../files/package-file.js";
import { readText } from "../../files/read-text.js";
import { parseYaml } from "../../files/read-yaml.js";
import { MODES } from "../review.js";

const lensSchema = z.strictObject({
  title: filled,
  /** What the model asks of the change, one question or rule each. */
  asks: listOf(filled, "sentences").pipe(z.array(z.string()).min(1)),
  /** A lens of deep is a dimension. */
  modes: listOf(oneOf(MODES)).default(["standard", "self"]),
  /** With `paths` or `words`, it is for changes that match one of them. */
  paths: listOf(path).default([]),
  words: listOf(filled, "phrases").default([]),
  /** Neighbours in this order share a call. */
  order: z.number().default(1000),
});

export type Lens = z.infer<typeof lensSchema> & { id: string };

/** A lens is named after its file. */
export function parseLens(source: string, file: string): Lens {
  return { ...parseYaml(source, file, lensSchema).value, id: basename(file, extname(file)).toLowerCase() };
}

/** The built-in lenses and the project's own, which replace those of the same name. */
export function loadLenses(own: Lens[] = []): Lens[] {
  const folder = packageFile("data/lenses");
  const builtIn = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".yaml"))
    .sort()
    .map((file) => parseLens(readText(join(folder, file)), file));
  const byId = new Map([...builtIn, ...own].map((lens) => [lens.id, lens]));
  return [...byId.values()].sort((a, b) => a.order - b.order);
}
