import type { SgNode } from "@ast-grep/napi";

export const METAVARIABLE = /(\${1,3})([A-Z][A-Z\d_]*)/g;

/** Further along a line than this, code is minified, and its indentation does not matter. */
const MAX_COLUMN = 1000;

/** What replaces a match: the template, indented to where the match stands in `text`, with what the rule captured. */
export function fillTemplate(template: string, match: SgNode, text: string): string {
  const base = indentAt(text, match.range().start.index);
  const indented = template.replace(/\r?\n$/, "").replace(/\r?\n(?=.)/g, `\n${base}`);
  let [filled, done] = ["", 0];
  for (const { 0: slot, 1: dollars = "", 2: name = "", index } of indented.matchAll(METAVARIABLE)) {
    filled += indented.slice(done, index);
    done = index + slot.length;
    const nodes = capturedNodes(match, dollars, name);
    const comma = /^, */.exec(indented.slice(done));
    if (comma && nodes.at(-1)?.kind() === ",") nodes.pop();
    const indent = filled.includes("\n") ? indentAt(filled, filled.length) : base;
    const captured = match.getTransformed(name) ?? reindent(nodes, text, indent);
    filled += captured;
    // A list that captured nothing takes one of its commas with it.
    if (captured === "" && comma) done += comma[0].length;
    else if (captured === "") filled = filled.replace(/, ?$/, "");
  }
  return filled + indented.slice(done);
}

/** What the match holds for `$NAME` or `$$$NAME`. */
export function capturedNodes(match: SgNode, dollars: string, name: string): SgNode[] {
  return dollars === "$$$" ? match.getMultipleMatches(name) : [match.getMatch(name) ?? []].flat();
}

/** The indentation of the line that holds the offset. */
export function indentAt(text: string, offset: number): string {
  const near = text.slice(Math.max(0, offset - MAX_COLUMN), offset);
  const line = near.slice(near.lastIndexOf("\n") + 1);
  return line.slice(0, line.length - line.trimStart().length);
}

/** The nodes' text, with its later lines moved as far as its first has. Lines within a string stay as they are. */
function reindent(nodes: SgNode[], text: string, indent: string): string {
  const [first, last] = [nodes[0], nodes.at(-1)];
  if (!first || !last) return "";
  const start = first.range().start.index;
  const captured = text.slice(start, last.range().end.index);
  if (!captured.includes("\n")) return captured;
  const old = indentAt(text, start);
  const strings = nodes
    .flatMap((node) => node.findAll({ rule: { regex: "\\n" } }))
    .filter((node) => /string|text_block/.test(String(node.kind())) && node.kind() !== "concatenated_string")
    .map((node) => node.range());
  return captured.replace(/\n([ \t]*)(?=\S)/g, (whole, own: string, at: number) => {
    const inString = strings.some((range) => range.start.index < start + at && start + at < range.end.index);
    return inString || !own.startsWith(old) ? whole : `\n${indent}${own.slice(old.length)}`;
  });
}
