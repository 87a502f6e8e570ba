/** What people hand to `import` that is not JSON, and how to get from it to a dump. */

const UNPACK = "Unpack it, and import the folder";
const DECOMPRESS = "Decompress it first; only gzip is read as it is";
const EXPORT = "Export it as JSON Lines with GitHub's field names, or run precedent sync";

/** Each pattern is for the file's first bytes, read as Latin-1. */
const FORMATS: [start: RegExp, name: string, nextStep: string][] = [
  // biome-ignore-start lint/suspicious/noControlCharactersInRegex: these are the signatures of binary formats
  [/^PK\x03\x04.{26}(?:\[Content_Types\]|xl\/|docProps\/|mimetype)/s, "a spreadsheet or an office document", EXPORT],
  [/^PK(?:\x03\x04|\x05\x06)/, "a zip archive", UNPACK],
  [/^.{257}ustar[\0 ]/s, "a tar archive", UNPACK],
  [/^7z\xbc\xaf/, "a 7-Zip archive", UNPACK],
  [/^BZh\d/, "compressed with bzip2", DECOMPRESS],
  [/^\xfd7zXZ/, "compressed with xz", DECOMPRESS],
  [/^\x28\xb5\x2f\xfd/, "compressed with zstd", DECOMPRESS],
  [/^PAR1/, "a Parquet file", EXPORT],
  [/^SQLite format 3\0/, "a SQLite database", "Give precedent's own database to --db, and export any other as JSON"],
  [/^(?:[[{]\0[^\0]\0|\0[[{]\0)/, "UTF-16 with no byte order mark", "Save it as UTF-8"],
  // biome-ignore-end lint/suspicious/noControlCharactersInRegex: these are the signatures of binary formats
];

/** A row of column names, or the line with which Excel names the separator. */
const TABLE_HEADER = /^(?:sep=.|"?[\w. ]{0,60}"?(?:[,;\t]"?\w[\w. ]{0,60}"?){1,200})\r?\n/;

export class FormatError extends Error {}

/** Throws a `FormatError` that names the format, unless `start` may be the start of JSON. */
export function refuseOtherFormats(start: Buffer, path: string): void {
  const bytes = start.toString("latin1", 0, 4096).replace(/^\xef\xbb\xbf/, "");
  const [, name, nextStep] = FORMATS.find(([pattern]) => pattern.test(bytes)) ?? [];
  if (name) throw new FormatError(`it is ${name}, not JSON. ${nextStep}.`);
  if (TABLE_HEADER.test(bytes) || (/\.[ct]sv(\.gz)?$/i.test(path) && !/^\s*[[{]/.test(bytes)))
    throw new FormatError(`it is a table (CSV or TSV), not JSON. ${EXPORT}.`);
}
