export const EXIT = { done: 0, no: 1, badInput: 2, incomplete: 3 } as const;

/** A failure that the user can act on. Its message is one line and ends with the next step. */
export abstract class ExpectedError extends Error {
  abstract readonly exitCode: number;
  /** The word that stands before the message. */
  readonly label: "error" | "waiting" = "error";
}

/** Bad usage or bad input. */
export class InputError extends ExpectedError {
  readonly exitCode = EXIT.badInput;
}

/** The command stopped short, as when GitHub or a model fails; running it again goes on from there. */
export class IncompleteError extends ExpectedError {
  readonly exitCode = EXIT.incomplete;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` that Node and SQLite put on their errors, or "". */
export function codeOf(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}

const SYSTEM_FAILURES: [code: RegExp, kind: new (message: string) => ExpectedError, nextStep: string][] = [
  [/^(ENOSPC|EDQUOT|EFBIG|SQLITE_FULL|SQLITE_IOERR)/, IncompleteError, "Check the free disk space and run it again."],
  [/^SQLITE_(BUSY|LOCKED)/, IncompleteError, "Another command is writing to the database; run this again after it."],
  [/^SQLITE_CORRUPT/, InputError, "Move the database away, then sync or import again."],
  [/^(EACCES|EPERM|EROFS|SQLITE_READONLY|SQLITE_CANTOPEN)/, InputError, "Check the path and its permissions."],
  [/^(ENOENT|ENOTDIR|EISDIR|EEXIST|ELOOP|ENAMETOOLONG)$/, InputError, "Check the path."],
];

/** The error as the user should hear of it, or undefined when it is a bug of ours. */
export function asExpected(error: unknown): ExpectedError | undefined {
  if (error instanceof ExpectedError) return error;
  const failure = SYSTEM_FAILURES.find(([code]) => code.test(codeOf(error)));
  if (!failure) return undefined;
  const [, Kind, nextStep] = failure;
  return new Kind(`${messageOf(error)}. ${nextStep}`);
}
