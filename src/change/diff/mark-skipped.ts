import { matchesAny } from "../../paths/match-paths.js";
import type { Change, ChangedFile, SkipReason } from "../change.js";
import { newSide } from "./diff-lines.js";

export const MAX_FILE_BYTES = 2 ** 20;
const MAX_ADDED_LINES = 20_000;

const GENERATED_NAME =
  /(?:^|\/)(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum)$|(?:^|\/)node_modules\/|\.(?:lock|snap|min\.js|min\.css|js\.map|css\.map|pb\.(?:go|cc|h))$|_pb2(?:_grpc)?\.pyi?$/;
const GENERATED_HEADER =
  /^\W{1,10}(?:@generated\b|.{0,80}\bgenerated\b.{0,120}\bdo not (?:edit|modify)|(?:this file (?:is|was) )?auto(?:matically |-)?generated (?:by|from|file)\b)/i;
const HEADER_LINES = 5;

/** The change's files, with the reason on each whose content is not worth reading. */
export async function markSkipped(
  { files, snapshots, checkout }: Change,
  ignorePaths: string[],
): Promise<ChangedFile[]> {
  // The base's attributes, so that a change cannot declare itself generated.
  const attributes = (checkout && (await snapshots?.base.read(".gitattributes"))) || "";
  const declarations = declarationsIn(attributes);
  const reasonFor = (file: ChangedFile): SkipReason | undefined => {
    if (matchesAny(ignorePaths, file.path)) return "ignored";
    const lines = newSide(file);
    const size = lines.reduce((sum, { text }) => sum + text.length, 0);
    if (size > MAX_FILE_BYTES || (file.added ?? 0) > MAX_ADDED_LINES) return "oversized";
    const marked = lines.some(({ line, text }) => line <= HEADER_LINES && GENERATED_HEADER.test(text));
    const declared = declarations.findLast(({ glob }) => matchesAny([glob], file.path))?.generated;
    return (declared ?? (marked || GENERATED_NAME.test(file.path))) ? "generated" : undefined;
  };
  return files.map((file) => ({ ...file, skipped: file.skipped ?? reasonFor(file) }));
}

/** As on GitHub, the last line that matches decides, and can also say that a file is not generated. */
function declarationsIn(attributes: string): { glob: string; generated?: boolean }[] {
  return attributes.split("\n").flatMap((line) => {
    const [glob = "", ...flags] = line.trim().split(/\s+/);
    const flag = flags.findLast((flag) => /^[-!]?linguist-generated(?:=|$)/.test(flag));
    if (!flag || glob.startsWith("#")) return [];
    return { glob, generated: flag.startsWith("!") ? undefined : !/^-|=false$/.test(flag) };
  });
}
