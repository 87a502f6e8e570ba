import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { comment, pull, storeOf } from "./history.js";
import { folder, precedent } from "./run.js";

export const ASKS = {
  tests: "Please add a unit test for this new code path.",
  debug: "Please remove this leftover debug print.",
  magic: "Avoid this magic number, please make it a named constant.",
};

/** Pulls `from` to `to`, on each of which a reviewer makes every one of the asks, in words of their own. */
export function reviewed(from, to, asks, fields = {}) {
  return Array.from({ length: to - from + 1 }, (_, index) => from + index).map((number) =>
    pull(
      number,
      asks.map((ask, index) => comment(ask, { commentId: `${number}0${index}`, author: `reviewer-${number % 3}` })),
      fields,
    ),
  );
}

/** A working directory with a database at the default path. */
export function team(pulls, files = {}) {
  const cwd = folder(files);
  const db = join(cwd, "data", "reviews.db");
  const rebuild = (history) => {
    rmSync(join(cwd, "data"), { recursive: true, force: true });
    storeOf(history, db).close();
  };
  rebuild(pulls);
  const dir = join(cwd, "generated-skills", "widgets-review-all");
  const read = (path) => readFileSync(join(dir, path), "utf8");
  const run = (...args) => precedent(args, { cwd });
  return { cwd, db, dir, rebuild, read, run, rules: () => JSON.parse(read("rules.json")).rules };
}

/** Every file under a folder, with its text. */
export function snapshot(dir) {
  const paths = readdirSync(dir, { recursive: true }).filter((path) => statSync(join(dir, path)).isFile());
  return Object.fromEntries(paths.sort().map((path) => [path, readFileSync(join(dir, path), "utf8")]));
}
