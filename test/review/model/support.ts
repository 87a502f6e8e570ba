import { createTwoFilesPatch } from "diff";
import { changeFromDiff } from "../../../src/change/diff/diff-change.js";
import { passesFor } from "../../../src/review/model/mode-passes.js";
import { reviewChange } from "../../../src/review/review-change.js";
import { scriptedModel } from "../../support/model/scripted-model.js";

export const BEFORE = {
  "shop/cart.py": "def total(items):\n    if not items:\n        return 0\n    return sum(items)\n",
  "shop/view.py": "from shop.cart import total\n\nprint(total([]))\n",
};
export const AFTER = { ...BEFORE, "shop/cart.py": "def total(items):\n    return sum(items) / len(items)\n" };

function snapshotOf(files) {
  return {
    read: async (path) => files[path],
    paths: async () => Object.keys(files),
    search: async (wanted, limit) =>
      Object.entries(files)
        .flatMap(([path, content]) => content.split("\n").map((text, index) => ({ path, line: index + 1, text })))
        .filter(({ text }) => text.includes(wanted))
        .slice(0, limit),
  };
}

/** The change between two maps of files. */
export function changeOf(before = BEFORE, after = AFTER, more = {}) {
  const diff = Object.keys({ ...before, ...after })
    .filter((path) => before[path] !== after[path])
    .map((path) =>
      createTwoFilesPatch(
        path in before ? `a/${path}` : "/dev/null",
        path in after ? `b/${path}` : "/dev/null",
        before[path] ?? "",
        after[path] ?? "",
      ),
    );
  const snapshots = { base: snapshotOf(before), head: snapshotOf(after) };
  return { ...changeFromDiff(diff.join(""), "test"), snapshots, ...more };
}

export const found = (fields = {}) => ({
  subject: "correctness",
  path: "shop/cart.py",
  quote: "return sum(items) / len(items)",
  line: 2,
  title: "An empty cart divides by zero",
  problem: "The guard is gone.",
  trigger: "An empty cart.",
  impact: "The page crashes.",
  fix: "Keep the guard.",
  severity: "high",
  ...fields,
});

export const idsOf = (rows = []) => rows.flatMap((row) => row.id ?? []);

/**
 * A well-behaved model. Each finder reports those of `findings` that are under its subjects, and the verifier confirms
 * them unless `rule` says otherwise. `override` replaces parts of any answer.
 */
export function script({ findings = [], rule = () => ({}), intent = {}, override = () => ({}) } = {}) {
  return (call) => {
    const { name, data } = call;
    const subjects = idsOf(data.subjects);
    const all = typeof findings === "function" ? findings(call) : findings;
    const replaced = override(call);
    if (typeof replaced === "string") return replaced;
    const rulingOf = (candidate) => ({
      id: candidate.id,
      reason: "Traced it.",
      trigger: "total([])",
      evidence: "traced",
      pureStyle: false,
      sameAs: "",
      verdict: "confirmed",
      severity: candidate.severity,
      confidence: 95,
      ...rule(candidate, call),
    });
    const finder = {
      checked: Object.fromEntries(subjects.map((subject) => [subject, "Read it."])),
      findings: all.filter(({ subject }) => subjects.includes(subject)),
    };
    const overview = { purpose: "Averages the cart.", background: "" };
    const answers = {
      "review-intake": { ...overview, gaps: [], risks: [], cannotApply: [], extraDimensions: [], ...intent },
      "review-explain": { ...overview, walkthrough: [{ path: "shop/cart.py", change: "Divides." }], behaviour: [] },
      "review-verify": { rulings: data.candidates?.map(rulingOf) },
    };
    return { reads: [], searches: [], ...(answers[name] ?? finder), ...replaced };
  };
}

/** Reviews with a scripted model: the review, and `calls(name)` for what the model was asked. */
export async function reviewWith(behaviour, { change = changeOf(), skills = [], setup, ...request } = {}) {
  const model = scriptedModel(script(behaviour), setup);
  const review = await reviewChange({ change, skills, mode: request.mode, passes: passesFor({ model, ...request }) });
  const calls = (name) => model.calls.filter((call) => !name || call.name === `review-${name}`);
  return { review, calls, model };
}
