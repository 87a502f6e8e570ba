import { z } from "zod";
import { groupBy, sum } from "../../collections.js";
import { tokensOf } from "../../llm/count-tokens.js";
import { BadReply } from "../../llm/failures.js";
import type { Survey } from "../../llm/model.js";
import { nearestOf, takeInTurns } from "./find-nearest.js";
import { modelText, slugOf } from "./prepare-text.js";
import { byShownId, type Run, type Statement, type Topic, urlOf } from "./statement.js";

const answerSchema = z.object({
  patterns: z.array(z.object({ name: z.string(), check: z.string(), asks: z.array(z.int()) })),
});
type Answer = z.infer<typeof answerSchema>;

/** Where the model put one statement. */
export interface Filing {
  topic: Pick<Topic, "name" | "check"> | null;
  /** Older statements that had no topic, and joined this one when it came. */
  recruits: string[];
  /** The model saw every other topic at the time, so this one repeats none. */
  sawAll: boolean;
  /** Another look at the statement would find nothing new. */
  final: boolean;
}

/** What is known before a batch is filed. */
export interface Grouping {
  topics: Topic[];
  loose: Statement[];
}

/** In a longer list a model overlooks members. */
const SURE_LIST_LENGTH = 200;

/** How many older loose statements are shown for each new one, so that a check is noticed when it recurs. */
const NEIGHBOURS = 2;

const showTopic = ({ name, check }: Topic) => ({ name, check });
const showStatement = ({ sentence }: Statement) => ({ id: 1000, ask: sentence });

/** Asks which topic, known or new, each statement belongs to. The answer stands however the topics grow later. */
export function filingSurvey(
  items: Statement[],
  look: "first" | "second",
  { topics, loose }: Grouping,
  run: Run,
): Survey<Statement, Answer, Filing> {
  const topicTokens = Math.min(run.model.dataTokens / 3, sum(topics.map((topic) => tokensOf(showTopic(topic)))));
  const repeats = new Set([...groupBy(items, ({ sentence }) => sentence).values()].flatMap((equal) => equal.slice(1)));
  const sizeOf = (statement: Statement) =>
    repeats.has(statement) ? { data: 0, answer: 0 } : { data: tokensOf(showStatement(statement)) + 2, answer: 12 };
  const sizes = (statements: Statement[]) => sum(statements.map((statement) => sizeOf(statement).data));
  const looseTokens = Math.min(run.model.dataTokens / 6, sizes(loose), NEIGHBOURS * sizes(items));
  const nearestTopics = nearestOf(topics, ({ name, check }) => `${name} ${check}`);
  const nearestLoose = nearestOf(loose, ({ sentence }) => sentence);

  return {
    template: "mining/group",
    schema: answerSchema,
    items,
    until: run.until,
    sharedTokens: topicTokens + looseTokens,
    keyOf: ({ id }) => [run.scope, look, id],
    describe: urlOf,
    sizeOf,
    present(batch) {
      const near = <T>(nearest: (text: string) => T[], count: number) =>
        batch.map(({ sentence }) => nearest(sentence).slice(0, count));
      const known = takeInTurns([...near(nearestTopics, 5), topics], showTopic, topicTokens);
      const older = takeInTurns(near(nearestLoose, NEIGHBOURS), showStatement, looseTokens);
      // Equal sentences share a line, which is cheaper and cannot be filed in two ways.
      const shown = [...groupBy([...batch, ...older], ({ sentence }) => sentence)];
      const asks = shown.map(([ask, { length }], index) => ({
        id: index + 1,
        ask,
        times: length > 1 ? length : undefined,
      }));
      const sawAll = batch.length === items.length && known.length === topics.length;
      const sight = { sawAll, final: sawAll && shown.length <= SURE_LIST_LENGTH };
      return {
        data: { knownPatterns: known.map(showTopic), asks },
        read: (answer) => readFilings(answer, batch, shown, known).map((filing) => ({ ...filing, ...sight })),
      };
    },
  };
}

function readFilings(answer: Answer, batch: Statement[], shown: [string, Statement[]][], known: Topic[]) {
  const filings = new Map<Statement, Pick<Filing, "topic" | "recruits">>(
    batch.map((statement) => [statement, { topic: null, recruits: [] }]),
  );
  for (const pattern of answer.patterns) {
    const members = pattern.asks.flatMap((id) => byShownId(shown, id, "ask")[1]);
    const name = slugOf(pattern.name);
    const check = known.find((topic) => topic.name === name)?.check ?? modelText(pattern.check, 240);
    if (!name || !check) throw new BadReply("a new pattern needs a name in Latin letters and a check");
    // A statement that is listed twice stays with its first pattern.
    const fresh = members.flatMap((member) => filings.get(member) ?? []).filter((filing) => !filing.topic);
    for (const filing of fresh) filing.topic = { name, check };
    fresh[0]?.recruits.push(...members.filter((member) => !filings.has(member)).map(({ id }) => id));
  }
  return [...filings.values()];
}
