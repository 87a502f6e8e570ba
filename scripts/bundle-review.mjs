// `review` runs from commit hooks, and most of its start-up went on loading some 200 small modules one by one.
// This joins the compiled command and the libraries that it always needs into a few files. The others stay as they are.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "rolldown";

const dist = fileURLToPath(new URL("../dist", import.meta.url));
const JOINED = /^(?:zod|yaml|re2js|picomatch|encoding-sniffer|diff)(?:\/|$)/;
/** cli.js has loaded these already, and tells errors apart by their class. */
const SHARED = ["errors.js", "files/package-file.js", "terminal/output.js"].map((file) => join(dist, file));
const PACKAGE = /^.*node_modules[\\/]((?:@[^\\/]+[\\/])?[^\\/]+)/;

const { output } = await build({
  input: join(dist, "commands", "review.js"),
  platform: "node",
  external(id, importer, resolved) {
    if (resolved) return SHARED.includes(resolve(id));
    return (
      !id.startsWith(".") && importer !== undefined && !JOINED.test(id) && !PACKAGE.test(importer.replace(dist, ""))
    );
  },
  output: { dir: join(dist, "commands"), entryFileNames: "review.js", chunkFileNames: "review.[name].js" },
});

const packages = new Map(
  output
    .flatMap(({ moduleIds = [] }) => moduleIds)
    .filter((id) => !id.startsWith(dist))
    .map((id) => PACKAGE.exec(id) ?? [])
    .filter(([folder]) => folder)
    .map(([folder, name]) => [name, folder]),
);
const notices = [...packages].sort().map(([name, folder]) => {
  const licence = readdirSync(folder).find((file) => /^licen[sc]e/i.test(file));
  return `${name}\n\n${readFileSync(join(folder, licence), "utf8")}`;
});
writeFileSync(join(dist, "THIRD-PARTY-LICENCES.txt"), notices.join("\n\n"));
