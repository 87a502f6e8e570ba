import type { ChangedFile } from "../change/change.js";
import { diffLines, newSide } from "../change/diff/diff-lines.js";
import { readSource, type SourceFile, type SourceLine } from "../change/source/read-source.js";
import { groupBy } from "../collections.js";
import { once } from "../once.js";
import { WAIVER } from "../skill/curation/silence.js";
import { newFinding, quoteLine } from "./checks/new-finding.js";
import type { PassContext } from "./pass.js";
import type { Finding, Waiver } from "./review.js";

const MARK = /precedent-ignore[ \t]{0,4}:/i;

/** Ids are parted by commas. What follows the last is the author's reason. */
const IDS = /^[ \t]{0,20}(?:[`"']?[\w./*-]{1,200}[`"']?(?:[ \t]{0,4},[ \t]{0,4}|(?![\w./*-])|$)){1,20}/;

/** For a language whose comments we cannot tell. */
const COMMENT_START = /#|\/\/|\/\*|<!--|--|;|%|^\s*(?:\*|\.\. |rem )/i;

export interface Waived {
  /** The findings that stand, without their waived places. */
  found: Finding[];
  /** Those that the change adds or that hid something. */
  waivers: Waiver[];
  /** A question for each waiver that hid a blocking finding. They are findings, so that every format shows them. */
  notices: Finding[];
}

export async function waiveFindings({ change, found }: Pick<PassContext, "change" | "found">): Promise<Waived> {
  const faulty = new Set(found.flatMap((finding) => [finding, ...(finding.alsoAt ?? [])]).map(({ path }) => path));
  const read = async (file: ChangedFile) => {
    const shows = diffLines(file).some(({ text }) => MARK.test(text));
    // A finding's waiver need not be in its hunk.
    const whole = change.checkout && (shows || faulty.has(file.path)) && (await change.snapshots?.head.read(file.path));
    return shows || (whole && MARK.test(whole)) ? [readSource(file, whole || undefined)] : [];
  };
  const sources = (await Promise.all(change.files.map(read))).flat();
  const { waivers, waiverOf } = readWaivers(sources);
  if (waivers.length === 0) return { found, waivers, notices: [] };

  const standing = found.flatMap((finding) => {
    const { ruleId, severity, blocking, title, path, line, endLine, suggestion, alsoAt = [], ...rest } = finding;
    const places = [...(path && line ? [{ path, line, endLine, suggestion }] : []), ...alsoAt];
    const left = places.filter((place) => {
      const waiver = waiverOf(ruleId, place);
      waiver?.hid.push({ line: place.line, severity, blocking, title });
      return !waiver;
    });
    if (left.length === places.length) return finding;
    if (!line) return { ...finding, alsoAt: left };
    const [first, ...others] = left;
    if (!first) return [];
    const evidence = quoteLine(lineAt(sources, first) ?? lineInHunks(change.files, first) ?? "").trim();
    return {
      ruleId,
      severity,
      blocking,
      title,
      ...rest,
      ...first,
      evidence,
      ...(others.length > 0 && { alsoAt: others }),
    };
  });
  return {
    found: standing,
    waivers: waivers.filter(({ added, hid }) => added || hid.length > 0),
    notices: waivers.flatMap((waiver) => noticeOf(waiver, lineAt(sources, waiver) ?? "")),
  };
}

/** A waiver covers its own line, the next, and a wrapped statement that ends there, where a formatter moves a comment. */
export function readWaivers(sources: SourceFile[]) {
  const keyOf = (ruleId: string, { path, line }: Spot) => `${ruleId.toLowerCase()} ${line} ${path}`;
  const byPlace = new Map<string, Waiver>();
  const waivers = sources.flatMap((source) => {
    const endingOn = once(() => groupBy(source.statements, ({ parts }) => parts.at(-1)?.line.line));
    return waiversIn(source).map((waiver) => {
      const { ruleId, path, line } = waiver;
      const wrapped = (endingOn().get(line) ?? []).flatMap(({ parts }) => parts.map((part) => part.line.line));
      for (const covered of [...wrapped, line, line + 1]) byPlace.set(keyOf(ruleId, { path, line: covered }), waiver);
      return waiver;
    });
  });
  return { waivers, waiverOf: (ruleId: string, place: Spot) => byPlace.get(keyOf(ruleId, place)) };
}

function waiversIn({ path, language, stretches }: SourceFile): Waiver[] {
  const commentOf = ({ text, comments }: SourceLine) => {
    const start = text.search(COMMENT_START);
    return language ? comments : start < 0 ? "" : text.slice(start);
  };
  return stretches.flat().flatMap((each) =>
    commentOf(each)
      .split(MARK)
      .slice(1)
      .flatMap((rest) => IDS.exec(rest.replace(/(?<!\*)\*\/|-->/, " "))?.[0].match(/[\w/*-](?:[\w./*-]*[\w*])?/g) ?? [])
      .map((ruleId) => ({ ruleId, path, line: each.line, added: each.added, hid: [] })),
  );
}

type Spot = { path: string; line: number };

function lineAt(sources: SourceFile[], { path, line }: Spot): string | undefined {
  const stretches = sources.find((source) => source.path === path)?.stretches;
  return stretches?.flat().find((each) => each.line === line)?.text;
}

function lineInHunks(files: ChangedFile[], { path, line }: Spot): string | undefined {
  const file = files.find((each) => each.path === path);
  return file && newSide(file).find((each) => each.line === line)?.text;
}

function noticeOf({ ruleId, path, added, hid }: Waiver, comment: string): Finding[] {
  const hidden = hid.find(({ blocking }) => blocking);
  if (!hidden) return [];
  return [
    newFinding({
      ruleId: WAIVER,
      severity: "question",
      path,
      line: hidden.line,
      title: `A \`precedent-ignore\` comment hides a blocking finding of \`${ruleId}\`.`,
      problem: `${added ? "This change adds the comment" : "The comment was there before"}. It hides this ${hidden.severity} finding: ${hidden.title}`,
      evidence: quoteLine(comment.trim()),
      impact: "The review passes where it would have failed.",
      fix: "Have a maintainer agree to the waiver, or mend the code and delete it.",
      confidence: 100,
      precedents: [],
      source: "waiver",
    }),
  ];
}
