import { type Centroid, centroidOf, type Vector } from "./weigh-terms.js";

/** A text is compared through its heaviest shared terms, with the latest texts that hold each. This keeps it linear. */
const TERMS_TRIED = 6;
const TEXTS_PER_TERM = 24;
const NEIGHBOURS = 5;

interface Edge {
  from: number;
  to: number;
  similarity: number;
}

interface Cluster {
  members: number[];
  sum?: Centroid;
}

/**
 * Average-link clustering along the edges of a nearest-neighbour graph. Two clusters join when the mean cosine between
 * their members reaches `threshold`. Every index is in one cluster; the largest come first.
 */
export function clusterVectors(vectors: Vector[], threshold: number): number[][] {
  const clusterOf: Cluster[] = vectors.map((_, index) => ({ members: [index] }));
  const sumOf = (cluster: Cluster) => {
    cluster.sum ??= centroidOf(cluster.members.map((index) => vectors[index] as Vector));
    return cluster.sum;
  };

  for (const { from, to } of nearestNeighbours(vectors, threshold)) {
    const [a, b] = [clusterOf[from] as Cluster, clusterOf[to] as Cluster];
    if (a === b) continue;
    const [small, large] = a.members.length < b.members.length ? [a, b] : [b, a];
    const [few, many] = [sumOf(small), sumOf(large)];
    let product = 0;
    for (const [term, weight] of few) product += weight * (many.get(term) ?? 0);
    if (product < threshold * small.members.length * large.members.length) continue;
    for (const [term, weight] of few) many.set(term, (many.get(term) ?? 0) + weight);
    for (const index of small.members) {
      large.members.push(index);
      clusterOf[index] = large;
    }
  }
  return [...new Set(clusterOf)]
    .map(({ members }) => members.sort((a, b) => a - b))
    .sort((a, b) => b.length - a.length);
}

function nearestNeighbours(vectors: Vector[], threshold: number): Edge[] {
  const termCount = vectors.reduce((most, { terms }) => Math.max(most, ...terms), 0) + 1;
  const earlier: (number[] | undefined)[] = new Array(termCount);
  const dense = new Float64Array(termCount);
  const comparedWith = new Int32Array(vectors.length).fill(-1);
  const edges: Edge[] = [];

  for (const [from, { terms, weights }] of vectors.entries()) {
    for (const [i, term] of terms.entries()) dense[term] = weights[i] as number;
    const near: Edge[] = [];
    for (const term of terms.filter((shared) => earlier[shared]).slice(0, TERMS_TRIED)) {
      for (const to of (earlier[term] as number[]).slice(-TEXTS_PER_TERM)) {
        if (comparedWith[to] === from) continue;
        comparedWith[to] = from;
        const other = vectors[to] as Vector;
        let similarity = 0;
        for (let i = 0; i < other.terms.length; i++) {
          similarity += (dense[other.terms[i] as number] as number) * (other.weights[i] as number);
        }
        if (similarity >= threshold) near.push({ from, to, similarity });
      }
    }
    edges.push(...near.sort(strongestFirst).slice(0, NEIGHBOURS));
    for (const term of terms) {
      dense[term] = 0;
      if (!earlier[term]?.push(from)) earlier[term] = [from];
    }
  }
  return edges.sort(strongestFirst);
}

function strongestFirst(a: Edge, b: Edge): number {
  return b.similarity - a.similarity;
}
