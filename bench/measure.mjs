// Times whole processes.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const CLI = fileURLToPath(new URL("../dist/cli.js", import.meta.url));

const REPORT_MEMORY = `data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))`;

/** With a bare environment: NODE_EXTRA_CA_CERTS, for one, slows every start of Node and so flatters a ratio. */
export function timed(program, args, { cwd, env = { PATH: process.env.PATH } } = {}) {
  const started = performance.now();
  const { status, stderr } = spawnSync(program, args, { cwd, env, encoding: "utf8", maxBuffer: 2 ** 28 });
  if (status !== 0) throw new Error(`${args.join(" ")}: ${stderr}`);
  return { seconds: (performance.now() - started) / 1000, stderr };
}

/** Seconds and peak memory of one run of Node. */
export function measure(args, options) {
  const { seconds, stderr } = timed(process.execPath, ["--import", REPORT_MEMORY, ...args], options);
  return { seconds, mebibytes: Number(stderr.trim().split("\n").at(-1)) / 1024 };
}

export function median(values, keyOf = (value) => value) {
  return values.toSorted((a, b) => keyOf(a) - keyOf(b))[values.length >> 1];
}

/** Median seconds of a quick command and of `node -e 0`, run in turns so that both meet the same load. */
export function againstBareNode(args, { runs = 21, ...options } = {}) {
  const pairs = Array.from({ length: runs }, () =>
    [["-e", "0"], args].map((side) => timed(process.execPath, side, options).seconds),
  );
  return { bare: median(pairs.map(([bare]) => bare)), ours: median(pairs.map(([, ours]) => ours)) };
}
