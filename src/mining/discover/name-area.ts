import { tally } from "../../collections.js";
import type { AskIndex } from "../index-asks.js";
import type { Ask } from "../types.js";

const MIN_SHARE = 0.6;
const MAX_DEPTH = 3;
/** A folder with more than this share of all feedback holds most of any request, so it tells nothing. */
const BUSY_SHARE = 0.5;

/** The deepest folder that drew most of these asks. A request that is made all over the code has none. */
export function areaOf(asks: Ask[], index: AskIndex): string | undefined {
  const folders = asks.map(({ feedback }) => feedback.comment.path?.split("/").slice(0, -1) ?? []);
  for (let depth = MAX_DEPTH; depth > 0; depth--) {
    const [busiest] = tally(folders.flatMap((parts) => (parts.length >= depth ? parts.slice(0, depth).join("/") : [])));
    if (!busiest || busiest[1] < MIN_SHARE * asks.length) continue;
    return index.shareIn([busiest[0]]) > BUSY_SHARE ? undefined : `\`${busiest[0]}\``;
  }
  return undefined;
}
