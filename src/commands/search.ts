import { type Command, InvalidArgumentError } from "commander";
import { InputError } from "../errors.js";
import { decodeLossily } from "../files/read-text.js";
import { parseSearch } from "../query/search/parse-search.js";
import { renderResults } from "../query/search/render-results.js";
import { runSearch, type Search, type SearchOptions } from "../query/search/run-search.js";
import { type SearchResult, searchHistory } from "../query/search/search-history.js";
import { note, print, printJson } from "../terminal/output.js";
import { COMMENT_KINDS, CONCERNS, OUTCOMES } from "../vocabulary.js";
import {
  categoryOption,
  type GlobalOptions,
  positiveInteger,
  repeated,
  repoOption,
  sampleOption,
  sinceOption,
  untilOption,
} from "./options/common.js";
import { openHistory } from "./options/open-history.js";

interface Options extends GlobalOptions, SearchOptions {
  like?: string;
  sample?: boolean;
}

const HELP = `
Filters repeat. Words match in any form (cache finds caching), and text as you typed it ranks first.

Examples:
  precedent search trust_remote_code
  precedent search '"cuda graph" capture' --path '*.py' --since 2025
  precedent search --enforce-eager        text can look like an option
  precedent search -- --json              after --, even like one of these
  git diff | precedent search --like -`;

function someOf<T extends string>(words: readonly T[]) {
  return repeated((text) => {
    const word = words.find((known) => known === text.trim().toLowerCase().replace(/[ _]/, "-"));
    if (!word) throw new InvalidArgumentError(`Choose from ${words.join(", ")}.`);
    return word;
  });
}

export function define(command: Command): void {
  command
    .argument("[text...]", 'words, identifiers, symbols or "a phrase"')
    .option("--like <file>", "find feedback on code like this file or diff (- for stdin)")
    .addOption(repoOption())
    .addOption(categoryOption())
    .option("--concern <name>", CONCERNS.join(", "), someOf(CONCERNS))
    .option("--outcome <name>", OUTCOMES.join(", "), someOf(OUTCOMES))
    .option("--kind <name>", COMMENT_KINDS.join(", "), someOf(COMMENT_KINDS))
    .option("--path <glob>", "comments on these files or folders", repeated(String))
    .option("--author <login>", "comments by this person", repeated(String))
    .addOption(sinceOption("comments written on or after this date"))
    .addOption(untilOption("comments written on or before this date"))
    .option("--bots", "include bots' comments")
    .option("--limit <n>", "how many threads to show", positiveInteger, 10)
    .option("--exhaustive", "rank every match, even of a very common word")
    .addOption(sampleOption())
    .allowUnknownOption()
    .addHelpText("after", HELP)
    .action((words: string[]) => run(words, command.optsWithGlobals()));
}

async function run(words: string[], options: Options): Promise<void> {
  const search = await chooseSearch(words, options.like);
  const store = await openHistory(options, "read");
  const result = await runSearch(store, search, options);
  if (options.json) printJson(result);
  else if (result.threads.length > 0) print(renderResults(result.threads));
  for (const line of advice(result, words, options)) note(line);
}

async function chooseSearch(words: string[], like: string | undefined): Promise<Search> {
  if (like === undefined) {
    const terms = parseSearch(words.join(" "));
    return (store, request) => searchHistory(store, terms, request);
  }
  if (words.length > 0) throw new InputError(`--like takes no text beside it. Remove "${words.join(" ")}", or --like.`);
  // Loaded here, since these and the globs would double the code that every search starts with.
  const { readInput } = await import("./options/read-input.js");
  const { placesOf, similarThreads } = await import("../query/search/similar-threads.js");
  const places = placesOf(await readInput(like, decodeLossily), like === "-" ? "" : like.replaceAll("\\", "/"));
  return (store, request) => similarThreads(store, places, request);
}

function advice({ matched, more, exhaustive, threads }: SearchResult, words: string[], options: Options): string[] {
  const missed = threads.length === 0 || matched === "some";
  const optionLike = words.find((word) => /^--\w/.test(word));
  return [
    threads.length === 0 &&
      `No comment matches.${options.bots || matched === "similar" ? "" : " Bots' comments are searched only with --bots."}`,
    matched === "some" && "No comment holds every word; these hold some of them.",
    // Beside other words it may be a mistyped option, which narrows the results unseen.
    (missed || words.length > 1) && optionLike && `${optionLike} is not an option of search, so it was taken as text.`,
    more && !options.json && "There are more: raise --limit.",
    !exhaustive && "So many comments match that not all were considered. Add a word, or --exhaustive.",
  ].filter((line) => typeof line === "string");
}
