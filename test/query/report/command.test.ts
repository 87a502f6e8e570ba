import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { folder, precedent } from "../../support/run.js";
import { backtest, inventedStore, releasedBacktest } from "./invented.js";

it("reports on the sample in an empty folder", async () => {
  const cwd = folder();
  const { file, rules } = (await precedent(["report", "--sample", "--json"], { cwd })).json();
  expect(file).toBe(join(cwd, "precedent-report.html"));
  const html = readFileSync(file, "utf8");
  expect(html.match(/<span class="rank">\d/g)).toHaveLength(rules);
  expect(html).toContain("more than they used to");
});

it("reads backtests of this release and the last as PowerShell saves them, and refuses what it should", async () => {
  const cwd = folder({
    "b.json": Buffer.from(`\ufeff${JSON.stringify([backtest, releasedBacktest])}`, "utf16le"),
    "bad.json": "{}",
  });
  inventedStore(join(cwd, "data", "reviews.db")).close();
  const report = (...args) => precedent(["report", ...args], { cwd });
  expect((await report("--backtest", "b.json", "--json")).json().backtests).toBe(2);
  expect((await report("--backtest", "bad.json")).stderr).toContain("not a backtest's result");
  expect((await report("--backtest", "b.json", "--out", "data/reviews.db")).stderr).toContain(
    "not named as an HTML file",
  );
  expect((await report()).stderr).toContain("Run precedent mine");
});
