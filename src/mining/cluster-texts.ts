import { termsOf } from "../text/extract-terms.js";
import { weighTerms } from "../text/tf-idf.js";
import { clusterVectors } from "./cluster/cluster-vectors.js";

/** Groups texts by their words, as lists of indices. A higher `threshold`, from 0 to 1, makes tighter groups. */
export function clusterTexts(texts: string[], threshold = 0.25): number[][] {
  return clusterVectors(weighTerms(texts.map((text) => termsOf(text))).vectors, threshold);
}
