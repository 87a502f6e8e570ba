import { InputError } from "../../errors.js";
import { rulesAndLessons } from "../../skill/describe-rule.js";
import type { Evidence, Rule, Skill } from "../../skill/skill-schema.js";
import type { Store } from "../../store/open-store.js";
import { colors, oneLine, plural } from "../../terminal/output.js";
import { pullHeading } from "../describe.js";
import { type ShownPull, type ShownThread, threadOf } from "./group-threads.js";
import { readPull } from "./look-up.js";
import { renderThread } from "./render-shown.js";

export interface EvidenceThread extends ShownThread, Pick<ShownPull, "repo" | "pull" | "title"> {}

export interface ShownRule extends Rule {
  type: "rule";
  skill: string;
  /** The other skills that have a rule with this id. */
  alsoIn: string[];
  threads: EvidenceThread[];
}

/** Finds the thread of a piece of evidence, reading each pull once. */
export function evidenceReader(store: Store): (evidence: Evidence) => EvidenceThread | undefined {
  const pulls = new Map<string, ShownPull | undefined>();
  return ({ repo, pull: number, commentId, kind }) => {
    const key = `${repo}#${number}`;
    if (!pulls.has(key)) pulls.set(key, readPull(store, { repo, number }));
    const pull = pulls.get(key);
    const thread = pull && threadOf(pull, commentId, kind);
    return thread && { repo, pull: number, title: pull.title, ...thread };
  };
}

/** `typed` is a rule's id, with its skill or category before a slash where several have it. */
export function showRule(store: Store, skills: Skill[], typed: string): ShownRule {
  const wanted = typed.trim().toLowerCase();
  const found = skills.flatMap((skill) =>
    rulesAndLessons(skill)
      .filter(({ id }) =>
        [id, `${skill.name}/${id}`, `${skill.category}/${id}`].some((name) => name.toLowerCase() === wanted),
      )
      .map((rule) => ({ skill: skill.name, rule })),
  );
  const [best, ...others] = found.sort((a, b) => b.rule.pullCount - a.rule.pullCount);
  if (!best) {
    const unused = skills.flatMap(({ setAside = [] }) => setAside).find(({ rule }) => rule.id === wanted);
    if (unused) throw new InputError(`${wanted} is ${unused.status}. See it with precedent rules show ${wanted}.`);
    throw new InputError(
      `No pull, comment or rule is known as "${oneLine(typed).slice(0, 200)}". Give a URL, repo#123, or an id from search or rules list.`,
    );
  }
  const read = evidenceReader(store);
  const threads = [...best.rule.examples, ...best.rule.evidence].flatMap((evidence) => read(evidence) ?? []);
  return {
    type: "rule",
    skill: best.skill,
    alsoIn: others.map(({ skill }) => skill),
    ...best.rule,
    threads: [
      ...new Map(threads.map((thread) => [`${thread.repo}/${thread.kind}/${thread.threadId}`, thread])).values(),
    ],
  };
}

export function renderRule(rule: ShownRule): string {
  const support = `${plural(rule.pullCount, "pull")}, ${plural(rule.reviewerCount, "reviewer")}`;
  const overview = [
    colors.bold(oneLine(rule.title)),
    colors.dim(oneLine(`${rule.skill}/${rule.id} · ${rule.severity} · ${rule.concern} · ${support}`)),
    ...[rule.why, ...rule.lookFor.map((sign) => `- ${sign}`)].filter(Boolean).map(oneLine),
    ...rule.alsoIn.map((skill) => colors.dim(oneLine(`See also ${skill}/${rule.id}`))),
  ];
  const stored = new Set(rule.threads.flatMap(({ comments }) => comments.map(({ commentId }) => commentId)));
  const missing = rule.evidence.filter(({ commentId }) => !stored.has(commentId)).map(({ url }) => `  ${oneLine(url)}`);
  return [
    overview.join("\n"),
    ...rule.threads.map((thread) => `${pullHeading(thread)}\n${renderThread(thread)}`),
    ...(missing.length > 0 ? [["Evidence that is not in the database:", ...missing].join("\n")] : []),
  ].join("\n\n");
}
