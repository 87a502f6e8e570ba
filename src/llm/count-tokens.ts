/** What the default model's tokeniser gives on code and English. Most others give more, so a question fits them too. */
const BYTES_PER_TOKEN = 2.5;

/** About how many tokens a text takes, or any other value as JSON. */
export function tokensOf(value: unknown): number {
  return Math.ceil(Buffer.byteLength(typeof value === "string" ? value : JSON.stringify(value)) / BYTES_PER_TOKEN);
}
