import { z } from "zod";
import { groupBy } from "../../collections.js";
import { tokensOf } from "../../llm/count-tokens.js";
import type { Survey } from "../../llm/model.js";
import { nearestOf, takeInTurns } from "./find-nearest.js";
import { byShownId, type Run, type Topic } from "./statement.js";

const answerSchema = z.object({ duplicates: z.array(z.object({ ids: z.array(z.int()) })) });

const SAMPLES = 2;
const NEIGHBOURS = 8;

function show({ check, members }: Topic, index = 0) {
  return { id: index + 1, check, samples: members.slice(0, SAMPLES).map(({ sentence }) => sentence) };
}

/** Asks which topics are one check under several names, as batches that did not see each other leave them. */
export function mergeSurvey(
  items: Topic[],
  others: Topic[],
  run: Run,
): Survey<Topic, z.infer<typeof answerSchema>, string[]> {
  const all = [...items, ...others];
  const sharedTokens = Math.min(run.model.dataTokens / 2, tokensOf(all.map(show)));
  const nearest = nearestOf(all, ({ name, check }) => `${name} ${check}`);
  return {
    template: "mining/merge",
    schema: answerSchema,
    items,
    until: run.until,
    sharedTokens,
    keyOf: ({ name }) => [run.scope, name],
    describe: ({ name }) => name,
    sizeOf: (topic) => ({ data: tokensOf(show(topic)), answer: 6 }),
    present(batch) {
      const inBatch = new Set(batch);
      const near = batch.map(({ name, check }) =>
        nearest(`${name} ${check}`)
          .filter((topic) => !inBatch.has(topic))
          .slice(0, NEIGHBOURS),
      );
      const shown = [...batch, ...takeInTurns(near, show, sharedTokens)];
      return {
        data: { patterns: shown.map(show) },
        read({ duplicates }) {
          const sets = duplicates.map(({ ids }) => ids.map((id) => byShownId(shown, id, "pattern")));
          return batch.map((topic) => sets.flatMap((set) => (set.includes(topic) ? set.map(({ name }) => name) : [])));
        },
      };
    },
  };
}

/** Joins the topics that `sameAs` links. The oldest gives its name, so that the name lasts as the history grows. */
export function joinTopics(topics: Topic[], sameAs: Map<string, string[]>): Topic[] {
  const parents = new Map<string, string>();
  const rootOf = (name: string) => {
    let root = name;
    while (parents.has(root)) root = parents.get(root) as string;
    return root;
  };
  for (const [name, others] of sameAs) {
    for (const other of others) if (rootOf(other) !== rootOf(name)) parents.set(rootOf(other), rootOf(name));
  }
  return [...groupBy(topics, ({ name }) => rootOf(name)).values()].map((same) => ({
    ...(same[0] as Topic),
    members: same.flatMap(({ members }) => members),
  }));
}
