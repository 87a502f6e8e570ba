import { posix } from "node:path";
import { z } from "zod";
import { isBot } from "../config/detect-bot.js";
import { timestamp } from "../config/parse-date.js";
import { packageFile } from "../files/package-file.js";
import { readYaml } from "../files/read-yaml.js";
import { openStore, type Store } from "../store/open-store.js";
import type { Pull } from "../store/records.js";
import { type HistoryWriter, historyWriter } from "../store/save-history.js";
import type { CommentKind } from "../vocabulary.js";
import { ANCHORS } from "./locate-record.js";
import { hunkOf, readTranscript, type Speech } from "./read-transcript.js";
import { SAMPLE_REPOS } from "./sample-files.js";

const entrySchema = z.strictObject({
  pull: z.int(),
  opened: z.iso.date(),
  by: z.string(),
  state: z.enum(["open", "closed", "merged"]).default("merged"),
  title: z.string(),
  labels: z.array(z.string()).default([]),
  files: z.array(z.string()),
  talk: z.string(),
});
type Entry = z.infer<typeof entrySchema>;

const REVIEW_STATES: Record<string, string> = {
  approves: "APPROVED",
  blocks: "CHANGES_REQUESTED",
  reviews: "COMMENTED",
};

/** The invented history, in memory, so that it can never mix with a user's. */
export async function openSample(): Promise<Store> {
  const store = openStore(":memory:", "create");
  store.transaction(() => {
    const writer = historyWriter(store);
    for (const repo of SAMPLE_REPOS) {
      for (const entry of readYaml(packageFile(`data/sample/${posix.basename(repo)}.yaml`), z.array(entrySchema))) {
        const pull = toPull(repo, entry);
        writer.savePull(pull);
        saveTalk(writer, pull, entry);
      }
    }
  })();
  return store;
}

const loginOf = (name: string) => `pretend_${name}`;
const hoursIn = ({ opened }: Entry, hours: number) => timestamp(Date.parse(opened) + hours * 3_600_000);

function toPull(repo: string, entry: Entry): Pull {
  const { pull: number, title, state, labels, files } = entry;
  const end = hoursIn(entry, 72);
  return {
    repo,
    number,
    title,
    author: loginOf(entry.by),
    state,
    createdAt: hoursIn(entry, 0),
    updatedAt: end,
    closedAt: state === "open" ? null : end,
    mergedAt: state === "merged" ? end : null,
    url: `https://github.invalid/${repo}/pull/${number}`,
    labels,
    files,
    body: "An invented pull request, from precedent's sample.",
    baseSha: null,
  };
}

function kindOf({ thread, verb }: Speech): CommentKind {
  if (thread) return "inline";
  return verb === "says" ? "conversation" : "review";
}

function saveTalk(writer: HistoryWriter, pull: Pull, entry: Entry): void {
  const speeches = readTranscript(entry.talk);
  const idOf = (speech: Speech) => String(pull.number * 100 + speeches.indexOf(speech));
  for (const [index, speech] of speeches.entries()) {
    const { thread, verb = "" } = speech;
    const kind = kindOf(speech);
    const opener = thread && speeches.find((other) => other.thread === thread);
    const author = loginOf(speech.speaker);
    const bot = isBot(author, null);
    const standing = author === pull.author ? "CONTRIBUTOR" : "MEMBER";
    const onPull = { repo: pull.repo, pull: pull.number };
    writer.saveComment({
      ...onPull,
      kind,
      commentId: idOf(speech),
      threadId: opener ? idOf(opener) : null,
      replyTo: opener && opener !== speech ? idOf(opener) : null,
      reviewId: null,
      reviewState: REVIEW_STATES[verb] ?? null,
      author,
      authorType: bot ? "Bot" : "User",
      association: bot ? "NONE" : standing,
      isBot: bot,
      minimized: null,
      path: (thread && entry.files.find((file) => file.endsWith(thread.file))) ?? null,
      line: thread?.line ?? null,
      createdAt: hoursIn(entry, 9 + index * 3),
      updatedAt: null,
      url: `${pull.url}#${ANCHORS[kind]}${idOf(speech)}`,
      body: speech.text,
      hunk: thread ? hunkOf(thread) : null,
      originalCommitId: null,
    });
    if (thread && opener === speech) writer.saveThread({ ...onPull, ...thread, threadId: idOf(speech) });
  }
}
