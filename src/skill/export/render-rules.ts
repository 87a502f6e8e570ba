import { groupBy } from "../../collections.js";
import { InputError } from "../../errors.js";
import { loadTemplate } from "../../text/load-template.js";
import type { ExportRequest } from "./export-plan.js";
import type { Scope } from "./scope-rules.js";

interface Layout {
  /** For messages. */
  path: string;
  /** The hashes of each scope's heading. */
  heading: string;
  /** With each rule's reason and signs. */
  detailed: boolean;
  /** The host cannot scope by path, so the text must say where the rules apply. */
  statePaths?: boolean;
  /** What the host will read, in bytes. */
  room?: number;
}

/** Rules as Markdown. To fit the host's limit it drops the detail first, then the lowest rules. */
export function renderRules(scopes: Scope[], layout: Layout, request: ExportRequest): string {
  const template = loadTemplate("exports/rules.md.hbs", { overrides: request.templates, format: "agent" });
  const render = (count: number, detailed: boolean) =>
    scopes
      .map((scope) => template({ ...scope, ...layout, detailed, ...grouped(scope.rules.slice(0, count)) }).trim())
      .join("\n\n");
  const fits = (text: string) => Buffer.byteLength(text) <= (layout.room ?? Number.POSITIVE_INFINITY);

  const most = Math.max(1, ...scopes.map(({ rules }) => rules.length));
  const whole = render(most, layout.detailed);
  if (fits(whole)) return whole;
  for (let count = most; count > 0; count--) {
    const text = render(count, false);
    if (!fits(text)) continue;
    if (count < most) request.warn(`${layout.path} has room for only the top ${count} of each skill's rules.`);
    return text;
  }
  throw new InputError(
    `${layout.path} has no room for the rules within the size that its agent reads. Shorten it, or export fewer skills.`,
  );
}

/** A team's own rule must not pass for something that reviewers asked for, nor a lesson for something that recurs. */
function grouped(rules: Scope["rules"]) {
  const groups = groupBy(rules, ({ pullCount, isLesson }) =>
    pullCount === 0 ? "own" : isLesson ? "lessons" : "mined",
  );
  return { rules, groups: [...groups].map(([name, own]) => ({ [name]: true, rules: own })) };
}
