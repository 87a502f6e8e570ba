/** How `git log` and `git show` start a commit, in full or with --oneline. */
const HEADING = "(?:commit )?[0-9a-f]{7,64}\\s";
const BLOBS = /\nindex ([0-9a-f]{4,64})\.\.([0-9a-f]{4,64})/g;

/** `git log -p` prints the newest commit first. Only the blobs show whether it was given --reverse. */
export function oldestFirst(patch: string): string {
  if (!new RegExp(`^${HEADING}`).test(patch)) return patch;
  const commits = patch.split(new RegExp(`\\n(?=${HEADING})`));
  const reversed = commits.toReversed();
  return continuations(reversed) >= Math.max(1, continuations(commits)) ? reversed.join("\n") : patch;
}

/** How often a commit takes up a file as one before it left it. */
function continuations(commits: string[]): number {
  const left = new Set<string | undefined>();
  let count = 0;
  for (const commit of commits) {
    const blobs = [...commit.matchAll(BLOBS)];
    count += blobs.filter(([, before]) => left.has(before)).length;
    for (const [, , after = ""] of blobs) if (/[^0]/.test(after)) left.add(after);
  }
  return count;
}
