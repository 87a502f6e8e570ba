import { expect, it } from "vitest";
import { clusterTexts } from "../../src/mining/cluster-texts.js";
import { termsOf } from "../../src/text/extract-terms.js";
import { catalogue, mine, raisedOn } from "./support.js";

/** Several hundred other comments: every example of the catalogue, twice. */
const background = () =>
  raisedOn(
    100,
    [0, 1].flatMap(() => catalogue.checks.flatMap(({ examples }) => examples)),
  );

async function discovered(texts) {
  const { skill } = await mine([...raisedOn(1, texts), ...background()]);
  return skill.rules
    .filter(({ evidence }) => evidence.some(({ pull }) => pull < 100))
    .filter(({ origin }) => origin === "discovered");
}

it.each([
  [
    /^Wrap user ids in `AccountRef`/,
    [
      "Please wrap user ids in `AccountRef` before passing them on.",
      "This should be an `AccountRef`, not a raw string.",
      "We don't pass bare user ids around, use AccountRef.",
      "Raw user id again; can you turn it into an `AccountRef`?",
      "Why is this a plain int? User ids need the AccountRef wrapper.",
      "nit: `AccountRef(user_id)` here",
      "Could this take an `AccountRef` instead of the id itself?",
      "User ids have to be wrapped at the boundary (see `AccountRef`).",
    ],
  ],
  [
    /^Every feature flag needs an expiry date\.$/,
    [
      "Every feature flag needs an expiry date.",
      "Please add an expiry date to this flag.",
      "When does this feature flag expire? It needs an expiry.",
      "Flags without an expiry date are not allowed here.",
      "Missing expiry on the new flag.",
      "Can you give the flag an expiry date so that it gets cleaned up?",
    ],
  ],
  [
    /`TenantScope`/,
    [
      "这里请用 `TenantScope` 包一下。",
      "查询需要放在 `TenantScope` 里面。",
      "应该通过 `TenantScope` 访问。",
      "建议改成 TenantScope。",
      "能否使用 `TenantScope`？",
    ],
  ],
])("makes one rule, titled %s, of a request in many wordings", async (title, texts) => {
  expect(await discovered(texts)).toMatchObject([
    { title: expect.stringMatching(title), kind: "domain", pullCount: texts.length },
  ]);
});

it("makes one rule of a name to use and the name that it replaces, with a detector for the second", async () => {
  const rules = await discovered([
    "Use `frozen_clock` rather than `time.time`.",
    "Don't call `time.time`, go through `frozen_clock`.",
    "`frozen_clock` instead of `time.time`, please.",
    "This needs `frozen_clock` so that replay works.",
    "Can we get the timestamp from `frozen_clock`?",
  ]);
  expect(rules).toMatchObject([{ pullCount: 5, symbols: ["frozen_clock", "time.time"] }]);
  expect(rules[0].detectors.map(({ pattern }) => new RegExp(pattern).test("t = time.time()"))).toEqual([true]);
});

it("makes no rule of a topic", async () => {
  const rules = await discovered([
    "Does `RingBuffer` wrap at the end?",
    "I wonder how `RingBuffer` behaves on 32-bit machines.",
    "The `RingBuffer` rewrite is planned for the spring.",
    "Is `RingBuffer` the one that the audio thread reads?",
    "Interesting, `RingBuffer` predates the allocator.",
    "Who owns `RingBuffer` after a reconnect?",
  ]);
  expect(rules).toEqual([]);
});

it("splits identifiers and keeps them whole", () => {
  expect(termsOf("Pass trust_remote_code to loadWeights")).toEqual(
    expect.arrayContaining(["trust_remote_code", "remot", "loadweights", "weight"]),
  );
});

it("clusters texts by their words, and leaves no text out", () => {
  const texts = ["close the socket", "sort the imports", "the socket must close", "imports need sorting", "zebra", ""];
  expect(clusterTexts(texts)).toEqual([[0, 2], [1, 3], [4], [5]]);
});
