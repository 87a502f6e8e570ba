import { expect, test } from "vitest";
import { comment, pull } from "../support/history.js";
import { backtestOf, dayOf } from "./support.js";

test("a later comment is saved when a detector of its own rule fires on its lines", async () => {
  const on = (n, body, ...code) => {
    const hunk = ["@@ -1,0 +1,9 @@", ...code.map((line) => `+${line}`)].join("\n");
    return pull(n, [comment(body, { commentId: `${n}`, path: "core/engine.py", hunk, author: `reviewer-${n % 3}` })]);
  };
  const ask = (n) => `Please remove this leftover debug print from step ${n}.`;
  const earlier = [1, 2, 3, 4, 5].map((n) => on(n, ask(n), `print(x${n})`));
  const later = [
    on(6, ask(6), "print(y)"),
    on(7, "Please add a unit test for this.", "print(y)"),
    on(8, ask(8), "print(y)", "a()", "b()", "c()", "dump(y)"),
  ];
  const { detectors } = await backtestOf([...earlier, ...later], { split: dayOf(6) });
  expect(detectors).toMatchObject({ feedback: 3, hunks: 3, fired: 2, saved: 1 });
  expect(detectors.share.value).toBeCloseTo(1 / 3, 2);
});
