import type { Model } from "../../llm/model.js";
import type { Pass, PassContext, PassResult } from "../pass.js";
import type { Section } from "../review.js";
import { openChangeReader, type ReaderSetup } from "./change-reader.js";
import { explainChange } from "./explain-change.js";

/** Says what the change does, and judges nothing. */
export function explainPass({ model, ...setup }: Omit<ReaderSetup, "model"> & { model?: Model }): Pass {
  return {
    name: "explanation",
    usesModel: model !== undefined,
    run: (context) => (model && context.files[0] ? explain(context, { ...setup, model }) : outline(context)),
  };
}

async function explain({ change, files }: PassContext, setup: ReaderSetup): Promise<PassResult> {
  const reader = await openChangeReader(change, files, setup);
  const { purpose, background, walkthrough, behaviour } = await explainChange(reader);
  return {
    sections: filled([
      { title: "Purpose", text: purpose },
      { title: "Background", text: background },
      { title: "Walkthrough", items: walkthrough.map(({ path, change }) => `\`${path}\`: ${change}`) },
      { title: "What behaves differently", items: behaviour },
    ]),
    skipped: reader.preamble.cut,
  };
}

/** What the change says of itself. */
function outline({ change, files }: PassContext): PassResult {
  const sizes = change.files.map(
    ({ path, status, added, deleted, skipped }) => `\`${path}\`: ${status}, ${skipped ?? `+${added} -${deleted}`}`,
  );
  const detail = files[0] ? "no model was asked; choose one with --llm" : "the change has no text to explain";
  return {
    sections: filled([
      { title: "As its author describes it", text: change.description?.trim() || change.commitMessages?.join("\n\n") },
      { title: "Files", items: sizes },
    ]),
    skipped: [{ name: "explanation of the code", detail }],
  };
}

function filled(sections: Omit<Section, "place">[]): Section[] {
  return sections
    .filter(({ text, items }) => text || items?.length)
    .map((section) => ({ ...section, place: "before" }));
}
