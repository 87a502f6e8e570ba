import { execFile } from "node:child_process";
import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { openStore } from "../../src/store/open-store.js";
import { describeWithShared, SHARED } from "../support/corpus.js";
import { contentsOf, pullsRead, serve, sync } from "../support/github/connect.js";
import { expectMirror } from "../support/github/expected.js";
import { LIMITS } from "../support/github/faults.mjs";
import { repoFromDump } from "../support/github/from-dump.mjs";
import { discussed, repo, times } from "../support/github/history.mjs";
import { TOKEN } from "../support/github/stand-in.mjs";
import { CLI, folder, precedent, start } from "../support/run.js";

const NAME = "example/widgets";
const SYNC = ["sync", "--repo", NAME];
const widgets = (count, options = {}) =>
  serve(
    [
      repo(
        NAME,
        times(count, (i) => discussed(i + 1)),
      ),
    ],
    options,
  );

function inspect(cwd, look) {
  const store = openStore(join(cwd, "data/reviews.db"), "write");
  try {
    return look(store);
  } finally {
    store.close();
  }
}

test("syncs both default repositories, and the token is in nothing that it leaves", async () => {
  const github = await serve([
    repo("vllm-project/vllm", [discussed(1)]),
    repo("vllm-project/vllm-omni", [discussed(1)]),
  ]);
  const cwd = folder();
  const { code, stdout, stderr } = await precedent(["sync"], { cwd, env: github.env });
  expect(code).toBe(0);
  expect(stdout).toContain("vllm-project/vllm-omni: fetched 1 pull. 1 pull stored: the whole history");
  inspect(cwd, (store) => expectMirror(store, github.repos));
  const files = readdirSync(join(cwd, "data")).map((file) => readFileSync(join(cwd, "data", file), "latin1"));
  expect([stdout, stderr, ...files].filter((text) => text.includes(TOKEN))).toEqual([]);
});

test("an empty list of repositories means the defaults, as it does to mine", async () => {
  const names = ["vllm-project/vllm", "vllm-project/vllm-omni"];
  const github = await serve(names.map((name) => repo(name, [])));
  const cwd = folder({ "precedent.config.yaml": "repos: []\n" });
  const { repos } = (await precedent(["sync", "--json"], { cwd, env: github.env })).json();
  expect(repos.map((each) => each.repo)).toEqual(names);
});

test("takes repositories from the config, and gh's login for an Enterprise host, giving gh no other secret", async () => {
  const github = await widgets(2, { enterprise: true });
  const gh = `#!/bin/sh\necho "$@" "[$ANTHROPIC_API_KEY]" > "$HOME/asked"\necho ${TOKEN}\n`;
  const cwd = folder({ "bin/gh": gh, "precedent.config.yaml": `repos: [${NAME}]\n` });
  chmodSync(join(cwd, "bin/gh"), 0o755);
  const env = { PATH: join(cwd, "bin"), ANTHROPIC_API_KEY: "other" };
  const result = await precedent(["sync", "--api-url", github.url, "--json"], { cwd, env });
  expect(result.json()).toMatchObject({
    repos: [{ repo: NAME, fetched: 2, coverage: "full" }],
    requests: github.requests.length,
  });
  expect(readFileSync(join(cwd, "asked"), "utf8")).toBe(`auth token --hostname ${new URL(github.url).host} []\n`);
});

test("each way of failing has its own line and exit code", async () => {
  const [github, cwd] = [await widgets(2), folder()];
  const failure = async (env, ...args) => {
    const { code, stderr } = await precedent([...SYNC, ...args], { cwd, env: { ...github.env, ...env } });
    // A slow machine adds lines of progress.
    return `${code} ${stderr.replace(/^example\/widgets: .*\n/gm, "")}`;
  };
  expect(await failure({ GH_TOKEN: "", PATH: "" })).toMatch(/^2 error: There is no login.*gh auth login.*\n$/);
  expect(existsSync(join(cwd, "data"))).toBe(false);
  expect(await failure({ GH_TOKEN: "expired" })).toMatch(/^2 error: .*rejected the token from GH_TOKEN.*\n$/);
  github.intercept = () => LIMITS.RATE_LIMIT;
  expect(await failure({}, "--no-wait")).toMatch(/^3 error: .*rate limit.*after 2026-06-01T01:00:0\dZ.*\n$/);
  github.intercept = () => undefined;
  github.repos[0].pulls[0].broken = "title";
  expect(await failure({})).toMatch(/^3 warning: example\/widgets#1 .*\nerror: 1 pull could not be read.*\n$/);
});

test("killed again and again, it ends as an unbroken run does, and repeats only the request in flight", async () => {
  const [github, cwd] = [await widgets(130), folder()];
  const unbroken = openStore(":memory:", "create");
  await sync(github, unbroken);
  github.requests.length = 0;

  // The request of each run at which the signal comes: in the listing, at a first batch, and at a later one.
  for (const [signal, nth] of [
    ["SIGKILL", 3],
    ["SIGINT", 3],
    ["SIGKILL", 4],
  ]) {
    const { child, done } = start(SYNC, { cwd, env: github.env });
    const fatal = github.requests.length + nth - 1;
    github.intercept = async (request) => {
      if (request.index !== fatal) return;
      request.lost = child.kill(signal);
      await done;
    };
    expect((await done).signal).toBe(signal);
  }
  expect((await precedent([...SYNC, "--no-wait"], { cwd, env: github.env })).code).toBe(0);
  expect(inspect(cwd, contentsOf)).toEqual(contentsOf(unbroken));
  const answered = github.requests.filter(({ lost }) => !lost);
  expect(pullsRead(answered)).toHaveLength(130);
  expect(answered.filter(({ variables }) => variables.order === "CREATED_AT")).toHaveLength(2);
});

test.skipIf(process.platform === "win32").each([20, 800])(
  "with room for only %i blocks it says so in a line, and the next run completes the history",
  async (blocks) => {
    const [github, cwd] = [await widgets(130), folder()];
    const limited = ["-c", `ulimit -f ${blocks}; exec "$@"`, "sh", process.execPath, CLI, ...SYNC];
    const failure = await promisify(execFile)("/bin/sh", limited, { cwd, env: github.env }).catch((error) => error);
    expect(failure).toMatchObject({ code: 3, stderr: expect.stringMatching(/^error: .*free disk space.*\n$/m) });
    expect((await precedent(SYNC, { cwd, env: github.env })).code).toBe(0);
    inspect(cwd, (store) => expectMirror(store, github.repos));
  },
);

test("a second sync waits for the first and reads nothing twice, and the database can be read meanwhile", async () => {
  const [github, cwd] = [await widgets(60), folder()];
  const options = { cwd, env: github.env };
  const others = {};
  github.intercept = async ({ index }) => {
    if (index !== 3) return;
    others.reader = await precedent(["sql", "SELECT count(*) AS n FROM pulls", "--json"], options);
    others.impatient = await precedent([...SYNC, "--no-wait"], options);
    others.patient = start(SYNC, options);
    await new Promise((resolve) => others.patient.child.stderr.once("data", resolve));
  };
  expect((await precedent(SYNC, options)).code).toBe(0);
  expect(others.reader.json()).toEqual([{ n: 40 }]);
  expect(others.impatient).toMatchObject({ code: 3, stderr: expect.stringContaining("Another sync") });
  expect(await others.patient.done).toMatchObject({ code: 0, stderr: expect.stringContaining("Waiting") });
  expect(pullsRead(github.requests)).toHaveLength(60);
  inspect(cwd, (store) => expectMirror(store, github.repos));
});

describeWithShared("real history", () => {
  test("syncing it gives the same pulls and comments as importing it", async () => {
    const [history, cwd] = [join(SHARED, "corpus/history"), folder()];
    const names = ["vllm-project/vllm", "vllm-project/vllm-omni", "sgl-project/sglang"];
    const imported = precedent(["import", history], { cwd });
    const synced = openStore(":memory:", "create");
    await sync(await serve(names.map((name) => repoFromDump(name, join(history, name)))), synced);
    expect((await imported).code).toBe(0);

    const queries = [
      `SELECT repo, pull, title, author, state, created_at, merged_at, url, updated_at, closed_at, labels, files, body
       FROM pulls ORDER BY repo, pull`,
      // The corpus has no commits or thread state, and some of its addresses lack the comment's anchor.
      `SELECT repo, pull, kind, comment_id, thread_id, author, is_bot, path, line, body, created_at, review_state
       FROM comments ORDER BY repo, kind, comment_id`,
    ];
    for (const query of queries) {
      const rows = synced.prepare(query).all();
      expect(rows.length).toBeGreaterThan(1700);
      expect(rows).toEqual(inspect(cwd, (store) => store.prepare(query).all()));
    }
  });
});
