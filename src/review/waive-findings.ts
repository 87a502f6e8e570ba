import type { ChangedFile } from "../change/change.js";
import { diffLines, newSide } from "../change/diff/diff-lines.js";
import { readSource, type SourceFile, type SourceLine } from "../change/source/read-source.js";
import { groupBy } from "../collections.js";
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
  const places = groupBy(
    found.flatMap((finding) => [finding, ...(finding.alsoAt ?? [])]),
    ({ path }) => path,
  );
  const read = async (file: ChangedFile) => {
    const shows = diffLines(file).some(({ text }) => MARK.test(text));
    const isInsideHunk = (line: number) =>
      file.hunks.some(({ newStart, newLines }) => Math.max(1, line - 1) >= newStart && line < newStart + newLines);
    // The line above a finding need not be in its hunk.
    const mayHide = places.get(file.path)?.some(({ line }) => line !== null && !isInsideHunk(line));
    const whole = change.checkout && (shows || mayHide) && (await change.snapshots?.head.read(file.path));
    return shows || (whole && MARK.test(whole)) ? [readSource(file, whole || undefined)] : [];
  };
  const sources = (await Promise.all(change.files.map(read))).flat();
  const waivers = sources.flatMap(waiversIn);
  if (waivers.length === 0) return { found, waivers, notices: [] };

  const byPlace = groupBy(waivers, ({ ruleId, path, line }) => `${ruleId.toLowerCase()} ${line} ${path}`);
  const standing = found.flatMap((finding) => {
    const { ruleId, severity, blocking, title, path, line, endLine, suggestion, alsoAt = [], ...rest } = finding;
    const places = [...(path && line ? [{ path, line, endLine, suggestion }] : []), ...alsoAt];
    const left = places.filter((place) => {
      const [waiver] = [0, 1].flatMap(
        (up) => byPlace.get(`${ruleId.toLowerCase()} ${place.line - up} ${place.path}`) ?? [],
      );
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

export function waiversIn({ path, language, stretches }: SourceFile): Waiver[] {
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
