/** A change under review, as plain data. Paths are relative to the repository's root, with forward slashes. */

export interface DiffLine {
  kind: "added" | "deleted" | "context";
  /** Without the diff's marker and the line ending. */
  text: string;
  /** The line's number after the change. A deleted line has the number of the line that follows it. */
  line: number;
}

export interface Hunk {
  oldStart: number;
  oldLines: number;
  newStart: number;
  newLines: number;
  lines: DiffLine[];
}

export type SkipReason = "binary" | "generated" | "oversized" | "ignored";

export interface ChangedFile {
  /** The path after the change; for a deleted file, the one that it had. */
  path: string;
  /** Differs from `path` only for a rename or a copy. */
  oldPath: string;
  status: "added" | "deleted" | "modified" | "renamed" | "copied";
  /** Null for a binary, and for a new file that is too large to read. */
  added: number | null;
  deleted: number | null;
  hunks: Hunk[];
  /** Why the file's content is not reviewed. */
  skipped?: SkipReason;
}

export interface Target {
  kind: "pull" | "range" | "commit" | "branch" | "worktree" | "staged" | "diff" | "paths";
  /** As a report names it: "owner/name#12", "main...topic", "fix.patch". */
  label: string;
  /** Commit SHAs. Null for a diff, and `base` also for a first commit. Uncommitted work has HEAD as `head`. */
  base: string | null;
  head: string | null;
  repo?: string;
  pull?: number;
  url?: string;
}

/** The repository's files at one end of the change. */
export interface Snapshot {
  /** Undefined when there is no such text file, or it is over the size limit. */
  read(path: string): Promise<string | undefined>;
  /** Lines that hold the literal text, at most `limit`. Absent where files can only be read one at a time. */
  search?(text: string, limit: number): Promise<{ path: string; line: number; text: string }[]>;
  /** Every file. Absent with `search`. */
  paths?(): Promise<string[]>;
}

export interface ExistingComment {
  author: string | null;
  path: string | null;
  line: number | null;
  body: string;
  url: string;
}

export interface Change {
  target: Target;
  files: ChangedFile[];
  /** The pull's title, or else the first commit's subject. */
  title?: string;
  /** The pull's description. Absent where none is known, which is not the same as empty. */
  description?: string;
  commitMessages?: string[];
  labels?: string[];
  linkedIssue?: { url: string; title: string; body: string };
  /** What has been said on the pull already. */
  comments?: ExistingComment[];
  /** Absent for a bare diff. */
  snapshots?: { base: Snapshot; head: Snapshot };
  /** The local checkout that holds the target's commits, if one does. */
  checkout?: string;
}
