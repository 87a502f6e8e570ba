import { groupBy } from "../../collections.js";
import type { Evidence, Example, Rule } from "../../skill/skill-schema.js";
import { centroidOf, heaviestTerms } from "../../text/tf-idf.js";
import { countPulls, tallyByPull } from "../count-pulls.js";
import type { AskIndex } from "../index-asks.js";
import { supportingQuote } from "../quote-comment.js";
import type { Ask, Feedback, Pattern } from "../types.js";

export type Description = Pick<Rule, "title" | "symbols" | "paths" | "terms" | "examples" | "evidence">;

const MAX_SYMBOLS = 5;
const MAX_PATHS = 3;
const MAX_TERMS = 12;
const TYPICAL_ASKS = 300;
const MAX_EXAMPLES = 3;
const MAX_QUOTE = 500;
const HUNK_LINES = 12;

/** A symbol is the pattern's when at least this share of all asks that name it are the pattern's. */
const OWN_SHARE = 0.2;

/** The folders must hold this share of the inline evidence, or the rule applies anywhere. */
const PATH_COVERAGE = 0.75;
/** A general request is narrowed to folders only on much evidence: a few pulls share a folder by chance. */
const MIN_PULLS_FOR_PATHS = { domain: 4, general: 10 };
/** Folders with more than this share of all feedback hold most of any general request, so they tell nothing. */
const BUSY_SHARE = 0.5;

/** What this history makes of a pattern: the things its reviewers name, where they raise it, and the threads. */
export function describePattern(pattern: Pattern, index: AskIndex, namedIn: Map<string, number>): Description {
  const { asks, naming, title } = pattern;
  const pulls = countPulls(asks);
  // A path that no pull has touched is a fragment, or is gone.
  const isStrayPath = (symbol: string) => /\/|\.(?:py|h|cuh?)$/.test(symbol) && !index.isFile(symbol);
  const counted = tallyByPull(asks, index.symbolsOf)
    .filter(([symbol, count]) => count >= Math.max(2, pulls / 20) && count >= OWN_SHARE * (namedIn.get(symbol) ?? 0))
    .map(([symbol]) => symbol)
    .filter(
      (symbol) => title.includes(symbol) || !(index.isTopic(symbol) || /^[a-z]+$/.test(symbol) || isStrayPath(symbol)),
    );
  const symbols = (pattern.symbols ?? counted).slice(0, MAX_SYMBOLS);
  const names = symbols.slice(0, 3).map((symbol) => `\`${symbol}\``);
  const terms = heaviestTerms(centroidOf(asks.slice(0, TYPICAL_ASKS).map(index.vectorOf)), MAX_TERMS).map(
    (term) => index.vocabulary[term] as string,
  );
  const quoteOf = ({ text, quote = text, feedback }: Ask) => {
    // A model cites a whole comment, and any of its sentences may be the request.
    const said = pattern.origin === "model" ? feedback.comment.body : quote;
    return pattern.origin === "model" || said.length > MAX_QUOTE ? supportingQuote(said, { title, terms }) : said;
  };
  return {
    title: naming && names.length > 0 ? naming.replace("{names}", () => names.join(", ")) : title,
    symbols,
    paths: pattern.nature === "lesson" ? filesOf(asks) : pathsOf(pattern, index),
    terms,
    examples: examplesOf(asks, quoteOf),
    evidence: [...new Set(asks.map(({ feedback }) => feedback))].map(evidenceOf).sort(newestFirst),
  };
}

function filesOf(asks: Ask[]): string[] {
  return [...new Set(asks.flatMap(({ feedback }) => feedback.comment.path ?? []))].slice(0, MAX_PATHS).map(literalGlob);
}

function literalGlob(path: string): string {
  return path.replace(/[[\](){}*?!]/g, "\\$&");
}

/** The deepest few folders that between them hold most of the evidence. */
function pathsOf({ asks, kind, concern }: Pattern, index: AskIndex): string[] {
  // A request for a test matters most when the change touches none.
  if (concern === "tests" && kind !== "domain") return [];
  const inline = asks.filter(({ feedback }) => feedback.comment.path?.includes("/"));
  const pulls = countPulls(inline);
  if (pulls < MIN_PULLS_FOR_PATHS[kind === "domain" ? "domain" : "general"] || pulls * 2 < countPulls(asks)) return [];
  const files = groupBy(inline, ({ feedback }) => feedback.comment.path ?? "");
  for (let depth = 4; depth > 0; depth--) {
    const folderOf = (file: string) => file.split("/").slice(0, -1).slice(0, depth).join("/");
    const busiest = [...groupBy(files, ([file]) => folderOf(file))]
      .map(([folder, own]) => ({ folder, asks: own.flatMap(([, some]) => some) }))
      .sort((a, b) => b.asks.length - a.asks.length)
      .slice(0, MAX_PATHS)
      .filter((group) => countPulls(group.asks) >= 2);
    if (busiest.reduce((sum, group) => sum + group.asks.length, 0) < PATH_COVERAGE * inline.length) continue;
    const folders = busiest.map(({ folder }) => folder);
    if (kind !== "domain" && index.shareIn(folders) > BUSY_SHARE) return [];
    return folders
      .filter((folder) => !folders.some((other) => folder.startsWith(`${other}/`)))
      .map((folder) => `${literalGlob(folder)}/**`);
  }
  return [];
}

/** The most representative asks, each in other words and from another pull and, while there are any, another reviewer. */
function examplesOf(asks: Ask[], quoteOf: (ask: Ask) => string): Example[] {
  const chosen: Ask[] = [];
  for (const sameReviewerToo of [false, true]) {
    for (const ask of asks) {
      if (chosen.length === MAX_EXAMPLES) break;
      const { pull, comment } = ask.feedback;
      const repeats = ({ feedback, text }: Ask) =>
        feedback.pull === pull || text === ask.text || (!sameReviewerToo && feedback.comment.author === comment.author);
      if (!chosen.some(repeats)) chosen.push(ask);
    }
  }
  return chosen.map((ask) => ({
    ...evidenceOf(ask.feedback),
    quote: quoteOf(ask),
    hunk: ask.feedback.comment.hunk?.split("\n").slice(-HUNK_LINES).join("\n"),
  }));
}

function evidenceOf({ comment, outcome }: Feedback): Evidence {
  const { repo, pull, commentId, url, kind, path, createdAt } = comment;
  return { repo, pull, commentId, url, kind, path: path ?? undefined, createdAt, outcome };
}

function newestFirst(a: Evidence, b: Evidence): number {
  const [x = "", y = ""] = a.createdAt === b.createdAt ? [a.commentId, b.commentId] : [a.createdAt, b.createdAt];
  return Number(x < y) - Number(x > y);
}
