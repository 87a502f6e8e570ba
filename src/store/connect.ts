import { createRequire } from "node:module";
import type Database from "better-sqlite3";
import { codeOf, InputError, messageOf } from "../errors.js";

/** `import` would first scan the package's source for exports, which every quick command would pay for. */
const require = createRequire(import.meta.url);

/** SQLite is a native module. An install that ran no scripts lacks it, and it fits only the Node that it was built for. */
export function connect(file: string | Buffer, options: Database.Options): Database.Database {
  const Sqlite: typeof Database = require("better-sqlite3");
  try {
    return new Sqlite(file, options);
  } catch (error) {
    if (codeOf(error) !== "ERR_DLOPEN_FAILED" && !messageOf(error).includes("bindings file")) throw error;
    throw new InputError(
      `SQLite is not built for Node ${process.version}. Run npm rebuild better-sqlite3 where precedent is installed, allowing its install script.`,
    );
  }
}
