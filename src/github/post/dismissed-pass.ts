import type { Change } from "../../change/change.js";
import { newSide } from "../../change/diff/diff-lines.js";
import { ExpectedError, IncompleteError } from "../../errors.js";
import { judgeFinding, ruleOfThread } from "../../mining/learn/judge-finding.js";
import { commandsIn } from "../../mining/learn/read-commands.js";
import type { Pass, PassResult } from "../../review/pass.js";
import type { Finding } from "../../review/review.js";
import type { Comment } from "../../store/records.js";
import type { PullReading } from "../../store/sync-history.js";
import type { WriterTest } from "../../store/write-access.js";
import { readMarker } from "../../text/finding-marker.js";
import { wordsOf } from "../../text/words.js";
import type { PullChange } from "../fetch-pull-change.js";
import { fetchAccess } from "../pull/fetch-access.js";
import { fetchSignals } from "../sync/read-answers.js";
import { MAX_PAGE, readAlone } from "../sync/read-pulls.js";

/** A finding that a maintainer has turned down on this pull. With no `place`, the whole rule is. */
interface Dismissal {
  ruleId: string;
  url: string;
  place?: Pick<Comment, "path" | "line" | "hunk">;
}

const NAME = "dismissals on this pull";
const MAX_PEOPLE_ASKED = 50;
/** A model puts one fault on slightly different lines from run to run. */
const MODEL_DRIFT = 3;

/** Takes back the findings that a maintainer has dismissed on the pull, even where their line has since been edited. */
export function dismissedPass(pull: PullChange): Pass {
  const skip = (detail: string): PassResult => ({ skipped: [{ name: NAME, detail }] });
  return {
    name: NAME,
    async run({ found, change }) {
      const isAnswerable = pull.comments.some(({ body }) => readMarker(body)?.ruleId || commandsIn(body).length > 0);
      if (found.length === 0 || !isAnswerable) return {};
      if (!pull.github.loggedIn) return skip("reading them needs a login");
      try {
        const dismissals = await fetchDismissals(pull);
        const taken = found.flatMap((finding) => {
          const url = dismissals.find((dismissal) => covers(dismissal, finding, change))?.url;
          return url ? { finding, reason: `A maintainer dismissed it on this pull: ${url}` } : [];
        });
        return {
          withdrawn: taken.map(({ finding }) => finding),
          refuted: taken.map(({ finding: { ruleId, path, line, title }, reason }) => ({
            ruleId,
            path,
            line,
            title,
            reason,
          })),
        };
      } catch (error) {
        // The review is whole without this, and its fingerprints still keep most repeats from being posted.
        if (error instanceof ExpectedError) return skip(error.message);
        throw error;
      }
    },
  };
}

async function fetchDismissals(pull: PullChange): Promise<Dismissal[]> {
  const { github, repo, number, nodeId } = pull;
  const result = await readAlone(github, repo, {
    number,
    nodeId,
    updatedAt: "",
    threads: MAX_PAGE,
    reviews: 0,
    comments: 0,
  });
  if (result.gone || !result.reading) throw new IncompleteError("GitHub did not give the pull's threads.");
  const { reading } = result;
  const posts = reading.comments
    .filter(({ minimized, replyTo, kind }) => minimized === null || (kind === "inline" && replyTo === null))
    .map((comment) => ({ ...comment, isApp: comment.authorType === "Bot" }));

  const marked = reading.marked.slice(-MAX_PAGE);
  const nodeIds = marked.map((thread) => thread.nodeId);
  const signals = marked.length > 0 ? await fetchSignals(github, nodeIds) : [];
  const threads = marked.flatMap(({ threadId }, index) => {
    const [opener, ...replies] = posts.filter((post) => post.threadId === threadId);
    const outdated = reading.threads.some((thread) => thread.threadId === threadId && thread.outdated);
    return opener && signals[index] ? { ...opener, ...signals[index], replies, outdated } : [];
  });
  const commands = posts.flatMap((post) => {
    const opener = threads.find(({ threadId }) => threadId === post.threadId)?.body;
    const ignored = post.isApp ? [] : commandsIn(post.body, opener).filter(({ verb }) => verb === "ignore");
    return ignored.map(({ text: ruleId }) => ({ ruleId, url: post.url, author: post.author }));
  });

  const people = [
    ...commands,
    ...threads.flatMap((thread) => [thread, ...thread.replies]).filter(({ isApp }) => !isApp),
  ];
  const voters = threads.flatMap(({ resolvedBy, thumbsDown, thumbsUp }) => [resolvedBy, ...thumbsDown, ...thumbsUp]);
  const canWrite = await askWriters(pull, reading, [...people.map(({ author }) => author), ...voters]);
  return [
    ...commands.filter(({ author }) => canWrite(author)),
    ...threads.flatMap((thread) => {
      const ruleId = ruleOfThread(thread, canWrite);
      const fate = judgeFinding({ ...thread, pullState: "open", committed: false }, canWrite);
      return ruleId && fate === "dismissed" ? { ruleId, url: thread.url, place: thread } : [];
    }),
  ];
}

async function askWriters(
  { github, repo }: PullChange,
  reading: PullReading,
  logins: (string | null)[],
): Promise<WriterTest> {
  const access = new Map(reading.access);
  const unknown = new Set(logins.filter((login) => login !== null).filter((login) => !access.has(login)));
  for (const login of [...unknown].slice(0, MAX_PEOPLE_ASKED)) {
    const canWrite = await fetchAccess(github, repo, login);
    if (canWrite === undefined) break;
    access.set(login, canWrite);
  }
  return (login) => access.get(login ?? "") ?? false;
}

function covers({ ruleId, place }: Dismissal, finding: Finding, { files }: Change): boolean {
  const sameRule = ruleId.toLowerCase() === finding.ruleId.toLowerCase();
  if (!place) return sameRule;
  // A model may reach one fault through another lens.
  const sameLens = finding.source === "model" && ruleId.startsWith("lens/") && finding.ruleId.startsWith("lens/");
  if (place.path !== finding.path || finding.line === null || !(sameRule || sameLens)) return false;
  if (Math.abs(finding.line - (place.line ?? Infinity)) <= (finding.source === "model" ? MODEL_DRIFT : 0)) return true;
  const lines = files.filter(({ path }) => path === finding.path).flatMap(newSide);
  const code = lines.find(({ line }) => line === finding.line)?.text ?? "";
  return areAlike(code, place.hunk?.slice(place.hunk.lastIndexOf("\n") + 1) ?? "");
}

/** More than half of the two lines' words are in both. */
function areAlike(one: string, other: string): boolean {
  const [these, those] = [new Set(wordsOf(one)), new Set(wordsOf(other))];
  return 2 * [...these].filter((word) => those.has(word)).length > new Set([...these, ...those]).size;
}
