import { existsSync } from "node:fs";
import { chromium } from "playwright-core";

/** The browser that CHROMIUM names, or the system's, or Playwright's own. Undefined when there is none. */
export function findChromium() {
  return [
    process.env.CHROMIUM,
    "/usr/bin/chromium",
    "/usr/bin/google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    chromium.executablePath(),
  ].find((file) => file && existsSync(file));
}
