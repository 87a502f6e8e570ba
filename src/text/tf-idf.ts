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

function post<Key>(postings: Map<Key, Posting>, document: number, terms: readonly Key[], weight: number): void {
  for (const term of terms) {
    const posting = postings.get(term);
    if (!posting) postings.set(term, { documents: [document], weights: [weight] });
    else if (posting.documents.at(-1) === document) posting.weights[posting.weights.length - 1] = weight;
    else {
      posting.documents.push(document);
      posting.weights.push(weight);
    }
  }
}

/** For finding the documents most like a query. A term that nearly all of them have counts for next to nothing. */
export function termIndex(size: number): TermIndex {
  const postings = new Map<Term, Posting>();
  const rarity = (posting?: Posting) => Math.log((size + 1) / ((posting?.documents.length ?? 0) + 0.5));
  let squares: Float64Array | undefined;

  return {
    add: (document, terms, weight) => post(postings, document, terms, weight),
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

/** A text as TF-IDF weights of unit length, the heaviest first. */
export interface Vector {
  terms: number[];
  weights: number[];
}

/** The sum of several vectors, by term. */
export type Centroid = Map<number, number>;

export interface Space {
  vectors: Vector[];
  /** By term number. */
  vocabulary: string[];
  /** By term number: the texts that hold it, in order. */
  postings: number[][];
  /** Another text, by the weights of these. Terms that none of them has are left out. */
  weigh(text: string[]): Vector;
  /** The terms that at least `least` of the vectors hold, with their counts. */
  countTerms(vectors: Vector[], least: number): [term: number, count: number][];
}

/** For grouping texts. A term that all of them have still counts, since it may be what a small group is about. */
export function weighTerms(texts: Iterable<string[]>): Space {
  const byTerm = new Map<string, Posting>();
  const documents: number[][] = [];
  for (const text of texts) {
    post(byTerm, documents.length, text, 1);
    documents.push([]);
  }
  const numbers = new Map([...byTerm.keys()].map((term, number) => [term, number]));
  const postings = [...byTerm.values()].map((posting) => posting.documents);
  for (const [term, holders] of postings.entries()) for (const at of holders) documents[at]?.push(term);

  const idf = postings.map((posting) => Math.log(1 + documents.length / posting.length));
  const weight = (term: number) => idf[term] as number;
  const toVector = (terms: number[]) => {
    terms.sort((a, b) => weight(b) - weight(a) || a - b);
    const length = Math.sqrt(terms.reduce((sum, term) => sum + weight(term) ** 2, 0));
    return { terms, weights: terms.map((term) => weight(term) / length) };
  };
  return {
    vectors: documents.map(toVector),
    vocabulary: [...numbers.keys()],
    postings,
    countTerms: termCounter(postings.length),
    weigh: (text) => toVector([...new Set(text.flatMap((term) => numbers.get(term) ?? []))]),
  };
}

/** Called for thousands of small groups, so it reuses one array rather than filling a map. */
function termCounter(termCount: number): Space["countTerms"] {
  const counts = new Int32Array(termCount);
  return (vectors, least) => {
    const frequent: [number, number][] = [];
    for (const { terms } of vectors) for (const term of terms) counts[term] = (counts[term] as number) + 1;
    for (const { terms } of vectors) {
      for (const term of terms) {
        if ((counts[term] as number) >= least) frequent.push([term, counts[term] as number]);
        counts[term] = 0;
      }
    }
    return frequent;
  };
}

export function centroidOf(vectors: Vector[]): Centroid {
  const centroid: Centroid = new Map();
  for (const { terms, weights } of vectors) {
    for (let i = 0; i < terms.length; i++) {
      const term = terms[i] as number;
      centroid.set(term, (centroid.get(term) ?? 0) + (weights[i] as number));
    }
  }
  return centroid;
}

/** The terms with the most weight, heaviest first. */
export function heaviestTerms(centroid: Centroid, count: number): number[] {
  return [...centroid]
    .sort(([a, x], [b, y]) => y - x || a - b)
    .slice(0, count)
    .map(([term]) => term);
}
