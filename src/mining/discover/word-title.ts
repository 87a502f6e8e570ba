import { findSymbols } from "../../text/find-symbols.js";

const PREAMBLE =
  /^(?:\[[^[\]]{1,20}\]|(?:super |small |minor )?(?:nit(?:pick)?|qq|minor|note|also|btw|and|but|so|again|same(?: here| as above)?|ditto|reminder|hi|hey|as (?:above|before|usual|discussed)|imo|maybe|perhaps|ideally|generally|in general|i (?:think|believe|feel|guess)(?: that)?)\b)[\s:,;-]{0,4}/i;
const ASKING =
  /^(?:(?:can|could|would|shall|should) (?:you|we)|(?:we|you)(?: always)? (?:should|must|can|could|need to|have to|want to|try to|always|usually|(?:might|may) want to)|please|pls|let'?s|why not|(?:make sure|remember|don'?t forget|be sure|need|better|best|it(?: would|'d) be (?:better|good|nice|great)|is it possible) to|(?:may i|i(?: would|'d)?) suggest (?:to|we)|i(?: would|'d)(?: prefer to| rather)?)\b,? (?:(?:please|also|maybe|just|probably|really|instead|still|perhaps|try to|always) ){0,3}/i;
const FORBIDDING =
  /^(?:please )?(?:(?:we|you) (?:should|must|do) ?n[o']t|we (?:should )?never|we don'?t(?: really)?(?= use| allow| want)|let'?s not|(?:can|could) (?:we|you) not|don'?t(?! forget| we| you))\b/i;
const TAIL =
  /(?:,? (?:here|please|as well|too|again|right|wdyt|thanks|instead|like (?:elsewhere|above|below)))*[\s.?!:,;]*$/i;
const ASIDE =
  /[;:] | [-—–] |, (?:otherwise|since|because|so|as|like|it|we|this|that|which|see|or|e\.g)\b|(?<=`), (?!and|or|not|instead|rather|`)| (?:because|otherwise|since) | \(/;
const OBLIGATION =
  /^(?!(?:this|that|these|those|it|they|there|we|you|i|which|what|why|how|should|can|is|does|if|whether|wonder(?:ing)?|curious|not)\b)[^?]{3,80} (?:must|should|needs?|ha(?:s|ve) to|always|never) /i;

/** A reviewer's sentence as an instruction, or undefined when it is none. `opensWithVerb` knows the imperatives. */
export function wordTitle(sentence: string, opensWithVerb: (text: string) => boolean): string | undefined {
  if (sentence.length > 300) return undefined;
  let text = sentence;
  while (PREAMBLE.test(text)) text = text.replace(PREAMBLE, "");
  text = FORBIDDING.test(text) ? text.replace(FORBIDDING, "Do not") : text.replace(ASKING, "");
  text = (text.split(ASIDE)[0] as string).replace(TAIL, "").replace(/ here\b/g, "");
  const whole = text.split("`").length % 2 === 1 && !/\.\.\.$/.test(sentence);
  if (!whole || !(/^(?:Do not|never|always) /i.test(text) || opensWithVerb(text) || OBLIGATION.test(text))) {
    return undefined;
  }
  const marked = inBackticks(text);
  return `${marked.charAt(0).toUpperCase()}${marked.slice(1)}.`;
}

function inBackticks(text: string): string {
  return text.replace(/`[^`]*`|[\w./:-]+(?:\(\))?/g, (part) =>
    !part.startsWith("`") && findSymbols(part).length > 0 ? `\`${part}\`` : part,
  );
}
