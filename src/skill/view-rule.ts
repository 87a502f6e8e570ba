import { plural } from "../terminal/output.js";
import { frequency, standing, threadsOf, timesRaised, whereWritten } from "./describe-rule.js";
import { CHECKLIST_SIZE, type Evidence, type Rule, type Skill } from "./skill-schema.js";

/** An agent loads all of SKILL.md for every review, so a rule's lists are cut there. The references hold the rest. */
const SHOWN = { threads: 3, lookFor: 4, symbols: 6, paths: 4, citations: 10 };

/** A longer example stands only in the references. */
const SHORT_CONTRAST = 320;

export type RuleView = ReturnType<typeof viewRule>;

/** A rule or a lesson as templates see it: its fields in rules.json, and what is worked out from them. */
export function viewRule(rule: Rule, rank: number, skill: Skill) {
  const cite = <T extends Evidence>(evidence: T) => ({
    ...evidence,
    label: `${evidence.repo.split("/")[1]}#${evidence.pull}`,
  });
  const everyThread = threadsOf(rule);
  const threads = everyThread.slice(0, SHOWN.citations).map(cite);
  const ended = (outcome: string) => rule.evidence.filter((evidence) => evidence.outcome === outcome).length;
  const contrast = viewContrast(rule);
  const said = `${rule.title} ${rule.why}`;
  return {
    ...rule,
    rank,
    onChecklist: rank <= CHECKLIST_SIZE,
    frequency: frequency(rule, skill),
    timesRaised: timesRaised(rule),
    standing: standing(rule, skill),
    written: whereWritten(rule),
    support:
      rule.pullCount > 0 && `${plural(rule.evidence.length, "comment")} from ${plural(rule.reviewerCount, "reviewer")}`,
    accepted: ended("accepted"),
    disputed: ended("disputed"),
    contrast,
    brief: {
      lookFor: rule.lookFor.slice(0, SHOWN.lookFor).map((sign) => (/[.?!]$/.test(sign) ? sign : `${sign}.`)),
      symbols: rule.symbols
        .filter((symbol) => !said.includes(symbol) && !rule.missingNames?.includes(symbol))
        .slice(0, SHOWN.symbols),
      paths: rule.paths.filter((glob) => !isWholeProject(glob, skill)).slice(0, SHOWN.paths),
      threads: threads.slice(0, SHOWN.threads),
      contrast: contrast && contrast.diff.length <= SHORT_CONTRAST ? contrast : undefined,
    },
    thread: threads[0],
    threads,
    moreThreads: everyThread.length - threads.length,
    examples: rule.examples.map(cite),
  };
}

function viewContrast({ contrast }: Rule) {
  if (!contrast) return undefined;
  const marked = (mark: string, code: string) =>
    code.trim() === "" ? [] : code.split("\n").map((line) => mark + line);
  const [wrong, right] = [marked("- ", contrast.wrong), marked("+ ", contrast.right)];
  return { ...contrast, diff: [...wrong, ...right].join("\n"), oneLine: wrong.length === 1 && right.length === 1 };
}

/** `my_project/**` tells a reviewer of my-project nothing. */
function isWholeProject(glob: string, { sources }: Skill): boolean {
  return sources.some(({ repo }) => `${repo.split("/")[1]}/**`.replaceAll("-", "_") === glob.replaceAll("-", "_"));
}
