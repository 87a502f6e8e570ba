import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { findChromium } from "../../scripts/find-chromium.mjs";
import { backtestSchema } from "../../src/backtest/backtest-schema.js";
import { folderNamer, monthsSpanned, presentSkill } from "../../src/query/report/present-skill.js";
import { renderReport } from "../../src/query/report/render-report.js";
import { skillSchema } from "../../src/skill/skill-schema.js";
import { comment, pull, REPO, storeOf } from "../support/history.js";
import { folder, precedent } from "../support/run.js";

const MARKUP = `</script></style>"'><img src=x onerror="window.ran=1"><script>window.ran=1</script><!--`;
const fields = { path: `src/${MARKUP}/a.py`, author: MARKUP, hunk: `@@ -1 +1 @@\n-return 1\n+return "${MARKUP}"` };
const history = [
  pull(
    1,
    [
      comment(`Guard \`${MARKUP}\` ${MARKUP}\n\`\`\`\n${MARKUP}\n\`\`\``, {
        ...fields,
        url: "javascript:window.ran=1",
      }),
    ],
    { title: MARKUP },
  ),
  pull(70, [comment("`".repeat(65_536), { hunk: `+${"[".repeat(65_536)}` }), comment("x".repeat(3000))]),
  pull(71, [comment("Test it.", { path: "tests/a.py" })]),
];
const evidenceOf = (...pulls) => pulls.flatMap(({ comments }) => comments);
const present = (record) => Object.fromEntries(Object.entries(record).filter(([, value]) => value !== null));
const rule = (id, concern, evidence) => ({
  id,
  title: `Mind ${id} ${MARKUP}`,
  why: MARKUP,
  concern,
  severity: "high",
  score: 3,
  scoreFactors: [
    { name: "pulls", value: 2, note: MARKUP },
    { name: "outcomes", value: 1.5, note: "both accepted" },
  ],
  evidence: evidence.map(present),
});
const skill = skillSchema.parse({
  formatVersion: 1,
  name: MARKUP,
  category: "all",
  rules: [
    rule("guards", "security", evidenceOf(history[0], history[1])),
    rule("coverage", "tests", evidenceOf(history[2])),
  ],
  setAside: ["pending", "rejected"].map((status) => ({
    status,
    reason: "",
    position: 2,
    rule: rule(status, "api", []),
  })),
});

const estimate = (value) => ({ value, low: value - 0.05, high: value + 0.05 });
const lead = (value) => ({ ...estimate(value), verdict: "better" });
const arm = (recall) => ({
  recall: estimate(recall),
  matched: 1,
  findingsPerPull: estimate(3),
  cost: { calls: 2, cached: 0, inputTokens: 9, outputTokens: 1 },
});
const backtest = backtestSchema.parse({
  category: "all",
  repos: [REPO],
  split: "2025-03-01T00:00:00Z",
  pulls: { earlier: 90, later: 30 },
  conclusive: true,
  notes: [MARKUP],
  coverage: {
    feedback: 10,
    covered: 4,
    share: estimate(0.4),
    judge: "Our matcher.",
    rules: [{ id: "a", title: "A", earlierPulls: 5, laterPulls: 2, laterComments: 2 }],
  },
  anticipation: {
    pulls: 20,
    raised: 50,
    at: [3, 5, 10].map((k) => ({
      k,
      recall: { skill: estimate(0.5), frequent: estimate(0.38), catalogue: estimate(0.2), chance: estimate(0.1) },
      differences: { frequent: lead(0.12), catalogue: lead(0.3), chance: lead(0.4) },
    })),
  },
  learningCurve: {
    advice: "Mine more.",
    points: [10, 90].map((pulls) => ({ pulls, rules: 3, coverage: estimate(0.4), anticipated: estimate(0.2) })),
  },
  review: {
    model: "m",
    pulls: [],
    skipped: [],
    comments: 9,
    withSkill: arm(0.4),
    withoutSkill: arm(0.3),
    differences: { recall: lead(0.1), findingsPerPull: estimate(0) },
    recallRatio: 1.3,
  },
  rules: [],
});

describe("the report's figures", () => {
  it("counts pulls by month, with the quiet months", () => {
    const { rules } = presentSkill({ dir: "s", skill }, () => undefined);
    expect(rules[1].trend.chart).toMatchObject({
      labels: ["Jan 2025", "Feb 2025", "Mar 2025"],
      series: [{ points: [{ value: 1 }, { value: 0 }, { value: 1 }] }],
    });
    expect(monthsSpanned(["0001-01-01", "nonsense", undefined, "2025-01-05"])).toHaveLength(60);
  });

  it("states the whole span of a history that is longer than its charts", () => {
    const [rule] = skill.rules;
    const evidence = ["2015-02-01", "2025-03-01"].map((createdAt) => ({ ...rule.evidence[0], createdAt }));
    const { span } = presentSkill(
      { dir: "s", skill: { ...skill, rules: [{ ...rule, evidence }], setAside: [] } },
      () => undefined,
    );
    expect(span).toBe("Feb 2015 to Mar 2025");
  });

  it("splits a busy folder and keeps a quiet one whole", () => {
    const paths = ["a/x/1", "a/y/1", "a/y/2", "a/z/1", "a/1", "b/deep/er/1", "top", "c/1"];
    expect(paths.map(folderNamer(paths))).toEqual(["a/x/", "a/y/", "a/y/", "a/z/", "a/*", "b/", "/*", "c/"]);
  });

  it.skipIf(process.platform === "win32")("quotes a command so that a shell passes each word on", () => {
    const odd = { ...skill, setAside: [], rules: [{ ...skill.rules[0], id: "it's $(echo x)" }] };
    const [{ text }] = presentSkill({ dir: "my skills", skill: odd }, () => undefined).rules[0].commands;
    const words = execFileSync("sh", ["-c", `printf '%s\\n' ${text}`], { encoding: "utf8" });
    expect(words).toBe("precedent\nrules\naccept\n--skill\nmy skills\nit's $(echo x)\n");
  });
});

describe("the command", () => {
  it("reports on the sample in an empty folder", async () => {
    const cwd = folder();
    const { file, rules } = (await precedent(["report", "--sample", "--json"], { cwd })).json();
    expect(file).toBe(join(cwd, "precedent-report.html"));
    expect(readFileSync(file, "utf8").split('<details class="rule"')).toHaveLength(rules + 1);
  });

  it("reads a backtest that PowerShell saved, and refuses what it should", async () => {
    const cwd = folder({
      "b.json": Buffer.from(`\ufeff${JSON.stringify([backtest, backtest])}`, "utf16le"),
      "bad.json": "{}",
    });
    storeOf(history, join(cwd, "data", "reviews.db")).close();
    const report = (...args) => precedent(["report", ...args], { cwd });
    expect((await report("--backtest", "b.json", "--json")).json().backtests).toBe(2);
    expect((await report("--backtest", "bad.json")).stderr).toContain("not a backtest's result");
    expect((await report("--backtest", "b.json", "--out", "data/reviews.db")).stderr).toContain(
      "not named as an HTML file",
    );
    expect((await report()).stderr).toContain("Run precedent mine");
  });
});

const executablePath = findChromium();
if (!executablePath) console.warn("Skipped the report's browser tests: there is no Chromium. Name one in CHROMIUM.");

describe.runIf(executablePath)("in Chromium", () => {
  let browser = null;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath });
  });
  afterAll(() => browser.close());

  /** Every test also checks that the page asked for nothing, and that nothing failed or was blocked. */
  async function open(options) {
    const file = join(folder(), "report.html");
    writeFileSync(
      file,
      renderReport({ store: storeOf(history), skills: [{ dir: "skills/all", skill }], backtests: [backtest] }),
    );
    const page = await browser.newPage(options);
    const events = [];
    page.on("request", (request) => events.push(request.url()));
    page.on("console", (message) => events.push(message.text()));
    page.on("pageerror", (error) => events.push(error.message));
    await page.goto(pathToFileURL(file).href);
    onTestFinished(async () => {
      await page.close();
      expect(events).toEqual([pathToFileURL(file).href]);
    });
    return page;
  }
  const shownRules = async (page) =>
    (await page.locator(".rule:visible .title").allTextContents()).map((title) => title.split(" ")[1]);
  const drawn = (page, count) =>
    page.waitForFunction((wanted) => Object.keys(Chart.instances).length === wanted, count);

  it("shows stored markup as text, beside the highlighted diff, the score and the commands", async () => {
    const page = await open();
    const opened = page.locator(".rule", { hasText: "Mind guards" });
    await opened.locator("summary").first().click();
    await drawn(page, 1);
    expect(await page.evaluate(() => [window.ran, document.images.length, document.scripts.length])).toEqual([
      undefined,
      0,
      3,
    ]);
    expect(await page.locator("a[href]:not([href^='https://'], [href^='#'])").count()).toBe(0);
    expect(await opened.locator(".cited p").last().textContent()).toBe(`Guard ${MARKUP} ${MARKUP}`);
    expect(await opened.locator(".deleted .hljs-keyword").textContent()).toBe("return");
    expect(await opened.locator(".factors td").allTextContents()).toEqual(["2", "× 1.5"]);
    expect(await opened.locator(".command code").last().textContent()).toBe(
      "precedent rules reject --skill skills/all guards",
    );
  });

  it("filters, opens and copies by keyboard", async () => {
    const page = await open({ permissions: ["clipboard-read", "clipboard-write"] });
    expect(await shownRules(page)).toEqual(["pending", "guards", "coverage"]);
    await page.keyboard.type("/COVER");
    expect(await shownRules(page)).toEqual(["coverage"]);
    expect(await page.getByRole("status").textContent()).toBe("1 of 3 rules");
    for (const key of ["Tab", "Tab", "Tab", "Tab", "Enter", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    await page.getByText("Copied").waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
      "precedent rules accept --skill skills/all coverage",
    );

    await page.getByLabel("Concern", { exact: true }).selectOption("security");
    await page.getByText("Clear the filters").press("Enter");
    expect(await shownRules(page)).toHaveLength(3);
    await page.getByRole("button", { name: "tests/" }).press("Enter");
    expect(await shownRules(page)).toEqual(["coverage"]);
  });

  it("fits a phone, follows the dark theme, and draws the backtest", async () => {
    const page = await open({ viewport: { width: 360, height: 740 }, colorScheme: "dark" });
    const width = () => page.evaluate(() => document.documentElement.scrollWidth);
    const brightness = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
    await page.getByText("Mind guards").click();
    await drawn(page, 1);
    expect(await width()).toBe(360);
    expect(await brightness()).toBeLessThan(50);
    await page.getByText("Light theme").click();
    expect(await brightness()).toBeGreaterThan(200);

    await page.getByRole("link", { name: "backtest" }).click();
    await drawn(page, 4);
    expect(await page.locator(".page:visible").innerText()).toMatch(
      /\+12\.0\s+\+7\.0 to \+17\.0\s+better.*Mine more\..*Our matcher\./s,
    );
    expect(await width()).toBe(360);
  });
});
