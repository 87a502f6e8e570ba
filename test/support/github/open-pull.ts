import { fetchPullChange } from "../../../src/github/fetch-pull-change.js";
import { connect, serve } from "./connect.js";
import { pull, repo } from "./history.mjs";

export const [BASE, HEAD, NEXT] = ["b", "c", "d"].map((digit) => digit.repeat(40));

/** An item of the files API. */
export function changed(filename, patch = "@@ -9,2 +9,3 @@\n before\n+added\n after", fields = {}) {
  const count = (sign) => (patch ?? "").split("\n").filter((line) => line.startsWith(sign)).length;
  return { filename, status: "modified", additions: count("+"), deletions: count("-"), patch, ...fields };
}

/** A stand-in with one open pull, example/widgets#7. */
export async function servePull(fields = {}) {
  const open = pull(7, { state: "OPEN", base: BASE, head: HEAD, changes: [changed("src/widget.py")], ...fields });
  const github = await serve([repo("example/widgets", [open])]);
  const fetch = async (options = {}) =>
    fetchPullChange({ repo: "example/widgets", number: 7, ...options }, {}, await connect(github, options));
  return { github, open, fetch };
}
