import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadConfig } from "../../../src/config/load-config.js";
import { fetchPullChange } from "../../../src/github/fetch-pull-change.js";
import { dismissedPass } from "../../../src/github/post/dismissed-pass.js";
import { postReview } from "../../../src/github/post/post-review.js";
import { pullChange } from "../../../src/github/pull-change.js";
import { syncForMining } from "../../../src/github/sync-for-mining.js";
import { skillDrafter } from "../../../src/mining/evolve/draft-skill.js";
import { listJobs } from "../../../src/mining/evolve/list-jobs.js";
import { writeSkill } from "../../../src/mining/evolve/plan-skill.js";
import { changesAsMarkdown } from "../../../src/mining/evolve/report-changes.js";
import { reviewChange } from "../../../src/review/review-change.js";
import { readSkill } from "../../../src/skill/read-skill.js";
import { openStore } from "../../../src/store/open-store.js";
import { folder } from "../run.js";
import { connect, serve } from "./connect.js";
import { bot, comment, iso, pull, repo, thread, times, user } from "./history.mjs";
import { BASE, changed, HEAD } from "./open-pull.js";

export const NAME = "example/widgets";

const CURATION = `add:
  - id: no-sleep
    title: Wait on an event instead of sleeping.
    detectors: [{ kind: added-line, pattern: 'time\\.sleep' }]
  - id: no-global
    title: Keep state out of globals.
    detectors: [{ kind: added-line, pattern: '^global ' }]
`;

/**
 * An invented repository whose workflow reviews its pulls and refreshes its skill. The skill has a mined rule against
 * debug prints, and the team's own `no-sleep` and `no-global`. "maintainer" and the reviewers may push.
 */
export async function answeredRepo(fields = {}) {
  const diffHunk = "@@ -9,0 +10 @@\n+print(widget)";
  const asked = (index) => comment("Please remove this debug print.", { author: user(`reviewer${index}`), diffHunk });
  const history = times(6, (index) => pull(index + 1, { threads: [thread([asked(index)])] }));
  const github = await serve([{ ...repo(NAME, history), ...fields }], { viewer: bot("github-actions"), points: null });
  const root = folder({ "precedent.config.yaml": `repos: ${NAME}\nrefresh: { categories: all }\n` });
  const config = loadConfig(join(root, "precedent.config.yaml"));
  const dir = join(config.out, "widgets-review-all");
  mkdirSync(dir, { recursive: true });
  writeFileSync(join(dir, "curation.yaml"), CURATION);
  const team = { github, root, dir, store: openStore(config.db, "create"), refresh, open, review, merge };

  async function refresh(store = team.store) {
    const [{ recipe }] = listJobs(config.out, {}, config, store);
    const request = { repos: [NAME], categories: [recipe.category], settings: config.sync };
    await syncForMining(store, request, await connect(github));
    const plan = await writeSkill(dir, await skillDrafter(store, config)(recipe), { onlyIfItMatters: true });
    const skills = [{ name: plan.skill.name, dir, status: plan.status, warnings: [], ...plan.changes }];
    return { ...plan, body: changesAsMarkdown({ changed: true, check: false, skills, exports: [] }) };
  }

  /** An open pull that adds one line to each file. */
  function open(lines) {
    const now = iso(github.time);
    const changes = Object.entries(lines).map(([path, line]) => changed(path, `@@ -0,0 +1 @@\n+${line}`));
    const facts = { state: "OPEN", createdAt: now, updatedAt: now, base: BASE, head: HEAD, files: Object.keys(lines) };
    const opened = pull(history.length + 1, { ...facts, changes });
    history.push(opened);
    return opened;
  }

  async function review({ number }) {
    const fetched = await fetchPullChange({ repo: NAME, number }, {}, await connect(github));
    const request = { change: await pullChange(fetched), skills: [readSkill(dir)], passes: [dismissedPass(fetched)] };
    const reviewed = await reviewChange(request);
    await postReview(reviewed, fetched, { publish: true });
    return reviewed;
  }

  function merge(opened) {
    const now = iso(github.time);
    Object.assign(opened, { state: "MERGED", updatedAt: now, closedAt: now, mergedAt: now });
  }

  await refresh();
  return team;
}
