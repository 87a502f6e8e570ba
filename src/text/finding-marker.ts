/// <reference lib="es2024.string" />
import { unescape as decode } from "node:querystring";
import { OWN_MARKER } from "../vocabulary.js";

/** The hidden first line of what is posted on a pull. */
export interface Marker {
  fingerprints: string[];
  /** On an inline comment: its rule or lens. Comments of the first release have none. */
  ruleId?: string;
  /** On a review: the run that staged it had been told to publish it. */
  publish?: boolean;
}

const MARKER = new RegExp(`^${OWN_MARKER} findings:([\\da-f,]*)(?: rule:([^\\s<>]+))?( publish)? -->`, "m");
const MAX_RULE_ID = 200;

export function writeMarker({ fingerprints, ruleId, publish }: Marker): string {
  const rule = ruleId && encodeURIComponent(ruleId.slice(0, MAX_RULE_ID).toWellFormed()).replaceAll("%2F", "/");
  return `${OWN_MARKER} findings:${fingerprints.join(",")}${rule ? ` rule:${rule}` : ""}${publish ? " publish" : ""} -->`;
}

/** Anybody can type a marker, so ask who wrote the comment before believing it. */
export function readMarker(body: string): Marker | undefined {
  const [found, fingerprints = "", rule, publish] = MARKER.exec(body) ?? [];
  if (!found) return undefined;
  return {
    fingerprints: fingerprints.split(",").filter(Boolean),
    ruleId: rule && decode(rule),
    publish: Boolean(publish),
  };
}

/** Only a repository's owners can install an app on it. One that merely repeats others' text does not start with ours. */
export function isPostedByApp({ isApp, body }: { isApp: boolean; body: string }): boolean {
  return isApp && body.startsWith(OWN_MARKER);
}
