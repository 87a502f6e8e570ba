import { distinctBy } from "../../collections.js";
import { InputError } from "../../errors.js";
import type { Pull } from "../../store/records.js";

export interface NamedPull {
  pull: Pull;
  /** The commit to review, or its first digits. */
  commit?: string;
}

const PULL = /^(?:(?:https?:\/\/[^/]+\/)?([\w.-]+\/[\w.-]+)(?:#|\/pull\/)|#)?(\d+)\/?$/;
const COMMIT = /^(?:[\da-f]{40,64}|(?=\d*[a-f])[\da-f]{7,39})$/;

/** One pull a line, in the first column, and perhaps a commit in a later one. A header and `# remarks` are passed over. */
export function parsePullList(text: string, file: string, pulls: Pull[]): NamedPull[] {
  const rows = text
    .split(/\r\n?|\n/)
    .map((row, index) => ({ cells: row.toLowerCase().match(/[^\s,;"]+/g) ?? [], line: index + 1 }))
    .filter(({ cells: [first] }) => first !== undefined && !/^#(?!\d)/.test(first));
  const named = rows.flatMap(({ cells: [first = "", ...rest], line }, index) => {
    const mistake = (problem: string) => new InputError(`${file}:${line}: ${problem}`);
    const [, repo, number] = PULL.exec(first) ?? [];
    if (number === undefined && index === 0 && !/\d/.test(first)) return [];
    if (number === undefined) throw mistake("expected a pull. Write 123, OWNER/NAME#123 or its address.");
    const [pull, another] = pulls.filter(
      (each) => each.number === Number(number) && (!repo || each.repo.toLowerCase() === repo),
    );
    if (!pull) throw mistake(`the history has no pull ${first}. Sync or import it, or check --repo.`);
    if (another) throw mistake(`several repositories have a pull ${number}. Write OWNER/NAME#${number}.`);
    return { pull, commit: rest.find((cell) => COMMIT.test(cell)) };
  });
  if (named.length === 0) throw new InputError(`${file} names no pull. Give one a line, such as 123.`);
  return distinctBy(named, ({ pull }) => pull.url);
}
