// Retakes docs/images/report.png from the sample.
import "./ready.mjs";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { findChromium } from "./find-chromium.mjs";

const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const executablePath = findChromium();
if (!executablePath) throw new Error("There is no Chromium. Install it, or name it in CHROMIUM.");

const cwd = mkdtempSync(join(tmpdir(), "precedent-screenshot-"));
const precedent = (...args) => execFileSync(process.execPath, [inProject("dist/cli.js"), ...args, "--sample"], { cwd });
const browser = await chromium.launch({ executablePath, args: ["--disable-lcd-text"] });
try {
  for (const category of ["diffusion", "new-model", "bugfix"]) precedent("mine", "--category", category, "--yes");
  precedent("report", "--out", "report.html");
  const page = await browser.newPage({ viewport: { width: 1280, height: 1080 }, colorScheme: "light" });
  await page.goto(pathToFileURL(join(cwd, "report.html")).href);
  await page.getByRole("link", { name: /^diffusion/ }).click();
  await page.locator(".rule:visible > summary").nth(1).click();
  await page.mouse.move(0, 0);
  await page.waitForFunction(() => Object.keys(Chart.instances).length > 0);
  await page.screenshot({ path: inProject("docs/images/report.png") });
} finally {
  await browser.close();
  rmSync(cwd, { recursive: true, force: true });
}
