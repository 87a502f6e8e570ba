/** The sample's shorthand for a discussion; data/sample/README.md describes it. */

export interface Thread {
  file: string;
  line: number;
  resolved: boolean;
  outdated: boolean;
  /** Lines of a diff, each with its sign. */
  code: string[];
}

export interface Speech {
  speaker: string;
  /** None for a comment in a thread. */
  verb: string | undefined;
  thread: Thread | undefined;
  text: string;
}

const THREAD = /^@ (\S+):(\d+)( resolved)?( outdated)?$/;
const SPEECH = /^([a-z]+(?:\[bot\])?)(?: (says|approves|blocks|reviews))?: ?(.*)$/;

export function readTranscript(transcript: string): Speech[] {
  const speeches: Speech[] = [];
  let thread: Thread | undefined;
  for (const line of transcript.trimEnd().split("\n")) {
    const [, file, number, resolved, outdated] = THREAD.exec(line) ?? [];
    const [, speaker, verb, text = ""] = SPEECH.exec(line) ?? [];
    const last = speeches.at(-1);
    if (file) thread = { file, line: Number(number), resolved: !!resolved, outdated: !!outdated, code: [] };
    else if (speaker) speeches.push({ speaker, verb, thread: verb ? undefined : thread, text });
    else if (thread && /^[-+=]/.test(line)) thread.code.push(line.replace(/^=/, " "));
    else if (last && line.startsWith("  ")) last.text += `\n${line.slice(2)}`;
    else throw new Error(`The sample has a line that cannot be read: ${line}`);
  }
  return speeches;
}

/** A hunk that ends at the thread's line, as GitHub's do. */
export function hunkOf({ code, line }: Thread): string {
  const without = (sign: string) => code.filter((text) => !text.startsWith(sign)).length;
  const start = line - without("-") + 1;
  return [`@@ -${start},${without("+")} +${start},${without("-")} @@`, ...code].join("\n");
}
