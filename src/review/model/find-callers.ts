import type { ChangedFile, Snapshot } from "../../change/change.js";
import { type LookUp, lookUp } from "./look-up.js";

/** Short names, and those of tests and of Python's special methods, would find only noise. */
const DEFINITION =
  /\b(?:def|function|fn|func|class|struct|interface)[ \t]{1,4}(?:\([^()]{1,80}\) )?(?!__|[Tt]est)([A-Za-z_]\w{3,80})/;

/**
 * Searches for the names whose definitions the change alters or removes. A broken caller is outside the diff, where a
 * model may not think to look, and asking would cost it a round.
 */
export async function findCallers(files: ChangedFile[], head: Snapshot | undefined, room: number): Promise<LookUp[]> {
  if (!head?.search) return [];
  const removed = files.flatMap(({ hunks }) =>
    hunks.flatMap(({ lines }) => lines.filter(({ kind }) => kind === "deleted")),
  );
  const searches = removed.flatMap(({ text }) => DEFINITION.exec(text)?.[1] ?? []);
  return lookUp({ reads: [], searches }, head, [], room);
}
