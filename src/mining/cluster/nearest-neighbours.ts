import type { Vector } from "../../text/tf-idf.js";

export interface Edge {
  from: number;
  to: number;
  similarity: number;
}

/** A text is compared through its heaviest shared terms, with the latest texts that hold each. This keeps it linear. */
const TERMS_TRIED = 6;
const TEXTS_PER_TERM = 24;
const NEIGHBOURS = 5;

/** The terms tried must give this part of the threshold before the whole similarity is worked out. */
const PROMISING = 0.45;

/** Each text's closest earlier texts, of those whose cosine reaches `threshold`. The strongest edges come first. */
export function nearestNeighbours(vectors: Vector[], threshold: number): Edge[] {
  const termCount = vectors.reduce((most, { terms }) => Math.max(most, ...terms), 0) + 1;
  /** By term: the texts so far that hold it, each followed by the term's weight there. */
  const holders: (number[] | undefined)[] = new Array(termCount);
  const dense = new Float64Array(termCount);
  const partial = new Float64Array(vectors.length);
  const edges: Edge[] = [];

  for (let from = 0; from < vectors.length; from++) {
    const { terms, weights } = vectors[from] as Vector;
    const met: number[] = [];
    for (let i = 0, tried = 0; i < terms.length; i++) {
      const term = terms[i] as number;
      const weight = weights[i] as number;
      const earlier = holders[term];
      dense[term] = weight;
      if (earlier && tried++ < TERMS_TRIED) addShares(earlier, weight, partial, met);
      if (!earlier?.push(from, weight)) holders[term] = [from, weight];
    }

    const near: Edge[] = [];
    for (const to of met) {
      const promising = (partial[to] as number) >= PROMISING * threshold;
      const similarity = promising ? cosine(vectors[to] as Vector, dense) : 0;
      if (similarity >= threshold) near.push({ from, to, similarity });
      partial[to] = 0;
    }
    edges.push(...near.sort(strongestFirst).slice(0, NEIGHBOURS));
    for (const term of terms) dense[term] = 0;
  }
  return edges.sort(strongestFirst);
}

function addShares(holders: number[], weight: number, partial: Float64Array, met: number[]): void {
  for (let at = Math.max(0, holders.length - 2 * TEXTS_PER_TERM); at < holders.length; at += 2) {
    const text = holders[at] as number;
    if (partial[text] === 0) met.push(text);
    partial[text] = (partial[text] as number) + weight * (holders[at + 1] as number);
  }
}

function cosine({ terms, weights }: Vector, dense: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < terms.length; i++) sum += (dense[terms[i] as number] as number) * (weights[i] as number);
  return sum;
}

function strongestFirst(a: Edge, b: Edge): number {
  return b.similarity - a.similarity;
}
