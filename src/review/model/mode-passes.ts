import type { Change } from "../../change/change.js";
import { type ModeSettings, modeSettings } from "../../config/review-settings.js";
import { overriddenPrompts } from "../../llm/find-overrides.js";
import type { Model } from "../../llm/model.js";
import { lensId } from "../../skill/curation/silence.js";
import { showPath } from "../../terminal/show-path.js";
import { keepingOutcomes, openGateMemory } from "../gates/gate-memory.js";
import { gatePass } from "../gates/gate-pass.js";
import type { Pass, PassContext, PassResult } from "../pass.js";
import type { Mode, Section } from "../review.js";
import { type Lens, loadLenses } from "./load-lenses.js";
import { readGuides } from "./read-guides.js";
import type { ModelReview } from "./review-with-model.js";
import { allowedLenses } from "./select-lenses.js";

export interface ModeRequest {
  mode?: Mode;
  model?: Model;
  settings?: Partial<ModeSettings>;
  /** The project's own lenses. */
  ownLenses?: Lens[];
  /** Apply only the lenses of these names. */
  onlyLenses?: string[];
  /** Deep runs the gates unless this is false, but on a pull only if it is true. Other modes need true. */
  gates?: boolean;
  checks?: boolean;
  /** With a model that answers by handoff: its folder, where the gates' outcomes wait for the next round. */
  handoffDir?: string;
  /** The user's folder of templates. */
  templates?: string;
  onNote?(text: string): void;
}

/** The passes that a mode adds to the built-in ones, for `reviewChange`. */
export function passesFor(request: ModeRequest): Pass[] {
  const { mode = "standard", model, gates, checks, onNote } = request;
  const settings = { ...modeSettings.parse({}), ...request.settings };
  const passes: Pass[] = [];
  const memory = request.handoffDir === undefined ? undefined : openGateMemory(request.handoffDir);
  if (mode === "deep" || gates) passes.push(gatePass({ kind: "gate", settings, asked: gates, memory, onNote }));
  if (checks) passes.push(gatePass({ kind: "check", settings, asked: true, memory, onNote }));
  if (model && mode === "standard") {
    for (const file of overriddenPrompts(request.templates, ["review/intake", "review/rules"])) {
      onNote?.(`${showPath(file)} is used only in self and deep. A standard review asks everything with lenses.hbs.`);
    }
  }
  if (model || mode !== "standard") {
    const lenses = allowedLenses(loadLenses(request.ownLenses), mode, request.onlyLenses ?? [], settings.skipLenses);
    const run = (context: PassContext) =>
      runMode(
        context,
        { ...request, settings },
        lenses.filter(({ id }) => !context.isRejected({ ruleId: lensId(id) })),
      );
    const pass = { name: "model review", usesModel: model !== undefined, run };
    passes.push(memory ? keepingOutcomes(pass, memory) : pass);
  }
  return passes;
}

type Settled = ModeRequest & { settings: ModeSettings };

async function runMode(context: PassContext, request: Settled, lenses: Lens[]): Promise<PassResult> {
  const { model, settings, templates, checks } = request;
  const self = context.mode === "self";
  const { guides, skipped } = self ? await readGuides(context.change) : { guides: [], skipped: [] };
  let review = withoutModel(context.mode, lenses, guides.length > 0);
  if (model) {
    const { reviewWithModel } = await import("./review-with-model.js");
    review = await reviewWithModel(context, { ...settings, model, templates, lenses }, guides);
  }
  const { result, intent } = review;
  if (self && !checks && settings.checks.length > 0)
    skipped.push({ name: "checks", detail: "add --checks to run them" });
  const read =
    guides.length > 0 ? [{ name: "project guides read", detail: guides.map(({ path }) => path).join(", ") }] : [];
  return {
    ...result,
    ran: [...read, ...(result.ran ?? [])],
    skipped: [...(result.skipped ?? []), ...skipped],
    ...(self ? { sections: selfSections(context.change, review) } : { summary: intent?.purpose }),
  };
}

function withoutModel(mode: Mode, lenses: Lens[], hasGuides: boolean): ModelReview {
  const names = [
    `${mode === "deep" ? "dimensions" : "lenses"} (${lenses.map(({ id }) => id).join(", ")})`,
    ...(mode === "self" ? ["completeness against the description and issue"] : []),
    ...(hasGuides ? ["holding the change against the guides"] : []),
  ];
  return {
    result: { skipped: names.map((name) => ({ name, detail: "only a model can do this; choose one with --llm" })) },
  };
}

/** The parts of an author's report that stand around the findings. What was verified is the report's list of checks. */
function selfSections(change: Change, { intent, gaps }: ModelReview): Section[] {
  const text = intent
    ? `${intent.purpose}\n\n${intent.background}`.trim()
    : change.title && `In your words: ${change.title}`;
  const title = intent?.background ? "Purpose and background" : "Purpose";
  return [...(text ? [{ title, place: "before" as const, text }] : []), ...(gaps ? [completeness(change, gaps)] : [])];
}

/** Each gap is a finding or a question as well, where its details are. */
function completeness({ description, linkedIssue, commitMessages = [] }: Change, gaps: string[]): Section {
  const sources = [
    ...(description?.trim() ? ["the description"] : []),
    ...(linkedIssue ? ["the linked issue"] : []),
    ...(commitMessages.length > 0 ? ["the commit messages"] : []),
  ];
  const against =
    sources.length > 0
      ? `Compared with ${new Intl.ListFormat("en-GB").format(sources)}`
      : "With no description (--body-file) to take requirements from, only defaults, scope and docs were compared";
  const text = gaps.length > 0 ? `${against}:` : `${against}: no gap was found.`;
  return { title: "Completeness", place: "after", text, items: gaps };
}
