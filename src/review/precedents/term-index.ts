/** Terms with their weights before rarity is counted. */
export type Terms = Map<string, number>;

export function flatTerms(terms: Iterable<string>): Terms {
  const weights: Terms = new Map();
  for (const term of terms) weights.set(term, 1);
  return weights;
}

export interface TermIndex {
  /** The TF-IDF cosine between the query and each document. */
  cosines(query: Terms): Float64Array;
}

export function indexTerms(documents: readonly Terms[]): TermIndex {
  const postings = new Map<string, { documents: number[]; weights: number[] }>();
  documents.forEach((terms, document) => {
    terms.forEach((weight, term) => {
      const posting = postings.get(term);
      if (!posting) postings.set(term, { documents: [document], weights: [weight] });
      else {
        posting.documents.push(document);
        posting.weights.push(weight);
      }
    });
  });
  const rarity = (holders: number) => Math.log((documents.length + 1) / (holders + 0.5));

  const squares = new Float64Array(documents.length);
  for (const { documents: holders, weights } of postings.values()) {
    addScaled(
      squares,
      holders,
      weights.map((weight) => weight * weight),
      rarity(holders.length) ** 2,
    );
  }

  return {
    cosines(query) {
      const sums = new Float64Array(documents.length);
      let querySquare = 0;
      query.forEach((weight, term) => {
        const posting = postings.get(term);
        const idf = rarity(posting?.documents.length ?? 0);
        querySquare += (weight * idf) ** 2;
        if (posting) addScaled(sums, posting.documents, posting.weights, weight * idf * idf);
      });
      for (let at = 0; at < sums.length; at++) {
        const sum = sums[at] ?? 0;
        if (sum > 0) sums[at] = sum / Math.sqrt(querySquare * (squares[at] ?? 1));
      }
      return sums;
    },
  };
}

function addScaled(sums: Float64Array, places: number[], values: number[], scale: number): void {
  for (let index = 0; index < places.length; index++) {
    const at = places[index] ?? 0;
    sums[at] = (sums[at] ?? 0) + (values[index] ?? 0) * scale;
  }
}
