import { clusterTexts } from "../cluster-texts.js";
import { groupBy } from "../count-values.js";
import { type Filing, filingSurvey, type Grouping } from "./file-statements.js";
import { joinTopics, mergeSurvey } from "./merge-topics.js";
import type { Run, Statement, Topic } from "./statement.js";

const NOTHING: Grouping = { topics: [], loose: [] };

/**
 * Sorts the statements into topics. The grouping is whatever the cached answers add up to, and only what has no answer
 * is asked about: so a rerun is free, and new history is filed into the topics that exist without redoing them.
 */
export async function groupStatements(statements: Statement[], run: Run): Promise<Grouping> {
  for (const look of ["first", "second"] as const) {
    const { due, topics, loose } = recallGrouping(statements, run);
    const asked = new Set(due[look]);
    const known = { topics, loose: loose.filter((statement) => !asked.has(statement)) };
    const filing = filingSurvey(likeTogether(due[look]), look, known, run);
    const work = look === "first" ? "Grouping the asks" : "Looking again at the asks left over";
    run.model.announce(work, run.model.estimateSurvey(filing));
    await run.model.survey(filing);

    const { unmerged, topics: all } = recallGrouping(statements, run);
    const names = new Set(unmerged.map(({ name }) => name));
    const merging = mergeSurvey(
      unmerged,
      all.filter(({ name }) => !names.has(name)),
      run,
    );
    run.model.announce("Merging patterns", run.model.estimateSurvey(merging));
    await run.model.survey(merging);
  }
  return recallGrouping(statements, run);
}

/** Word clusters split a check that is said in different words, so they only decide what shares a batch. */
function likeTogether(statements: Statement[]): Statement[] {
  const equals = [...groupBy(statements, ({ sentence }) => sentence)];
  const clustered = clusterTexts(equals.map(([sentence]) => sentence)).flat();
  const ordered = [...new Set([...clustered, ...equals.keys()])].map((index) => equals[index]?.[1] ?? []);
  return [...groupBy(ordered, ([first]) => first?.ask.feedback.concern).values()].flat(2);
}

function recallGrouping(statements: Statement[], run: Run) {
  const first = run.model.recall(filingSurvey(statements, "first", NOTHING, run));
  const second = run.model.recall(filingSurvey(statements, "second", NOTHING, run));
  const filings = statements.map((_, index) => (first[index]?.topic ? first[index] : (second[index] ?? first[index])));
  const { named, unseen, filed } = collectTopics(statements, filings);

  const sameAs = run.model.recall(mergeSurvey(named, [], run));
  const topics = [...new Set(joinTopics(named, sameAs).values())];
  const loose = statements.filter(({ id }, index) => first[index] && !filed.has(id));
  return {
    topics,
    loose,
    unmerged: named.filter(({ name }, index) => named.length > 1 && unseen.has(name) && !sameAs[index]),
    due: {
      first: statements.filter((_, index) => !first[index]),
      second: statements.filter(({ id }, i) => first[i] && !first[i].final && !second[i] && !filed.has(id)),
    },
  };
}

/** `unseen` names the topics that were made without a view of all the others. */
function collectTopics(statements: Statement[], filings: (Filing | undefined)[]) {
  const filed = new Map<string, NonNullable<Filing["topic"]>>();
  const unseen = new Set<string>();
  const seen = new Set<string>();
  for (const [index, { id }] of statements.entries()) {
    const filing = filings[index];
    if (!filing?.topic) continue;
    filed.set(id, filing.topic);
    for (const recruit of filing.recruits) if (!filed.has(recruit)) filed.set(recruit, filing.topic);
    if (!seen.has(filing.topic.name) && !filing.sawAll) unseen.add(filing.topic.name);
    seen.add(filing.topic.name);
  }
  const topics = new Map<string, Topic>();
  for (const statement of statements) {
    const topic = filed.get(statement.id);
    if (topic && !topics.get(topic.name)?.members.push(statement)) {
      topics.set(topic.name, { ...topic, members: [statement] });
    }
  }
  return { named: [...topics.values()], unseen, filed };
}
