// Loaded with `node --import`. It counts the process's writes to files and to SQLite, and prints the counts on exit.
// With KILL_AT=file:3 or sql:3, the process kills itself just before that write.
import fs from "node:fs";
import { createRequire, syncBuiltinESMExports } from "node:module";

const Database = createRequire(import.meta.url)("better-sqlite3");
const counts = { file: 0, sql: 0 };

function watch(kind, owner, names) {
  for (const name of names) {
    const real = owner[name];
    owner[name] = function (...args) {
      if (`${kind}:${++counts[kind]}` === process.env.KILL_AT) process.kill(process.pid, "SIGKILL");
      return real.apply(this, args);
    };
  }
}

watch("file", fs, ["writeFileSync", "fsyncSync", "renameSync", "rmSync"]);
watch("sql", Object.getPrototypeOf(new Database(":memory:").prepare("SELECT 1")), ["run"]);
watch("sql", Database.prototype, ["exec"]);
syncBuiltinESMExports();
process.on("exit", () => console.error(JSON.stringify(counts)));
