import type { ChangedFile } from "../../change/change.js";
import type { Finding, Review } from "../../review/review.js";
import { shortHash } from "../../text/short-hash.js";

export interface Note {
  finding: Finding;
  fingerprint: string;
  /** A line that GitHub will take a comment on. Without one, the finding goes in the review's body. */
  anchor: Anchor | undefined;
}

interface Anchor {
  path: string;
  /** The last line, of several. */
  line: number;
  startLine?: number;
  /** The anchor is all of the finding's lines, so its suggestion can replace them. */
  whole: boolean;
}

type CommentableLines = Map<string, { text: string; hunk: object }>;

export interface PostPlan {
  notes: Note[];
  /** How many findings are on the pull already. */
  repeated: number;
}

/** More would bury the pull, and GitHub counts each against its limit of 80 new items a minute. */
const MAX_INLINE = 30;

/** What is new in a review, and where it can go. `posted` has the fingerprints that are on the pull. */
export function planPost(review: Review, files: ChangedFile[], posted: Set<string>): PostPlan {
  const codeAt = commentableLines(files);
  const seen = new Map<string, number>();
  const all = [...review.findings, ...review.questions].map((finding): Note => {
    const identity = identify(finding, codeAt.get(`${finding.line}:${finding.path}`)?.text);
    const ordinal = seen.get(identity) ?? 0;
    seen.set(identity, ordinal + 1);
    const fingerprint = shortHash(`${ordinal} ${identity}`, 12);
    return { finding, fingerprint, anchor: anchorOf(finding, codeAt) };
  });

  let room = MAX_INLINE;
  const notes = all
    .filter(({ finding, fingerprint }) => !finding.alreadyRaised && !posted.has(fingerprint))
    .map((note) => (note.anchor && room-- > 0 ? note : { ...note, anchor: undefined }));
  return { notes, repeated: all.length - notes.length };
}

/** GitHub takes a range of lines only within one hunk. A finding that reaches beyond stands on its first line. */
function anchorOf({ path, line, endLine }: Finding, codeAt: CommentableLines): Anchor | undefined {
  const first = codeAt.get(`${line}:${path}`);
  if (!first || path === null || line === null) return undefined;
  if (endLine === undefined || endLine === line) return { path, line, whole: true };
  const fits = endLine > line && codeAt.get(`${endLine}:${path}`)?.hunk === first.hunk;
  return fits ? { path, line: endLine, startLine: line, whole: true } : { path, line, whole: false };
}

/** GitHub takes a comment on the new side of a hunk only: an added line, or one of context. */
function commentableLines(files: ChangedFile[]): CommentableLines {
  const entries = files.flatMap(({ path, hunks }) =>
    hunks.flatMap((hunk) =>
      hunk.lines
        .filter(({ kind }) => kind !== "deleted")
        .map(({ line, text }) => [`${line}:${path}`, { text, hunk }] as const),
    ),
  );
  return new Map(entries);
}

/**
 * Lines move and a model rewords itself, so a finding is known by its rule, its file and the code that it is on. A
 * model may also reach one fault through another lens, so its findings share one name.
 */
function identify({ source, ruleId, path }: Finding, code = ""): string {
  return JSON.stringify([source === "model" ? source : ruleId, path, code.replace(/\s+/g, "")]);
}
