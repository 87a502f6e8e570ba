export type Term = string | number;

export interface TermIndex {
  /** Add the documents in order. A term that a document has twice keeps its last weight. */
  add(document: number, terms: readonly Term[], weight: number): void;
  /** The TF-IDF cosine between the query and each document. Call it after the last `add`. */
  cosines(query: Iterable<Term>): Float64Array;
}

interface Posting {
  documents: number[];
  weights: number[];
}

export function termIndex(size: number): TermIndex {
  const postings = new Map<Term, Posting>();
  const rarity = (posting?: Posting) => Math.log((size + 1) / ((posting?.documents.length ?? 0) + 0.5));
  let squares: Float64Array | undefined;

  return {
    add(document, terms, weight) {
      for (const term of terms) {
        const posting = postings.get(term);
        if (!posting) postings.set(term, { documents: [document], weights: [weight] });
        else if (posting.documents.at(-1) === document) posting.weights[posting.weights.length - 1] = weight;
        else {
          posting.documents.push(document);
          posting.weights.push(weight);
        }
      }
    },
    cosines(query) {
      if (!squares) {
        squares = new Float64Array(size);
        for (const posting of postings.values()) accumulate(squares, posting, rarity(posting) ** 2, true);
      }
      const sums = new Float64Array(size);
      let querySquare = 0;
      for (const term of new Set(query)) {
        const posting = postings.get(term);
        const square = rarity(posting) ** 2;
        querySquare += square;
        if (posting) accumulate(sums, posting, square, false);
      }
      return normalise(sums, squares, querySquare);
    },
  };
}

function accumulate(sums: Float64Array, { documents, weights }: Posting, scale: number, squared: boolean): void {
  for (let index = 0; index < documents.length; index++) {
    const at = documents[index] ?? 0;
    const weight = weights[index] ?? 0;
    sums[at] = (sums[at] ?? 0) + (squared ? weight * weight : weight) * scale;
  }
}

function normalise(sums: Float64Array, squares: Float64Array, querySquare: number): Float64Array {
  for (let at = 0; at < sums.length; at++) {
    const sum = sums[at] ?? 0;
    if (sum > 0) sums[at] = sum / Math.sqrt(querySquare * (squares[at] ?? 1));
  }
  return sums;
}
