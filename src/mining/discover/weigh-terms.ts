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

export function weighTerms(texts: Iterable<string[]>): Space {
  const numbers = new Map<string, number>();
  const postings: number[][] = [];
  const documents: number[][] = [];
  for (const text of texts) {
    const terms: number[] = [];
    for (const term of text) {
      let number = numbers.get(term);
      if (number === undefined) {
        number = postings.push([]) - 1;
        numbers.set(term, number);
      }
      const posting = postings[number] as number[];
      if (posting.at(-1) === documents.length) continue;
      posting.push(documents.length);
      terms.push(number);
    }
    documents.push(terms);
  }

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

export function dot({ terms, weights }: Vector, centroid: Centroid): number {
  let sum = 0;
  for (let i = 0; i < terms.length; i++) sum += (centroid.get(terms[i] as number) ?? 0) * (weights[i] as number);
  return sum;
}

/** The terms with the most weight, heaviest first. */
export function heaviest(centroid: Centroid, count: number): number[] {
  return [...centroid]
    .sort(([a, x], [b, y]) => y - x || a - b)
    .slice(0, count)
    .map(([term]) => term);
}
