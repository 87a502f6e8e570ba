import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { findChromium } from "../../../scripts/find-chromium.mjs";
import { renderReport } from "../../../src/query/report/render-report.js";
import { listCurated } from "../../../src/skill/curation/curate-skill.js";
import { CLI, folder } from "../../support/run.js";
import { backtest, inventedStore, LATE_ASK, MARKUP, skills } from "./invented.js";

const executablePath = findChromium();
if (!executablePath) console.warn("Skipped the report's browser tests: there is no Chromium. Name one in CHROMIUM.");

const [ALL, KERNELS] = skills.map(({ name }) => name);
const PHONE = { viewport: { width: 360, height: 740 } };
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

describe.runIf(executablePath)("the report in Chromium", () => {
  let [browser, usual] = [null, ""];
  const reportOf = (stored, fields) =>
    renderReport({ store: inventedStore(), skills: stored, backtests: [backtest], ...fields });
  const inMemory = skills.map((skill) => ({ dir: skill.name, skill }));
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath });
    usual = reportOf(inMemory);
  });
  afterAll(() => browser.close());

  /** Every test also checks that the page asked for nothing, and that nothing failed or was blocked. */
  async function open(hash = "", options = {}, html = usual) {
    const file = join(folder(), "report.html");
    writeFileSync(file, html);
    const context = await browser.newContext(options);
    const events = [];
    context.on("request", (request) => request.isNavigationRequest() || events.push(request.url()));
    context.on("console", (message) => events.push(message.text()));
    context.on("weberror", (error) => events.push(error.error().stack));
    onTestFinished(async () => {
      await context.close();
      expect(events).toEqual([]);
    });
    const page = await context.newPage();
    await page.goto(pathToFileURL(file).href + hash);
    return page;
  }
  const ids = (rules) => rules.evaluateAll((elements) => elements.map(({ id }) => id.replace("widgets-review-", "")));
  const shown = (page) => ids(page.locator(".rule:visible"));
  const ruleOn = (page, id) => page.locator(`[id="${id}"]`);
  const unfold = async (page, id) => {
    await ruleOn(page, id).locator("> summary").click();
    return ruleOn(page, id);
  };
  const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();
  const hashOf = (page) => page.evaluate(() => location.hash);

  it("opens the rule whose address was copied, in a new tab", async () => {
    const page = await open(`#${KERNELS}`, PHONE);
    expect(await page.title()).toBe("Review rules of example/widgets · precedent");
    await unfold(page, `${KERNELS}/pin-streams`);
    expect(await hashOf(page)).toBe(`#${KERNELS}/pin-streams`);
    await unfold(page, `${KERNELS}/it's 100% #1?`);

    const tab = await page.context().newPage();
    await tab.goto(await page.evaluate(() => location.href));
    expect(await ids(tab.locator(".rule[open]:visible"))).toEqual(["kernels/it's 100% #1?"]);
    const { y } = await tab.locator(".rule[open]").boundingBox();
    expect(y >= 0 && y < 200).toBe(true);

    await tab.evaluate((hash) => location.assign(hash), `#${KERNELS}/gone`);
    expect(await tab.getByRole("status").textContent()).toBe(`This report has no rule ${KERNELS}/gone.`);
    expect(await shown(tab)).toHaveLength(2);
  });

  it("comes back from a thread's link to the same view", async () => {
    const server = createServer((_, response) => response.end("A thread"));
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => server.close().closeAllConnections());
    const origin = `http://127.0.0.1:${server.address().port}/`;
    const page = await open("", {}, usual.replaceAll("https://github.com/example/", origin));
    await press(page, "Dark theme");
    await page.getByRole("searchbox").fill("tests");
    await page.getByLabel("Severity").selectOption("high");
    const rule = await unfold(page, `${ALL}/add-tests`);
    await rule.getByText("43 more threads").click();
    const link = rule.locator(".source a").nth(10);
    await link.scrollIntoViewIfNeeded();
    const look = () =>
      page.evaluate(() => ({
        filters: [...document.querySelectorAll(".filters [name]")].map(({ value }) => value),
        shown: [...document.querySelectorAll(".rule")].filter((one) => one.checkVisibility()).map(({ id }) => id),
        open: [...document.querySelectorAll("details[open]")].map(({ id }) => id),
        theme: document.documentElement.dataset.theme,
        scrollY,
      }));
    const before = await look();
    expect(before).toMatchObject({ filters: ["tests", "", "", "high", ""], theme: "dark", open: { length: 2 } });
    expect(before.scrollY).toBeGreaterThan(500);

    await link.click();
    await page.waitForURL(`${origin}**`);
    await page.goBack();
    await expect.poll(look).toEqual(before);
  });

  it("searches every skill by title, concern, path and comment, with counts", async () => {
    const page = await open();
    const search = async (text) => {
      await page.getByRole("searchbox").fill(text);
      return [await shown(page), (await page.locator(".fields b").allTextContents()).join(" ")];
    };
    const [streams, tests] = [
      ["all/pin-streams", "kernels/pin-streams"],
      ["all/add-tests", "kernels/it's 100% #1?"],
    ];
    expect(await search("cuda")).toEqual([streams, "2 0 0 0"]);
    expect(await search("correctness")).toEqual([streams, "0 2 0 0"]);
    expect(await search("unit fused_moe")).toEqual([tests, "2 0 0 2"]);
    expect(await page.locator(".match").first().textContent()).toMatch(/^1 comment: .*fused_moe/);
    expect(await search("CSRC")).toEqual([streams.toSpliced(1, 0, "all/warm-up"), "0 0 3 0"]);
    expect(await page.getByRole("status").textContent()).toBe("3 matches in 2 skills");
    expect(await page.locator("nav a span").allTextContents()).toEqual(["3", "2", "1", "backtest"]);

    await page.getByRole("link", { name: "kernels" }).click();
    expect(await shown(page)).toEqual(["kernels/pin-streams"]);
    await press(page, "Clear the filters");
    expect([await shown(page), await hashOf(page)]).toEqual([[streams[1], tests[1]], `#${KERNELS}`]);
  });

  it("offers every folder, and filters by keyboard", async () => {
    const page = await open();
    const folders = await page.getByLabel("Folder", { exact: true }).locator("option").allTextContents();
    expect(folders.filter((name) => name.startsWith("tests/area"))).toHaveLength(15);
    await page.getByRole("button", { name: "tests/area14/" }).press("Enter");
    expect(await shown(page)).toEqual(["all/add-tests"]);
    await page.keyboard.press("Escape");
    expect(await shown(page)).toHaveLength(6);

    await page.locator("h1:visible").focus();
    await page.keyboard.type("/warm");
    while (!(await page.evaluate(() => document.activeElement.matches("summary")))) await page.keyboard.press("Tab");
    for (const key of ["Enter", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    expect(await page.locator(".marked").textContent()).toBe("to be rejected");
    await page.keyboard.press("Enter");
    expect(await page.locator(".marked").count()).toBe(0);
  });

  it.skipIf(process.platform === "win32")("turns marks into one command that works from any folder", async () => {
    const root = folder({
      ...Object.fromEntries(skills.map((skill) => [`it's/${skill.name}/rules.json`, JSON.stringify(skill)])),
      [`it's/${ALL}/curation.yaml`]: "reject:\n  - id: vague\n",
    });
    const stored = () => listCurated(join(root, "it's"));
    const page = await open("", CLIPBOARD, reportOf(stored()));
    const title = `Keep $HOME, "it's" $(touch ran) & \`touch ran\` \\ here!`;

    await press(await unfold(page, `${ALL}/pin-streams`), "Reject");
    await page.getByLabel("Reason").first().fill("Not ours.");
    await press(await unfold(page, `${ALL}/warm-up`), "Reject");
    await press(await unfold(page, `${ALL}/vague`), "Restore");
    const reworded = await unfold(page, `${ALL}/add-tests`);
    await press(reworded, "Reword");
    await reworded.getByLabel("Title").fill(title);
    await reworded.getByLabel("Why").fill("One.\nEOF\ntouch ran");
    await page.reload();
    expect(await ids(page.locator(".rule.struck:visible"))).toEqual(["all/pin-streams", "all/warm-up"]);
    await press(page, "Copy the command");
    await page.getByText("Copied").waitFor();
    const command = await page.evaluate(() => navigator.clipboard.readText());

    const cwd = folder();
    const env = { PATH: process.env.PATH, HOME: cwd, NODE: process.execPath, CLI };
    execFileSync("sh", ["-c", `precedent() { "$NODE" "$CLI" "$@"; }\n${command}\ntest ! -e ran`], { cwd, env });
    const [all, kernels] = stored().map(({ skill }) => skill);
    const rejected = all.setAside.filter(({ status }) => status === "rejected");
    expect(rejected.map(({ rule }) => rule.id)).toEqual(["pin-streams", "warm-up"]);
    expect(rejected[0].reason).toBe("Not ours.");
    expect(all.rules.find(({ id }) => id === "add-tests").title).toBe(title);
    expect(all.rules.map(({ id }) => id)).toContain("vague");
    expect(kernels.rules).toHaveLength(2);

    await page.getByRole("link", { name: "4 decisions to apply" }).click();
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("download the").click()]);
    expect(command).toContain(readFileSync(await download.path(), "utf8"));

    // The next report lists the rejected rules, and holds no mark that has been applied.
    writeFileSync(new URL(page.url().split("#")[0]), reportOf(stored()));
    await page.reload();
    expect(await page.locator(".marks li").allInnerTexts()).toEqual([]);
    await page.getByRole("link", { name: /^all \d/ }).click();
    const group = page.locator(".group", { has: page.getByRole("heading", { name: "Rejected" }) });
    expect(await ids(group.locator(".rule"))).toEqual(["all/pin-streams", "all/warm-up"]);
  });

  it("shows rules and concerns over time, as shares of the reviewed pulls", async () => {
    const page = await open(`#${ALL}-time`);
    const rows = await page.locator(".movers:visible tr").allInnerTexts();
    expect(rows.slice(0, 2).map((row) => row.replace(/\s+/g, " "))).toEqual([
      "Asked for more Before May 2025 Since May 2025",
      "Pin the CUDA stream. rising 0% 0 of 31 50% 15 of 30",
    ]);
    const scales = () => Object.values(Chart.instances).map(({ scales }) => scales.y.ticks.at(-1).label);
    await expect.poll(() => page.evaluate(scales)).toEqual(["100%", "100%", "100%", "100%"]);
    await page.getByRole("link", { name: "Pin the CUDA stream." }).first().click();
    expect(await ids(page.locator(".rule[open]"))).toEqual(["all/pin-streams"]);
  });

  it("shows every comment as Markdown, with its supporting sentence marked and its own link", async () => {
    const page = await open(`#${ALL}/pin-streams`);
    for (const { id, evidence } of skills[0].rules.slice(0, 2)) {
      const links = ruleOn(page, `${ALL}/${id}`).locator(".cited:has(mark) > small a");
      const hrefs = await links.evaluateAll((all) => all.map(({ href }) => href));
      expect(hrefs.sort()).toEqual(evidence.map(({ url }) => url).sort());
    }
    const asked = await ruleOn(page, `${ALL}/add-tests`).locator("mark").first().textContent();
    expect(asked).toBe("Could you add a unit test for this?");
    const long = page.locator(".rule[open] .cited:has(details)");
    expect(await long.locator("mark").allTextContents()).toEqual(Array(2).fill(LATE_ASK.replaceAll("`", "")));
    expect(await long.locator("strong").count()).toBe(40);
  });

  it("keeps stored markup inert", async () => {
    const page = await open(`#${ALL}/guards`);
    const rule = page.locator(".rule[open]");
    await press(rule, "Reject");
    await page.getByRole("searchbox").fill("onerror");
    const loaded = () => [window.ran, document.images.length, document.scripts.length];
    expect(await page.evaluate(loaded)).toEqual([undefined, 0, 2]);
    expect(await page.locator("a[href]:not([href^='https://'], [href^='#'], [download])").count()).toBe(0);
    expect(await rule.locator(".title").textContent()).toBe(`Mind ${MARKUP}`);
    expect(await rule.locator(".cited code").textContent()).toBe(MARKUP);
    expect(await rule.locator(".deleted .hljs-keyword").textContent()).toBe("return");
  });

  it("gives numbers that agree", async () => {
    const page = await open(`#${ALL}/add-tests`);
    const rule = page.locator(".rule[open]");
    expect((await rule.textContent()).match(/\d+ reviewers?/g)).toEqual(["1 reviewer"]);
    const total = (numbers) => numbers.reduce((sum, number) => sum + Number(number), 0);
    const periods = (await rule.locator(".periods td:nth-child(2)").allTextContents()).map((one) => one.split(" of "));
    expect([0, 1].map((side) => total(periods.map((pair) => pair[side])))).toEqual([45, 61]);
    expect(await page.locator(".lede:visible").innerText()).toContain("62 comments on 61 pulls");
    // One comment stands behind both a rule and a lesson, of different concerns.
    for (const cells of [".total", "[class^=heat]"]) {
      expect(total(await page.locator(`.map:visible ${cells}`).allTextContents())).toBe(62);
    }
  });

  it("shows conventions, lessons, examples, detectors and rates", async () => {
    const page = await open(`#${ALL}/pin-streams`);
    expect(await page.locator(".group:visible > h2, .place:visible > h3").allTextContents()).toEqual([
      "Waiting for acceptance 1",
      "Conventions 1",
      "Lessons by path 1",
      "csrc/moe/**",
      "General advice 2",
      "Rejected 1",
    ]);
    expect(await page.locator(".rule[open]").innerText()).toMatch(
      /unwritten.*100% acted on.*Wrong.*launch\(grid\);.*Right.*stream.*launch\(\$GRID, stream\).*12 hits and 3 misses/s,
    );
    expect(await page.locator(".rates:visible tbody").innerText()).toMatch(/The security lens\s+0%.*stream\.\s+100%/s);
    await page.getByLabel("Kind").selectOption("Unwritten");
    expect(await shown(page)).toEqual(["all/pin-streams"]);
  });

  it("answers the backtest's question first, and draws it on honest scales", async () => {
    const page = await open("#backtest-0", PHONE);
    const answer = page.locator("h1:visible + p");
    expect(await answer.textContent()).toMatch(/^Yes: with the skill, a model raised 40% .* without it 30%\.$/);
    const { y, height } = await answer.boundingBox();
    expect(y + height).toBeLessThan(PHONE.viewport.height);
    const widths = await page.locator(".recurrence rect").evaluateAll((all) => all.map((r) => r.getAttribute("width")));
    expect(widths).toEqual(["100%", "50%", "50%", "0%"]);
    expect(await page.locator(".page:visible").innerText()).toMatch(
      /raised 3 with the skill and 1 without.*saved reviewers 2 of 10.*at most 3 a pull.*\+12\.0\s+\+7\.0 to \+17\.0\s+better/s,
    );

    const curve = page.locator("canvas[data-chart*='Pulls mined']");
    await curve.scrollIntoViewIfNeeded();
    await page.waitForFunction((canvas) => Chart.getChart(canvas), await curve.elementHandle());
    const clearances = await curve.evaluate((canvas) => {
      const { ctx, chartArea } = Chart.getChart(canvas);
      const found = [];
      ctx.fillText = (text, x, y) => text === "0%" && x > chartArea.left && found.push(chartArea.bottom - y);
      Chart.getChart(canvas).draw();
      return found;
    });
    expect(clearances.map((pixels) => pixels > 6)).toEqual([true, true]);
  });

  it("fits a phone with every tab in sight, and follows the dark theme", async () => {
    const names = ["distributed-inference", "quantization", "performance", "diffusion", "new-model"];
    const many = names.map((name) => ({ dir: name, skill: { ...skills[0], name, category: name } }));
    const page = await open("#diffusion/pin-streams", { ...PHONE, colorScheme: "dark" }, reportOf(many));
    const width = () => page.evaluate(() => document.documentElement.scrollWidth);
    const brightness = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
    await press(page, "Reject");
    expect([await width(), (await brightness()) < 50]).toEqual([360, true]);
    const boxes = await page
      .locator("nav a:visible")
      .evaluateAll((all) => all.map((a) => a.getBoundingClientRect().toJSON()));
    expect(boxes.map(({ right, height }) => right <= 360 && height < 45)).toEqual(Array(6).fill(true));
    await press(page, "Light theme");
    expect(await brightness()).toBeGreaterThan(200);
    for (const name of ["backtest", "1 decision"]) {
      await page.getByRole("link", { name }).click();
      expect(await width()).toBe(360);
    }
  });

  it("works with a user's templates that were written for the first release", async () => {
    const templates = folder({
      "report/body.html.hbs": `{{#each skills}}<article id="{{anchor}}" class="page">{{{include "skill" this}}}</article>{{/each}}`,
      "report/skill.html.hbs": `<div class="filters"><input name="text"></div>{{#each rules}}{{{include "rule" this}}}{{/each}}`,
      "report/rule.html.hbs": `<details class="rule" data-facets="{{json facets}}"><summary>{{rank}}</summary>
        {{#each threads}}{{#each comments}}{{#each blocks}}{{{include "prose" prose}}}{{/each}}{{/each}}{{/each}}
        {{#if trend}}{{{include "chart" trend.chart}}}{{/if}}{{commands.[1].text}}</details>`,
    });
    const page = await open("", {}, reportOf(inMemory.slice(0, 1), { templates }));
    await page.keyboard.type("/cuda");
    expect(await page.locator(".rule:visible").textContent()).toMatch(
      /Please pin the stream.*Pulls by month: Jun 2025: 1.*precedent rules reject --skill widgets-review-all pin-streams/s,
    );
  });
});
