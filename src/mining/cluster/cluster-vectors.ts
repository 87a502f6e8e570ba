import { type Centroid, centroidOf, type Vector } from "../../text/tf-idf.js";
import { nearestNeighbours } from "./nearest-neighbours.js";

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
