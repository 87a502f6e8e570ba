import { z } from "zod";
import { groupBy, tally } from "../../collections.js";
import { tokensOf } from "../../llm/count-tokens.js";
import { BadReply } from "../../llm/failures.js";
import type { Survey } from "../../llm/model.js";
import { CONCERNS, RULE_KINDS, SEVERITIES } from "../../vocabulary.js";
import type { Check } from "../load-catalogue.js";
import { nearestOf, takeInTurns } from "./find-nearest.js";
import { modelText, QUOTE_LENGTH, shownHunk, shownText } from "./prepare-text.js";
import { oneForEach, type Run, type Statement, type Topic } from "./statement.js";

const ruleSchema = z.object({
  asks: z.array(z.int()),
  name: z.string(),
  title: z.string(),
  concern: z.enum(CONCERNS),
  kind: z.enum(RULE_KINDS),
  severity: z.enum(SEVERITIES),
  why: z.string(),
  lookFor: z.array(z.string()),
  antiPattern: z.string(),
  knownCheck: z.string(),
  detectors: z.array(z.object({ pattern: z.string(), paths: z.array(z.string()) })),
});
const answerSchema = z.object({ groups: z.array(z.object({ id: z.int(), rules: z.array(ruleSchema) })) });
type Answer = z.infer<typeof answerSchema>;

/** A rule as the model wrote it, with its statements' ids. */
export type RuleDraft = Omit<z.infer<typeof ruleSchema>, "asks"> & { members: string[] };

export interface WordedTopics {
  drafts: RuleDraft[];
  /** The statements that the model saw. Those in no draft were thrown out. */
  shown: string[];
  /** How many the topic had then. */
  size: number;
}

/** Wording a topic again only once it has doubled keeps the cost in proportion to the new history. */
const GROWTH = 2;

const MAX_SHOWN = 60;
const SHOWN_WITH_CODE = 4;

export function showMember({ ask, sentence }: Statement) {
  return {
    file: ask.feedback.comment.path ?? undefined,
    said: shownText(ask.quote ?? ask.text, QUOTE_LENGTH),
    ask: sentence,
  };
}

/** Has the model read each topic's comments, split it, throw out what does not belong, and word what is left. */
export async function wordTopics(topics: Topic[], checks: Check[], run: Run): Promise<WordedTopics[]> {
  const offer = checkOfferer(checks);
  const items = topics.map((topic) => ({
    topic,
    sample: sampleOf(topic, run.model.dataTokens * 0.7),
    offered: offer(topic),
  }));
  type Item = (typeof items)[number];

  const survey: Survey<Item, Answer, WordedTopics> = {
    template: "mining/word",
    schema: answerSchema,
    items,
    until: run.until,
    keyOf: ({ topic }) => [run.scope, topic.name, topic.members[0]?.id],
    describe: ({ topic }) => topic.name,
    holds({ topic }, { shown, size }) {
      const members = new Set(topic.members.map(({ id }) => id));
      return members.size < size * GROWTH && shown.every((id) => members.has(id));
    },
    sizeOf: ({ topic, sample, offered }) => ({
      data: tokensOf([topic.check, offered, sample.map(({ view }) => view)]) + 8 * sample.length,
      answer: 250 + 6 * sample.length,
    }),
    present(batch) {
      const asks = batch.flatMap(({ sample }, index) => sample.map((member) => ({ ...member, group: index + 1 })));
      const memberOf = (group: number, id: number) => {
        const ask = asks[id - 1];
        if (ask?.group !== group) throw new BadReply(`no ask with the id ${id} was shown in group ${group}`);
        return ask.statement.id;
      };
      return {
        data: {
          groups: batch.map(({ topic, offered }, index) => ({
            id: index + 1,
            check: topic.check,
            knownChecks: offered,
          })),
          asks: asks.map(({ group, view }, index) => ({ id: index + 1, group, ...view })),
        },
        read: ({ groups }) =>
          oneForEach(batch, groups, "group").map(({ id, rules }, index) => {
            const { topic, sample, offered } = batch[index] as Item;
            return {
              drafts: rules.map(({ asks, ...rule }) =>
                draftOf(
                  rule,
                  asks.map((ask) => memberOf(id, ask)),
                  offered,
                ),
              ),
              shown: sample.map(({ statement }) => statement.id),
              size: topic.members.length,
            };
          }),
      };
    },
  };
  run.model.announce("Wording the rules", run.model.estimateSurvey(survey));
  return run.model.survey(survey);
}

/** The catalogue's checks that a topic may be: the two that its asks' cues name most, and the nearest in wording. */
function checkOfferer(checks: Check[]): (topic: Topic) => Pick<Check, "id" | "title">[] {
  const nearest = nearestOf(checks, ({ id, title }) => `${id} ${title}`);
  return ({ name, check, members }) => {
    const cued = tally(members.flatMap(({ ask }) => ask.checks.map(({ id }) => id))).map(([id]) => id);
    const ids = [...cued.slice(0, 2), nearest(`${name} ${check}`)[0]?.id];
    return checks.filter(({ id }) => ids.includes(id)).map(({ id, title }) => ({ id, title }));
  };
}

function draftOf(rule: Omit<RuleDraft, "members">, members: string[], offered: { id: string }[]): RuleDraft {
  if (!modelText(rule.title, 100)) throw new BadReply("a rule has no title");
  const knownCheck = offered.find(({ id }) => id === rule.knownCheck)?.id ?? "";
  return { ...rule, knownCheck, members: [...new Set(members)] };
}

/** A statement from each pull before a second from any, so that one long review does not set the wording. */
function sampleOf({ members }: Topic, tokens: number) {
  const byPull = groupBy(members, ({ ask }) => ask.feedback.pull);
  const withCode = new Set(members.filter(({ ask }) => ask.feedback.comment.hunk).slice(0, SHOWN_WITH_CODE));
  const viewOf = (statement: Statement) => ({
    ...showMember(statement),
    code: withCode.has(statement) ? shownHunk(statement.ask.feedback.comment.hunk) : undefined,
  });
  return takeInTurns([...byPull.values()], viewOf, tokens)
    .slice(0, MAX_SHOWN)
    .map((statement) => ({ statement, view: viewOf(statement) }));
}
