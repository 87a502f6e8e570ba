import { describe, expect, it } from "vitest";
import { clusterTexts } from "../../src/mining/cluster-texts.js";
import { placeOf } from "../../src/mining/discover/read-role.js";
import { readEdits } from "../../src/mining/read/read-edits.js";
import { termsOf } from "../../src/text/extract-terms.js";
import { comment, pull } from "../support/history.js";
import { catalogue, mine, raisedOn, times } from "./support.js";

/** Some other comments: the first example of forty checks. */
const background = () =>
  raisedOn(
    100,
    catalogue.checks.slice(0, 40).map(({ examples }) => examples[0]),
  );

async function discoveredIn(pulls) {
  const { skill } = await mine([...pulls, ...background()]);
  return skill.rules.filter(({ origin }) => origin === "discovered");
}

const discovered = (texts, fields, pullFields) => discoveredIn(raisedOn(1, texts, fields, pullFields));
const on = (line) => ({ hunk: `@@ -1 +1 @@\n+${line}` });

describe("names", () => {
  it("makes one rule of a name in many wordings, and shows their words", async () => {
    const texts = [
      "Please wrap user ids in `AccountRef` before passing them on.",
      "This should be an `AccountRef`, not a raw string.",
      "We don't pass bare user ids around, use AccountRef.",
      "Can you turn it into an `AccountRef`?",
      "nit: `AccountRef(user_id)` here",
      "Could this take an `AccountRef` instead of the id itself?",
    ];
    expect(await discovered(texts, on("def load(user):"))).toMatchObject([
      {
        title: "Wrap user ids in `AccountRef` before passing them on.",
        why: expect.stringContaining("“We don't pass bare user ids around, use AccountRef.”"),
        nature: "convention",
        pullCount: texts.length,
      },
    ]);
  });

  it("takes a reviewer's whole sentence as the title when it speaks for the others", async () => {
    const rules = await discovered([
      "nit: use `frozen_clock` rather than `time.time`",
      "Don't call `time.time`, go through `frozen_clock`.",
      "`frozen_clock` instead of `time.time` here, please.",
      "This needs `frozen_clock` so that replay works.",
      "Can we get the timestamp from `frozen_clock`?",
    ]);
    expect(rules).toMatchObject([
      {
        title: "Don't call `time.time`, go through `frozen_clock`.",
        pullCount: 5,
        symbols: ["frozen_clock", "time.time"],
      },
    ]);
    expect(rules[0].detectors.map(({ pattern }) => new RegExp(pattern).test("t = time.time()"))).toEqual([true]);
  });

  it.each([
    ["Use `load_mesh` here.", "points at the diff"],
    ["Use `load_mesh` once #4711 lands.", "cites a pull"],
    ["Use `load_mesh` as in https://example.test/mesh for meshes.", "has lost a link"],
    ["Use `load_mesh`, like so:\n```\nload_mesh(a)\n```", "leads into code"],
  ])("never makes a title of %j, which %s", async (text) => {
    expect(await discovered(times(4, text))).toMatchObject([{ title: "Use `load_mesh`." }]);
  });

  it("shows an order as an instance where none speaks for the others", async () => {
    const texts = ["Use `load_mesh` for the terrain tiles.", "Use `load_mesh` here.", "Why not `load_mesh`?"];
    expect(await discovered(texts)).toMatchObject([
      { title: "Use `load_mesh`: “Use `load_mesh` for the terrain tiles.”" },
    ]);
  });

  it("needs three threads, on two pulls", async () => {
    const ask = () => comment("Always load a mesh through `load_mesh`.");
    expect(await discoveredIn([pull(1, [ask(), ask()]), pull(2, [ask()])])).toMatchObject([{ pullCount: 2 }]);
    expect(await discoveredIn([pull(1, [ask(), ask(), ask()])])).toEqual([]);
    expect(await discoveredIn([pull(1, [ask()]), pull(2, [ask()])])).toEqual([]);
  });

  it("does not read one name in another", () => expect(placeOf("id_t", "a pid_t, an id_t")).toBe(12));

  it("finds a call that only suggestion blocks bring in", async () => {
    const texts = ["a", "b", "c"].map((key) => `\`\`\`suggestion\nrequire_scope(user, "${key}")\nsave(row)\n\`\`\``);
    expect(await discovered(texts, on("save(row)"))).toMatchObject([{ title: "Use `require_scope`.", pullCount: 3 }]);
  });

  it("joins variants that share an ending, where they replace the plain call", async () => {
    const asking = (line) =>
      ["read", "send", "open"].map((verb, at) =>
        pull(at + 1, [comment(`Use \`${verb}_async\` here.`, on(line(verb)))]),
      );
    expect(await discoveredIn(asking((verb) => `${verb}(port)`))).toMatchObject([
      { id: "use-async-variants", pullCount: 3, symbols: ["read_async", "send_async", "open_async"] },
    ]);
    expect(await discoveredIn(asking(() => "x = 1"))).toEqual([]);
  });

  it.each([
    ["flush", [{ id: "flush-functions", pullCount: 3, symbols: ["ledger_flush", "index_flush", "queue_flush"] }]],
    ["add", []],
  ])("reads a request to %s as one for the functions that end so, unless any review makes it", async (verb, rules) => {
    const texts = [`Maybe ${verb} the totals too.`, `Should it be ${verb}ed at exit?`, `We could ${verb} the rest.`];
    expect(await discovered(texts, on(`ledger_${verb}(a); index_${verb}(b); queue_${verb}(c);`))).toMatchObject(rules);
  });

  it.each([
    [["这里请用 `TenantScope` 包一下。", "查询需要放在 `TenantScope` 里面。", "建议改成 TenantScope。"], "TenantScope"],
    [["Bitte kein `os.system` verwenden.", "Niemals `os.system` benutzen.", "`os.system` ist unsicher."], "os.system"],
    [["Evitez `os.system` ici.", "Jamais de `os.system`, merci.", "Retirez `os.system` svp."], "os.system"],
  ])("reads %j, and does not guess which way they point", async (texts, name) => {
    const rules = await discovered([...texts, ...times(3, "Passt für mich, danke.")], on("os.system(command)"));
    expect(rules).toMatchObject([{ title: expect.stringContaining(name), pullCount: 3, detectors: [] }]);
    expect(rules[0].title).not.toMatch(/^Use `os/);
  });

  it("leaves a language's own exceptions to the catalogue", async () => {
    expect(await discovered(times(4, "Please use `ValueError` for bad input."))).toEqual([]);
  });

  it("takes in the check that says the same, with its reason", async () => {
    const texts = times(4, "Use `logger.trace` instead of print.");
    const { skill } = await mine(raisedOn(1, [...texts, "Please use the logger instead of print."]));
    expect(skill.rules).toMatchObject([{ id: "use-logger-trace", check: "use-the-logger", pullCount: 5 }]);
    expect(skill.rules[0].why).toContain(catalogue.checks.find(({ id }) => id === "use-the-logger").why);
  });

  it("makes no rule of a topic", async () => {
    const texts = [
      "Does `RingBuffer` wrap at the end?",
      "I wonder how `RingBuffer` behaves on 32-bit machines.",
      "The `RingBuffer` rewrite is planned for the spring.",
      "Is `RingBuffer` the one that the audio thread reads?",
      "Who owns `RingBuffer` after a reconnect?",
    ];
    expect(await discovered(texts, on("queue = RingBuffer(8)"))).toEqual([]);
  });
});

describe("edits", () => {
  const suggesting = (number, line, mended, words = "") =>
    pull(number, [comment(`${words}\n\`\`\`suggestion\n${mended}\n\`\`\``, { ...on(line), author: `r${number}` })]);
  const habit = ["home", "shell", "editor"].map((name, at) =>
    suggesting(at + 1, `${name} = os.getenv("${name}")`, `${name} = settings.read("${name}")`, "Lieber so."),
  );

  it.each([
    ["n = len(x)", "n = size_of(x)", [{ from: "len", to: "size_of" }]],
    ["if (a == b) {", "if (a === b) {", [{ from: "==", to: "===" }]],
    ["void f(char *p)", "void f(const char *p)", [{ from: "", to: "const" }]],
    ["limit: Optional[int] = 0", "limit: int | None = 0", [{ from: "Optional[…]", to: "…| None" }]],
    ["n = len(x)", "return await other.thing", []],
  ])("reads %j to %j", (line, mended, edits) => expect(readEdits(mended, on(line).hunk)).toMatchObject(edits));

  it("finds the edited line in a suggestion of several", () => {
    const hunk = "@@ -1 +1,3 @@\n+a = 1\n+b = slow(a)\n+c = 2";
    expect(readEdits("b = fast(a)\nc = 2", hunk)).toMatchObject([{ from: "slow", to: "fast", wrong: "b = slow(a)" }]);
  });

  it("makes a rule, with an example and a fix, of one that suggestions repeat", async () => {
    expect(await discoveredIn(habit)).toMatchObject([
      {
        title: "Write `settings.read`, not `os.getenv`.",
        contrast: { wrong: 'home = os.getenv("home")', right: 'home = settings.read("home")' },
        detectors: [{ kind: "syntax", rule: { pattern: "os.getenv($V1)" }, fix: "settings.read($V1)" }],
      },
    ]);
  });

  it("makes none of one that is also made in reverse", async () => {
    const back = [4, 5].map((number) => suggesting(number, "x = settings.read(k)", "x = os.getenv(k)"));
    expect((await discoveredIn([...habit, ...back])).filter(({ contrast }) => contrast)).toEqual([]);
  });
});

describe("the project's own words", () => {
  const texts = [
    "Every rollout flag needs an expiry date.",
    "Please give this an expiry date.",
    "The rollout flag needs an expiry date.",
    "Missing expiry date on the flag.",
  ];
  const naming = pull(50, [comment("Why?", { path: "tools/expiry_date.py" })]);

  it("make a rule of a request that recurs in them", async () => {
    expect(await discoveredIn([...raisedOn(1, texts), naming])).toMatchObject([
      { title: "Every rollout flag needs an expiry date.", pullCount: 4 },
    ]);
  });

  it("make none where they are what the change is about", async () => {
    expect(await discoveredIn([...raisedOn(1, texts, on("expiry_date = None")), naming])).toEqual([]);
  });
});

describe("lessons", () => {
  const FACT = "`TileCache` ignores the scale factor, so two zoom levels get one key.";
  async function lessons(body, reply = "Good catch, fixed.", fields = {}) {
    const opener = comment(body, { path: "src/tiles/cache.py", ...fields });
    const answer = comment(reply, { author: "contributor", threadId: opener.commentId, replyTo: opener.commentId });
    return (await mine([pull(1, [opener, answer]), ...background()])).skill.lessons;
  }

  it("are the fact that a maintainer stated, filed by its path", async () => {
    expect(await lessons(`${FACT} Please add it.`)).toMatchObject([
      { title: FACT, nature: "lesson", paths: ["src/tiles/cache.py"], area: "`src/tiles`", symbols: ["TileCache"] },
    ]);
  });

  it.each([
    ["the author disputed", FACT, "That is intentional."],
    ["nobody answered", FACT, "Hm."],
    ["is a guess", "I guess `TileCache` ignores the scale factor when it builds a key."],
    ["tells of the pull", "`TileCache` currently ignores the scale factor when it builds a key."],
    ["needs the diff", "This breaks `TileCache` when the scale factor changes between frames."],
    ["points at its line", "`TileCache` ignores this factor when it builds the key for a zoom level."],
    ["names only a local variable", "`tile2` is never read again after the loop has flipped its bits."],
    ["names nothing", "The loop never ends when the list is empty at the start."],
  ])("are not what %s", async (_why, body, reply) => expect(await lessons(body, reply)).toEqual([]));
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
