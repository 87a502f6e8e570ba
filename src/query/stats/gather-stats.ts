import { groupBy, sum, tally } from "../../collections.js";
import { loadConfig } from "../../config/load-config.js";
import { categoryMatcher } from "../../config/match-category.js";
import { ALL, listCategories } from "../../config/resolve-category.js";
import { judgedFindings } from "../../mining/learn/gather-answers.js";
import { type FindingRate, findingRates } from "../../mining/learn/rate-findings.js";
import { pullKey } from "../../skill/count-evidence.js";
import type { Store } from "../../store/open-store.js";
import { countComments, type Fate, type FeedbackRow, listFeedback } from "../../store/query/count-comments.js";
import { lendReadings, unreadPulls } from "../../store/query/unread-pulls.js";
import { findPull, listRepos } from "../../store/read-history.js";
import { type Freshness, freshness } from "../../store/sync-freshness.js";
import { COMMENT_KINDS, CONCERNS, type CommentKind, type Concern } from "../../vocabulary.js";
import { categoryPulls } from "../category-pulls.js";
import { knownRepos } from "../known-repos.js";
import { readPulls } from "../read-pulls.js";

export interface StatsOptions {
  repo?: string[];
  category?: string[];
  since?: string;
  until?: string;
  /** Read every comment that mining has not, however long that takes. */
  exhaustive?: boolean;
  config?: string;
}

export interface Breakdown {
  /** Those with feedback. */
  pulls: number;
  feedback: number;
  concerns: Record<Concern, number>;
}

export interface Stats {
  /** Of the repositories, whatever the other filters. */
  pulls: number;
  comments: number;
  repos: (Freshness & { comments: number; kinds: Record<CommentKind, number> })[];
  /** What became of the comments. They add up to `comments`. */
  fates: Record<Fate, number>;
  categories: (Breakdown & { category: string })[];
  months: (Breakdown & { month: string })[];
  files: (Breakdown & { repo: string; path: string })[];
  /** What became of the findings that precedent posted, for each rule and lens. */
  findings: FindingRate[];
}

/** About five seconds' work. */
const MAX_READ_ON_THE_SPOT = 25_000;
const FILES_LISTED = 10;
const FATES: Fate[] = ["feedback", "bot", "author", "chatter", "generated", "denied", "unread"];

export function gatherStats(store: Store, options: StatsOptions): Stats {
  const { category, since, until, config } = options;
  const repos = options.repo?.flatMap((repo) => knownRepos(store, repo));
  const pulls = category && categoryPulls(store, category, repos, config);
  const wanted = pulls && new Set(pulls.map(({ repo, number }) => `${repo}#${number}`));
  const unread = unreadPulls(store).filter(
    ({ repo, number }) => (repos?.includes(repo) ?? true) && (wanted?.has(`${repo}#${number}`) ?? true),
  );
  if (options.exhaustive || sum(unread.map((pull) => pull.unread)) <= MAX_READ_ON_THE_SPOT) {
    lendReadings(store, readPulls(store, unread, config));
  }

  const filter = { repos, pulls, since, until, bots: true };
  const counts = countComments(store, filter);
  const count = (test: (row: (typeof counts)[number]) => boolean) =>
    sum(counts.filter(test).map((row) => row.comments));
  const stored = freshness(store).filter(({ repo }) => repos?.includes(repo) ?? true);
  const feedback = listFeedback(store, filter);
  const posted = judgedFindings(store, repos ?? listRepos(store)).filter(
    ({ repo, pull, createdAt }) =>
      (wanted?.has(`${repo}#${pull}`) ?? true) && createdAt >= (since ?? "") && createdAt <= (until ?? createdAt),
  );
  return {
    pulls: sum(stored.map((repo) => repo.pulls)),
    comments: count(() => true),
    repos: stored.map((one) => ({
      ...one,
      comments: count(({ repo }) => repo === one.repo),
      kinds: recordOf(COMMENT_KINDS, (kind) => count((row) => row.repo === one.repo && row.kind === kind)),
    })),
    fates: recordOf(FATES, (fate) => count((row) => row.fate === fate)),
    categories: byCategory(store, feedback, config),
    months: [...groupBy(feedback, ({ month }) => month)]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([month, rows]) => ({ month, ...breakDown(rows) })),
    files: busiestFiles(feedback),
    findings: findingRates(posted),
  };
}

function byCategory(store: Store, feedback: FeedbackRow[], configFile?: string): Stats["categories"] {
  const pulls = [...groupBy(feedback, pullKey).values()].flatMap((rows) => {
    const pull = rows[0] && findPull(store, { repo: rows[0].repo, number: rows[0].pull });
    return pull ? { pull, rows } : [];
  });
  return [ALL, ...listCategories(loadConfig(configFile).categories)]
    .map(({ name, routing }) => {
      const matches = categoryMatcher(routing);
      return { category: name, ...breakDown(pulls.flatMap(({ pull, rows }) => (matches(pull) ? rows : []))) };
    })
    .filter((category) => category.feedback > 0)
    .sort((a, b) => b.feedback - a.feedback);
}

/** By pulls, because one long argument can hold more comments than a year of reviews. */
function busiestFiles(feedback: FeedbackRow[]): Stats["files"] {
  return [...groupBy(feedback, ({ repo, path }) => `${repo} ${path}`).values()]
    .flatMap((rows) => (rows[0]?.path ? { repo: rows[0].repo, path: rows[0].path, ...breakDown(rows) } : []))
    .sort((a, b) => b.pulls - a.pulls || b.feedback - a.feedback)
    .slice(0, FILES_LISTED);
}

function breakDown(rows: FeedbackRow[]): Breakdown {
  const counts = new Map(tally(rows.map(({ concern }) => concern)));
  return {
    pulls: new Set(rows.map(pullKey)).size,
    feedback: rows.length,
    concerns: recordOf(CONCERNS, (concern) => counts.get(concern) ?? 0),
  };
}

function recordOf<Key extends string>(keys: readonly Key[], count: (key: Key) => number): Record<Key, number> {
  return Object.fromEntries(keys.map((key) => [key, count(key)])) as Record<Key, number>;
}
