import { groupBy } from "../../collections.js";
import { clusterTexts } from "../cluster-texts.js";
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

/** It heeds only the answers that this run would ask for, so those that a run on other dates saved change nothing. */
function recallGrouping(statements: Statement[], run: Run) {
  const filed: Filed = new Map();
  const isLoose = ({ id }: Statement) => !filed.has(id);
  const first = run.model.recall(filingSurvey(statements, "first", NOTHING, run));
  file(statements, first, filed);
  const doubtful = statements.filter((statement, index) => first[index]?.final === false && isLoose(statement));
  const second = run.model.recall(filingSurvey(doubtful, "second", NOTHING, run));
  file(doubtful, second, filed);

  const named = topicsOf(statements, filed);
  const unseen = named.length > 1 ? named.filter(({ sawAll }) => !sawAll) : [];
  const merges = run.model.recall(mergeSurvey(unseen, [], run));
  const sameAs = new Map(unseen.map(({ name }, index) => [name, merges[index] ?? []]));
  return {
    topics: joinTopics(named, sameAs),
    loose: statements.filter((statement, index) => first[index] && isLoose(statement)),
    unmerged: unseen.filter((_, index) => !merges[index]),
    due: {
      first: statements.filter((_, index) => !first[index]),
      second: doubtful.filter((statement, index) => !second[index] && isLoose(statement)),
    },
  };
}

/** By the id of a statement. */
type Filed = Map<string, Omit<Topic, "members"> & Pick<Filing, "sawAll">>;

function file(statements: Statement[], filings: (Filing | undefined)[], filed: Filed): void {
  for (const [index, { id }] of statements.entries()) {
    const filing = filings[index];
    if (!filing?.topic) continue;
    const place = { ...filing.topic, sawAll: filing.sawAll };
    filed.set(id, place);
    for (const recruit of filing.recruits) if (!filed.has(recruit)) filed.set(recruit, place);
  }
}

function topicsOf(statements: Statement[], filed: Filed) {
  return [...groupBy(statements, ({ id }) => filed.get(id)?.name).values()].flatMap((members) => {
    const place = filed.get(members[0]?.id ?? "");
    return place ? [{ ...place, members }] : [];
  });
}
