import { readMarker } from "../../text/finding-marker.js";
import { visible } from "../../text/sanitise/scrub-text.js";
import { splitFences } from "../../text/sanitise/split-code.js";
import { OWN_MARKER } from "../../vocabulary.js";

export interface TeamCommand {
  verb: "remember" | "ignore";
  /** The rule to remember, or the id to ignore in lower case. */
  text: string;
}

/** Four spaces would make the line code. */
const COMMAND = /^ {0,3}\/precedent[ \t]+(remember|ignore)\b:?(.*)$/i;
const RULE_ID = /^[\w./*{},@+-]{1,200}$/;

/**
 * The commands that start a line of a comment, outside code and quotations. A rule may run on to the end of its
 * paragraph. In a finding's thread, whose first comment is `opener`, `ignore` needs no id.
 */
export function commandsIn(body: string, opener?: string | null): TeamCommand[] {
  // A review that a maintainer posts repeats the words of a model, and so those of the pull's author.
  if (body.includes(OWN_MARKER)) return [];
  const prose = splitFences(visible(body).replace(/<!--[\s\S]*?(?:-->|$)/g, "")).filter(({ code }) => !code);
  return prose
    .flatMap(({ text }) => text.split(/\n[ \t]*\n|\n(?= {0,3}(?:\/precedent|>))/i))
    .flatMap((paragraph): TeamCommand[] => {
      const [first = "", ...further] = paragraph.replace(/^\n+/, "").split("\n");
      const [, verb, rest = ""] = COMMAND.exec(first) ?? [];
      if (verb === undefined) return [];
      if (verb.toLowerCase() === "remember") {
        const text = [rest, ...further].join(" ").trim();
        return text ? [{ verb: "remember", text }] : [];
      }
      const [typed] = rest.trim().split(/\s/, 1);
      const id = typed ? typed.replace(/^[`"'<]|[`"'>]?[.,:;!]?$/g, "") : readMarker(opener ?? "")?.ruleId;
      return id && RULE_ID.test(id) ? [{ verb: "ignore", text: id.toLowerCase() }] : [];
    });
}
