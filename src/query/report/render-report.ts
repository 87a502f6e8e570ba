import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Backtest } from "../../backtest/backtest-schema.js";
import { packageFile } from "../../files/package-file.js";
import type { StoredSkill } from "../../skill/read-skill.js";
import type { Skill } from "../../skill/skill-schema.js";
import type { Store } from "../../store/open-store.js";
import { printable } from "../../terminal/output.js";
import { loadTemplate } from "../../text/load-template.js";
import { evidenceReader } from "../show/show-rule.js";
import { presentBacktest } from "./present-backtest.js";
import { presentSkill } from "./present-skill.js";

export interface ReportInput {
  store: Store;
  skills: StoredSkill[];
  backtests: Backtest[];
  /** The config's `templates` folder. */
  templates?: string;
}

/** One HTML page that needs nothing else. Its policy lets only our own style and scripts run, and nothing load. */
export function renderReport({ store, skills, backtests, templates }: ReportInput): string {
  const style = ["page.css", "rules.css", "tables.css"]
    .map((name) => asset(packageFile(`templates/report/${name}`)))
    .join("");
  const scripts = [
    chartLibrary(),
    ...["charts.js", "page.js"].map((name) => asset(packageFile(`templates/report/${name}`))),
  ];
  const policy = [
    "default-src 'none'",
    `style-src ${hashOf(style)}`,
    `script-src ${scripts.map(hashOf).join(" ")}`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ].join("; ");
  const labelOf = ({ name, category }: Skill) =>
    skills.filter(({ skill }) => skill.category === category).length > 1 ? name : category;
  const read = evidenceReader(store);
  const render = renderer(templates);
  const body = render("body", {
    skills: skills.map((stored, index) => ({
      anchor: `skill-${index}`,
      ...presentSkill(stored, read),
      label: labelOf(stored.skill),
    })),
    backtests: backtests.map(presentBacktest),
  });
  return render("page", { policy, style, scripts, body: printable(body) });
}

/** Templates nest through `include`: Handlebars would indent a partial's lines, and so the code in them. */
function renderer(overrides: string | undefined): (name: string, data: object) => string {
  const loaded = new Map<string, (data: object) => string>();
  const helpers = { include: render, json: (value: unknown) => JSON.stringify(value) };
  function render(name: string, data: object): string {
    const template =
      loaded.get(name) ?? loadTemplate(`report/${name}.html.hbs`, { overrides, format: "html", helpers });
    loaded.set(name, template);
    return template(data).trimEnd();
  }
  return render;
}

function chartLibrary(): string {
  return asset(packageFile("dist/vendor/chart.umd.min.txt")).replace(/^\/\/# sourceMappingURL=.*/m, "");
}

/** A browser hashes the text after it has turned CRLF into LF. */
function asset(file: string): string {
  return readFileSync(file, "utf8").replaceAll("\r\n", "\n");
}

function hashOf(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}
