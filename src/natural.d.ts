// The index of `natural` loads WordNet and three database drivers, and its single modules come without types.

declare module "natural/lib/natural/stemmers/porter_stemmer.js" {
  const stemmer: { stem(word: string): string };
  export default stemmer;
}

declare module "natural/lib/natural/util/stopwords.js" {
  export const words: string[];
}
