/** Tokenisers give 3 to 4 bytes a token on code and English. The low end keeps a question within the context. */
export const BYTES_PER_TOKEN = 3;

/** About how many tokens a text takes, or any other value as JSON. */
export function tokensOf(value: unknown): number {
  return Math.ceil(Buffer.byteLength(typeof value === "string" ? value : JSON.stringify(value)) / BYTES_PER_TOKEN);
}
