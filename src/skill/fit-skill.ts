import { CHECKLIST_SIZE } from "./skill-schema.js";
import type { Extent } from "./view-skill.js";

/** An agent loads all of SKILL.md for every review. Agent Skills advises about 5,000 tokens. */
const MAX_BYTES = 15_800;
const MAX_LINES = 450;

const MOST = { listed: 60, explained: 60, lessons: 12 };

/** What gives way, in order, and how far. A convention that is only named is worth more than another's reason. */
const CUTS: [keyof Extent, number][] = [
  ["explained", CHECKLIST_SIZE],
  ["lessons", 6],
  ["explained", 10],
  ["listed", CHECKLIST_SIZE],
  ["explained", 0],
  ["lessons", 0],
  ["listed", 1],
];

/** The most that SKILL.md has room for. */
export function fitSkill(render: (extent: Extent) => string): Extent {
  const fits = (extent: Extent) => {
    const markdown = render(extent);
    return Buffer.byteLength(markdown) <= MAX_BYTES && markdown.split("\n").length <= MAX_LINES;
  };
  if (fits(MOST)) return MOST;
  let extent: Extent = MOST;
  for (const [part, least] of CUTS) {
    let [enough, tooMany] = [least, extent[part]];
    extent = { ...extent, [part]: least };
    if (!fits(extent)) continue;
    while (tooMany - enough > 1) {
      const middle = Math.floor((enough + tooMany) / 2);
      if (fits({ ...extent, [part]: middle })) enough = middle;
      else tooMany = middle;
    }
    return { ...extent, [part]: enough };
  }
  return extent;
}
