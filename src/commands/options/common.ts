import { InvalidArgumentError, Option } from "commander";
import { parseDate } from "../../config/parse-date.js";
import { parseRepo } from "../../config/parse-repo.js";

/** What every command takes. Read them with `command.optsWithGlobals()`. */
export interface GlobalOptions {
  db?: string;
  config?: string;
  json?: boolean;
}

/** The parser of an option that may be given several times. */
export function repeated<T>(parse: (text: string) => T): (text: string, earlier: T[] | undefined) => T[] {
  return (text, earlier = []) => [...new Set([...earlier, parse(text)])];
}

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError("Give a whole number above zero.");
  return Number(text);
}

export const repoOption = () =>
  new Option("--repo <owner/name>", "a repository (repeatable)").argParser(repeated(parseRepo));

export const categoryOption = () =>
  new Option("--category <name>", "a kind of pull, such as diffusion, or all (repeatable)").argParser(repeated(String));

export const sinceOption = (description: string) =>
  new Option("--since <date>", description).argParser((text) => parseDate(text));

export const untilOption = (description: string) =>
  new Option("--until <date>", description).argParser((text) => parseDate(text, "end"));

export const sampleOption = () => new Option("--sample", "use the invented sample history instead of your database");
