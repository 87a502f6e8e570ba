import { expect, test } from "vitest";
import { vetDetectors } from "../../src/mining/vet-detectors.js";
import { detectorSchema } from "../../src/skill/detector-schema.js";
import { comment } from "../support/history.js";

const feedbackOn = (code) => ({
  comment: comment("Please change this.", { hunk: code && `@@ -1,0 +1,2 @@\n x = 1\n+${code}` }),
});

function kept(detectors, own, others) {
  const asks = own.map((code) => ({ feedback: feedbackOn(code) }));
  const pattern = { asks, detectors: detectors.map((each) => detectorSchema.parse({ kind: "added-line", ...each })) };
  const [vetted] = vetDetectors([pattern], [...asks.map(({ feedback }) => feedback), ...others.map(feedbackOn)]);
  return vetted.detectors.map((detector) => detector.pattern ?? detector.kind);
}

test("a detector stays only if it fires on its rule's hunks, and rarely on others", () => {
  const detectors = [
    { pattern: "leak\\(" },
    { pattern: "self" },
    { pattern: "unseen" },
    { kind: "missing-change", expect: ["tests"] },
  ];
  const others = [...Array(30).fill("self.run()"), "leak(b)", "# leak(c)"];
  expect(kept(detectors, ["self.x = leak(a)"], others)).toEqual(["leak\\(", "missing-change"]);
});

test("a hunk ends at the commented line, so the block under it is not asked for", () => {
  expect(kept([{ pattern: "except", body: "^pass$" }], ["except Exception:"], ["run()"])).toEqual(["except"]);
});

test("a history with no hunks drops nothing", () => {
  expect(kept([{ pattern: "unseen" }], [null], [null])).toEqual(["unseen"]);
});
