import { z } from "zod";
import { packageFile } from "../../files/package-file.js";
import { readYaml } from "../../files/read-yaml.js";
import { once } from "../../once.js";
import type { MarkedThread, ThreadPost } from "../../store/answered-findings.js";
import type { WriterTest } from "../../store/write-access.js";
import { isPostedByApp, readMarker } from "../../text/finding-marker.js";
import { splitWords } from "../../text/words.js";
import { cleanComment } from "../read/clean-comment.js";
import { commandsIn } from "./read-commands.js";

/** What became of a posted finding. The first three are ways of being acted on; `ignored` was merged unanswered. */
export const FINDING_FATES = ["committed", "changed", "upheld", "dismissed", "ignored", "open"] as const;
export type FindingFate = (typeof FINDING_FATES)[number];

export function isActedOn(fate: FindingFate): boolean {
  return fate === "committed" || fate === "changed" || fate === "upheld";
}

type Facts = Omit<MarkedThread, "repo" | "pull" | "url" | "path" | "createdAt">;

/** The rule or lens that a thread's finding names, unless a stranger wrote it. */
export function ruleOfThread(opener: ThreadPost, canWrite: WriterTest): string | undefined {
  return isPostedByApp(opener) || canWrite(opener.author) ? readMarker(opener.body)?.ruleId : undefined;
}

/**
 * Only people with write access are heard. A change of the code counts once one of them has merged it, or else anybody
 * could keep a rule alive with pulls of their own.
 */
export function judgeFinding(thread: Facts, canWrite: WriterTest): FindingFate {
  const merged = thread.pullState === "merged";
  if (thread.committed) return "committed";

  const replies = thread.replies.filter(({ author, isApp }) => !isApp && canWrite(author));
  const said = replies.map(({ body }) => readReply(body, thread.body)).findLast(Boolean);
  const verdict = said ?? readVotes(thread, canWrite);
  if (verdict === "dismissed") return verdict;
  if (thread.outdated && merged) return "changed";
  if (verdict) return verdict;
  if (!thread.outdated && canWrite(thread.resolvedBy)) return "dismissed";
  return merged ? "ignored" : "open";
}

function readVotes({ thumbsUp, thumbsDown }: Facts, canWrite: WriterTest): "dismissed" | "upheld" | undefined {
  const lead = thumbsUp.filter(canWrite).length - thumbsDown.filter(canWrite).length;
  if (lead === 0) return undefined;
  return lead > 0 ? "upheld" : "dismissed";
}

const asWords = (text: string) => ` ${splitWords(text).join(" ")} `;
const phraseList = z.array(z.string().transform(asWords));
const phrasesSchema = z.strictObject({ dismisses: phraseList, upholds: phraseList });
const loadPhrases = once(() => readYaml(packageFile("data/replies.yaml"), phrasesSchema));

function readReply(body: string, opener: string): "dismissed" | "upheld" | undefined {
  const ruleId = readMarker(opener)?.ruleId?.toLowerCase();
  if (commandsIn(body, opener).some(({ verb, text }) => verb === "ignore" && text === ruleId)) return "dismissed";
  const phrases = loadPhrases();
  const statements = cleanComment(body)
    .paragraphs.flatMap((paragraph) => paragraph.split(/(?<=[.!?]) /))
    .filter((sentence) => !sentence.endsWith("?"))
    .map(asWords);
  const has = (phrase: string) => statements.some((statement) => statement.includes(phrase));
  if (phrases.upholds.some(has)) return "upheld";
  return phrases.dismisses.some(has) ? "dismissed" : undefined;
}
