import { z } from "zod";
import { groupBy, sum } from "../../collections.js";
import { tokensOf } from "../../llm/count-tokens.js";
import type { Survey } from "../../llm/model.js";
import { clipAtWord } from "../../text/clip.js";
import { clusterTexts } from "../cluster-texts.js";
import type { ChosenThread } from "./choose-threads.js";
import { nearestOf, takeInTurns } from "./find-nearest.js";
import type { ThreadVerdict } from "./read-threads.js";
import {
  byShownNumber,
  type DraftGroup,
  LONG_INDEX,
  type ModelRun,
  type RuleWording,
  readArea,
  readWording,
} from "./rule-draft.js";

const entries = z.array(z.int());
const answerSchema = z.object({
  merged: z.array(
    z.object({
      entries,
      title: z.string(),
      why: z.string(),
      id: z.string(),
      nature: z.enum(["convention", "general"]),
    }),
  ),
  areas: z.array(z.object({ heading: z.string(), entries })),
});
type ConsolidationAnswer = z.infer<typeof answerSchema>;

/** What the model made of one draft beside the others. */
interface Consolidation {
  /** The keys of the drafts that make the same request. */
  sameAs: string[];
  wording?: RuleWording;
  area?: string;
}

const ANSWER_TOKENS = 25;
const REASON_LENGTH = 100;
const NEIGHBOURS = 5;

/** A rule with this many threads keeps its wording when a later draft joins it. */
const SETTLED_THREADS = 3;

const keyOf = ({ drafts }: DraftGroup) => drafts[0].key;
const textOf = ({ title, why }: DraftGroup) => `${title} ${why}`;

function show({ threads, nature, area, title, why }: DraftGroup, index = LONG_INDEX) {
  return [index + 1, threads.length, nature, area, title, clipAtWord(why, REASON_LENGTH)];
}

/** Each draft that the verdicts cite, as a group of its own. */
export function collectDrafts(threads: ChosenThread[], verdicts: (ThreadVerdict | undefined)[]): DraftGroup[] {
  const cites = threads.flatMap((thread, at) => verdicts[at]?.cites.map((cite) => ({ ...cite, thread })) ?? []);
  return [...groupBy(cites, ({ draft }) => draft.key).values()].map((own) => {
    const { draft } = own[0] as (typeof cites)[number];
    const { id, title, why, nature, area } = draft;
    const threads = [...new Set(own.sort((a, b) => a.place - b.place).map(({ thread }) => thread))];
    return { id, title, why, nature, area, drafts: [draft], threads };
  });
}

/** Joins the drafts that batches, or runs, wrote of one request without seeing each other. */
export async function consolidateDrafts(drafts: DraftGroup[], run: ModelRun): Promise<DraftGroup[]> {
  const { groups, due } = recallGroups(drafts, run);
  if (due.length === 0) return groups;
  const asked = new Set(due.map(keyOf));
  const ordered = clusterTexts(due.map(textOf)).flatMap((cluster) => cluster.map((at) => due[at] as DraftGroup));
  const settled = groups.filter((group) => !asked.has(keyOf(group)));
  await run.model.survey(consolidationSurvey(ordered, settled, drafts, run));
  return recallGroups(drafts, run).groups;
}

/** The groups that the cached answers add up to, best supported first, and the drafts that have no answer yet. */
export function recallGroups(drafts: DraftGroup[], run: ModelRun): { groups: DraftGroup[]; due: DraftGroup[] } {
  const partial = drafts.length > 1 ? drafts.filter((draft) => !draft.drafts[0].sawAll) : [];
  const recalled = run.model.recall(consolidationSurvey(partial, [], drafts, run));
  const answers = new Map(partial.map((draft, at) => [keyOf(draft), recalled[at]]));

  const setOf = new Map(drafts.map((draft) => [keyOf(draft), [draft]]));
  for (const [key, answer] of answers) {
    const joined = [...new Set([key, ...(answer?.sameAs ?? [])].flatMap((other) => setOf.get(other) ?? []))];
    for (const member of joined) setOf.set(keyOf(member), joined);
  }
  return {
    groups: [...new Set(setOf.values())].map((members) => joinDrafts(members, answers)).sort(bySupport),
    due: partial.filter((_draft, at) => !recalled[at]),
  };
}

function bySupport(a: DraftGroup, b: DraftGroup): number {
  return b.threads.length - a.threads.length || (keyOf(a) < keyOf(b) ? -1 : 1);
}

function joinDrafts(members: DraftGroup[], answers: Map<string, Consolidation | undefined>): DraftGroup {
  const [lead, ...others] = members.toSorted(bySupport) as [DraftGroup, ...DraftGroup[]];
  const said = [lead, ...others].map((member) => answers.get(keyOf(member)));
  const inTurns = [lead, ...others]
    .flatMap(({ threads }) => threads.map((thread, place) => ({ thread, place })))
    .sort((a, b) => a.place - b.place);
  return {
    ...lead,
    ...said.find((answer) => answer?.wording)?.wording,
    area: said.find((answer) => answer?.area)?.area ?? [lead, ...others].find(({ area }) => area)?.area ?? "",
    drafts: [...lead.drafts, ...others.flatMap(({ drafts }) => drafts)],
    threads: [...new Set(inTurns.map(({ thread }) => thread))],
  };
}

/** Each batch of `items` is shown with the nearest of the other items and of the `settled` groups. */
function consolidationSurvey(
  items: DraftGroup[],
  settled: DraftGroup[],
  drafts: DraftGroup[],
  { model, scope, until }: ModelRun,
): Survey<DraftGroup, ConsolidationAnswer, Consolidation> {
  const all = [...items, ...settled];
  const sizeOf = (group: DraftGroup) => ({ data: tokensOf(show(group)) + 1, answer: ANSWER_TOKENS });
  const neighbourTokens = Math.min(model.dataTokens / 3, sum(all.map((group) => sizeOf(group).data)));
  const present = new Set(drafts.map(keyOf));
  const established = new Set(settled.filter(({ threads }) => threads.length >= SETTLED_THREADS));
  return {
    template: "mining/consolidate",
    schema: answerSchema,
    items,
    until,
    sharedTokens: neighbourTokens,
    keyOf: (draft) => [scope, keyOf(draft)],
    describe: ({ title }) => title,
    sizeOf,
    holds: (_draft, { sameAs }) => sameAs.every((key) => present.has(key)),
    present(batch) {
      const inBatch = new Set(batch);
      const others = all.filter((group) => !inBatch.has(group));
      const nearest = nearestOf(others, textOf);
      const near = batch.map((draft) => nearest(textOf(draft)).slice(0, NEIGHBOURS));
      const shown = [...batch, ...takeInTurns(near, show, neighbourTokens)];
      return {
        data: { entries: shown.map(show) },
        read: (answer) => readConsolidations(answer, shown, established).slice(0, batch.length),
      };
    },
  };
}

function readConsolidations({ merged, areas }: ConsolidationAnswer, shown: DraftGroup[], established: Set<DraftGroup>) {
  const results = shown.map((group): { group: DraftGroup; answer: Consolidation } => ({
    group,
    answer: { sameAs: [] },
  }));
  for (const { entries, ...written } of merged) {
    // An entry that is listed twice stays in its first set, or it would chain the two together.
    const members = [...new Set(entries)]
      .map((number) => byShownNumber(results, number, "entry"))
      .filter(({ answer }) => answer.sameAs.length === 0);
    if (members.length < 2) continue;
    const wording = members.some(({ group }) => established.has(group)) ? undefined : readWording(written);
    const sameAs = members.map(({ group }) => keyOf(group));
    for (const member of members) member.answer = { sameAs, wording };
  }
  for (const { heading, entries } of areas) {
    for (const number of entries) byShownNumber(results, number, "entry").answer.area ??= readArea(heading);
  }
  return results.map(({ answer }) => answer);
}
