export interface Segment {
  code: boolean;
  text: string;
}

/** A comment's fenced blocks and the prose between them. A fence that is never closed runs to the end. */
export function splitFences(text: string): (Segment & { language: string })[] {
  const blocks: { fence: string; language: string; lines: string[] }[] = [{ fence: "", language: "", lines: [] }];
  for (const line of text.split("\n")) {
    const block = blocks.at(-1) as (typeof blocks)[number];
    const fence = /^(?:`{3,}|~{3,})/.exec(line.trim())?.[0] ?? "";
    const info = line.trim().slice(fence.length).trim();
    if (fence && !block.fence && !info.includes("`")) blocks.push({ fence, language: info, lines: [] });
    else if (block.fence && !info && fence.startsWith(block.fence)) blocks.push({ fence: "", language: "", lines: [] });
    else block.lines.push(line);
  }
  return blocks
    .filter(({ lines }) => lines.length > 0)
    .map(({ fence, language, lines }) => ({ code: fence !== "", language, text: lines.join("\n") }));
}

/** A line's code spans, each with its backticks, and the prose between them. Linear, where a regex would not be. */
export function splitSpans(line: string): Segment[] {
  const runs = [...line.matchAll(/`+/g)].map((run) => ({ start: run.index, end: run.index + run[0].length }));
  const closers = new Map<number, number>();
  const nextOfLength = new Map<number, number>();
  for (const { start, end } of runs.toReversed()) {
    closers.set(start, nextOfLength.get(end - start) ?? 0);
    nextOfLength.set(end - start, end);
  }

  const segments: Segment[] = [];
  let done = 0;
  for (const { start } of runs) {
    const end = closers.get(start);
    if (start < done || !end) continue;
    segments.push({ code: false, text: line.slice(done, start) }, { code: true, text: line.slice(start, end) });
    done = end;
  }
  return [...segments, { code: false, text: line.slice(done) }].filter(({ text }) => text !== "");
}

export function withoutBackticks(codeSpan: string): string {
  const length = codeSpan.search(/[^`]/);
  return codeSpan.slice(length, -length);
}

export function fenceFor(code: string, shortest: number): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(shortest, longest + 1));
}
