import { note, printable } from "./output.js";

export interface Progress {
  update(status: string): void;
  stop(): void;
}

/** One line that a terminal redraws. A log gets a line every few seconds, and none for quick work. */
export function startProgress(): Progress {
  const { stderr } = process;
  const intervalMs = stderr.isTTY ? 100 : 5000;
  let shownAt = performance.now();
  return {
    update(status) {
      if (performance.now() - shownAt < intervalMs) return;
      shownAt = performance.now();
      if (stderr.isTTY) stderr.write(`\r\x1b[K${printable(status).slice(0, (stderr.columns || 80) - 1)}`);
      else note(status);
    },
    stop() {
      if (stderr.isTTY) stderr.write("\r\x1b[K");
    },
  };
}
