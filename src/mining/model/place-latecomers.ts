import { z } from "zod";
import { tokensOf } from "../../llm/count-tokens.js";
import type { Survey } from "../../llm/model.js";
import { byShownId, oneForEach, type Run, type Statement, type Topic, urlOf } from "./statement.js";
import { type RuleDraft, showMember, type WordedTopics } from "./word-topics.js";

const answerSchema = z.object({ asks: z.array(z.object({ id: z.int(), rule: z.int() })) });

export interface DraftedRule {
  draft: RuleDraft;
  /** The most representative first. */
  members: Statement[];
}

interface Latecomer {
  statement: Statement;
  rules: DraftedRule[];
}

function show({ statement, rules }: Latecomer) {
  return {
    ...showMember(statement),
    rules: rules.map(({ draft }, index) => ({ rule: index + 1, title: draft.title })),
  };
}

/**
 * Gives each draft its statements. Those that the model did not see when it worded their topic, because they are newer
 * or the topic is large, become evidence only once it has checked them against the wording.
 */
export async function placeLatecomers(topics: Topic[], wordings: WordedTopics[], run: Run): Promise<DraftedRule[]> {
  const worded = topics.map((topic, index) => {
    const { drafts, shown } = wordings[index] as WordedTopics;
    const byId = new Map(topic.members.map((member) => [member.id, member]));
    const rules = drafts.map((draft) => ({ draft, members: draft.members.flatMap((id) => byId.get(id) ?? []) }));
    const late = rules.length > 0 ? topic.members.filter(({ id }) => !shown.includes(id)) : [];
    return { rules, late: late.map((statement) => ({ statement, rules })) };
  });
  const items = worded.flatMap(({ late }) => late);
  const survey: Survey<Latecomer, z.infer<typeof answerSchema>, number> = {
    template: "mining/place",
    schema: answerSchema,
    items,
    until: run.until,
    keyOf: show,
    describe: ({ statement }) => urlOf(statement),
    sizeOf: (item) => ({ data: tokensOf(show(item)) + 3, answer: 10 }),
    present: (batch) => ({
      data: { asks: batch.map((item, index) => ({ id: index + 1, ...show(item) })) },
      read: ({ asks }) =>
        oneForEach(batch, asks, "ask").map(({ id, rule }) => {
          if (rule !== 0) byShownId(byShownId(batch, id, "ask").rules, rule, `rule of ask ${id}`);
          return rule;
        }),
    }),
  };
  run.model.announce("Checking further evidence", run.model.estimateSurvey(survey));
  const choices = await run.model.survey(survey);
  for (const [index, { statement, rules }] of items.entries())
    rules[(choices[index] ?? 0) - 1]?.members.push(statement);
  return worded.flatMap(({ rules }) => rules);
}
