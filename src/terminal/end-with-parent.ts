import { Worker } from "node:worker_threads";

/** For a child process whose main thread native code may hold: only another can notice that the parent was killed. */
export function endWithParent(): void {
  const watch = `setInterval(() => process.ppid === ${process.ppid} || process.kill(process.pid, "SIGKILL"), 500)`;
  new Worker(watch, { eval: true }).unref();
}
