import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { loadConfig } from "../../config/load-config.js";
import { packageFile } from "../../files/package-file.js";
import { packsOf } from "../../mining/evolve/draft-skill.js";
import { loadCatalogue } from "../../mining/load-catalogue.js";
import { printable } from "../../terminal/output.js";
import { loadTemplate } from "../../text/load-template.js";
import { chooseEvidence } from "./choose-evidence.js";
import { type ReportInput, reportPresenter } from "./present-report.js";
import { decidableRules } from "./present-skill.js";

/** Keeps the file under 10 MB, which a mail can carry, with room for what is wrapped around the threads. */
const MAX_BYTES = 9_500_000;

const STYLES = ["page", "filters", "rules", "threads", "decisions", "tables"];

/** One HTML page that needs nothing else. Its policy lets only our own style and scripts run, and nothing load. */
export function renderReport(input: ReportInput, maxBytes = MAX_BYTES): string {
  const style = STYLES.map((name) => asset(`templates/report/${name}.css`)).join("");
  const scripts = [
    asset("dist/vendor/chart.umd.min.txt").replace(/^\/\/# sourceMappingURL=.*/m, ""),
    asset("dist/vendor/report-script.txt"),
  ];
  const policy = [
    "default-src 'none'",
    `style-src ${hashOf(style)}`,
    `script-src ${scripts.map(hashOf).join(" ")}`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ].join("; ");
  const render = renderer(input.templates);
  const present = reportPresenter(input);
  const page = (values: ReturnType<typeof present>) =>
    render("page", { policy, style, scripts, repos: printable(values.repos), body: printable(render("body", values)) });

  const rules = input.skills.flatMap(({ skill }) => decidableRules(skill).map(({ rule }) => rule));
  const threads = chooseEvidence(rules, input.store, loadCatalogue(packsOf(loadConfig(input.config))), {
    bytes: maxBytes - Buffer.byteLength(page(present(new Map()))),
    sizeOf: (thread) => Buffer.byteLength(render("thread", thread)),
  });
  return page(present(threads));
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

/** A browser hashes the text after it has turned CRLF into LF. */
function asset(path: string): string {
  return readFileSync(packageFile(path), "utf8").replaceAll("\r\n", "\n");
}

function hashOf(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}
