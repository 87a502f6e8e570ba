import { shortHash } from "./short-hash.js";

/** Lower-case words joined by hyphens. Rule ids, categories and skills are named by it, so its results must not change. */
export function slug(text: string, { ascii = false } = {}): string {
  return (text.toLowerCase().match(ascii ? /[a-z\d]+/g : /[\p{L}\p{N}]+/gu) ?? []).join("-");
}

/** A slug in ASCII. Where letters are lost to that or to the limit, a hash keeps two texts apart. */
export function boundedSlug(text: string, limit: number): string {
  const plain = text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");
  const words = slug(plain, { ascii: true });
  if (words && words.length <= limit && !/(?![a-z0-9])[\p{L}\p{N}]/u.test(plain)) return words;
  const hash = shortHash(plain, 6);
  return [words.slice(0, limit - hash.length - 1).replace(/-$/, ""), hash].filter(Boolean).join("-");
}

/** The wanted id, or else the first free one of id-2, id-3 and so on. It is added to `taken`. */
export function unusedId(wanted: string, taken: Set<string>): string {
  let id = wanted;
  for (let suffix = 2; taken.has(id); suffix++) id = `${wanted}-${suffix}`;
  taken.add(id);
  return id;
}
