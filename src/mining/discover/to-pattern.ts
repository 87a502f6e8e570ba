import { tally } from "../../collections.js";
import { boundedSlug } from "../../text/slug.js";
import type { AskIndex } from "../index-asks.js";
import type { Catalogue } from "../load-catalogue.js";
import type { Ask, Pattern } from "../types.js";
import { areaOf } from "./name-area.js";
import type { OwnWords } from "./own-words.js";

/** What each finder works from. */
export interface Discovery {
  index: AskIndex;
  catalogue: Catalogue;
  ownWords: OwnWords;
  /** The asks are too many, and on too many pulls, to have met by chance. */
  recurs(asks: Ask[]): boolean;
}

/** What a finder knows of a pattern. Its `id` is in plain words. */
export type Discovered = Pick<Pattern, "id" | "title" | "asks" | "confidence"> &
  Partial<Pick<Pattern, "nature" | "why" | "symbols" | "contrast" | "lookFor" | "detectors">>;

const MAX_ID = 48;

export function toPattern({ id, ...found }: Discovered, index: AskIndex): Pattern {
  return {
    id: boundedSlug(id.replace(/([a-z])([A-Z])/g, "$1 $2"), MAX_ID),
    concern: tally(found.asks.map(({ feedback }) => feedback.concern))[0]?.[0] ?? "correctness",
    kind: "domain",
    nature: "convention",
    area: areaOf(found.asks, index),
    origin: "discovered",
    severity: "medium",
    why: "",
    lookFor: [],
    detectors: [],
    ...found,
  };
}
