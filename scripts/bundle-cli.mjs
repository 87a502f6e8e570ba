// Most of a quick command's time went on loading small modules one by one. This joins the compiled command and the
// libraries that quick commands need into a few files, and replaces dist/cli.js. The library uses the modules as they are.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "rolldown";

const dist = fileURLToPath(new URL("../dist", import.meta.url));
const JOINED = /^(?:commander|picocolors|zod|yaml|re2js|picomatch|encoding-sniffer|diff)(?:\/|$)/;
const PACKAGE = /^.*node_modules[\\/]((?:@[^\\/]+[\\/])?[^\\/]+)/;

const { output } = await build({
  // `sql` forks its query's process from the file beside it.
  input: { cli: join(dist, "cli.js"), "bundle/query-process": join(dist, "query", "sql", "query-process.js") },
  platform: "node",
  // We decode UTF-8 and UTF-16 only. The tables of the legacy encodings would be half of what a quick command loads.
  resolve: { alias: { "@exodus/bytes/encoding.js": "@exodus/bytes/encoding-lite.js" } },
  external: (id, importer, resolved) =>
    !resolved &&
    importer !== undefined &&
    !id.startsWith(".") &&
    !JOINED.test(id) &&
    !PACKAGE.test(importer.replace(dist, "")),
  output: {
    dir: dist,
    chunkFileNames: "bundle/[name].js",
    // Each group takes what its modules import, unless an earlier group has it. package-file.js must stay out of
    // cli.js: it finds the package from two folders down.
    codeSplitting: {
      groups: [
        { name: "start", test: /node_modules.commander|dist.(?:errors|files.package-file|terminal.output)\.js$/ },
        { name: "queries", test: /dist.commands.(?:search|show)\.js$/ },
        { name: "schemas", test: /dist.(?:config.config-schema|files.read-text)\.js$/ },
        { name: "config", test: /dist.config.load-config\.js$/ },
        { name: "reviews", test: /dist.commands.review\.js$/ },
      ],
    },
  },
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
