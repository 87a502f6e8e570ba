import { createHash } from "node:crypto";
import type { ChangedFile } from "../../change/change.js";
import type { Finding, Review } from "../../review/review.js";
import { OWN_MARKER } from "../../vocabulary.js";

export interface Note {
  finding: Finding;
  fingerprint: string;
  /** A line that GitHub will take a comment on. Without one, the finding goes in the review's body. */
  anchor: { path: string; line: number } | undefined;
}

export interface PostPlan {
  notes: Note[];
  /** How many findings are on the pull already. */
  repeated: number;
}

/** More would bury the pull, and GitHub counts each against its limit of 80 new items a minute. */
const MAX_INLINE = 30;

const MARKER = new RegExp(`^${OWN_MARKER} findings:([\\da-f,]*) -->`, "m");

export function markerFor(notes: Note[]): string {
  return `${OWN_MARKER} findings:${notes.map(({ fingerprint }) => fingerprint).join(",")} -->`;
}

export function isOurs(body: string): boolean {
  return MARKER.test(body);
}

/** What is new in a review, and where it can go. `said` is the text of every comment and review on the pull. */
export function planPost(review: Review, files: ChangedFile[], said: string[]): PostPlan {
  const posted = new Set(said.flatMap((body) => MARKER.exec(body)?.[1]?.split(",") ?? []));
  const codeAt = commentableLines(files);
  const seen = new Map<string, number>();
  const all = [...review.findings, ...review.questions].map((finding): Note => {
    const { path, line } = finding;
    const code = codeAt.get(`${line}:${path}`);
    const identity = identify(finding, code);
    const ordinal = seen.get(identity) ?? 0;
    seen.set(identity, ordinal + 1);
    const fingerprint = createHash("sha256").update(`${ordinal} ${identity}`).digest("hex").slice(0, 12);
    return {
      finding,
      fingerprint,
      anchor: code !== undefined && path !== null && line !== null ? { path, line } : undefined,
    };
  });

  let room = MAX_INLINE;
  const notes = all
    .filter(({ finding, fingerprint }) => !finding.alreadyRaised && !posted.has(fingerprint))
    .map((note) => (note.anchor && room-- > 0 ? note : { ...note, anchor: undefined }));
  return { notes, repeated: all.length - notes.length };
}

/** GitHub takes a comment on the new side of a hunk only: an added line, or one of context. */
function commentableLines(files: ChangedFile[]): Map<string, string> {
  const entries = files.flatMap(({ path, hunks }) =>
    hunks.flatMap(({ lines }) =>
      lines.filter(({ kind }) => kind !== "deleted").map(({ line, text }) => [`${line}:${path}`, text] as const),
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
