/**
 * A script that answers every mining prompt, for histories whose comments hold a tag such as "[close files]". It takes
 * comments with the same tag, apart from a final number, for one request, and one without a tag for chatter. A tag that
 * starts with "usually" is general advice, and one with "here" a lesson. It says nothing about quality.
 */
export function scriptedMiner(overrides = {}, tagsIn = bracketed) {
  return ({ name, data }) => {
    const step = name.replace("mining-", "");
    const answer = STEPS[step](data, tagsIn);
    return overrides[step]?.(answer, data) ?? answer;
  };
}

const WHY = "Callers depend on it, and the fault is hard to see once the change has been merged.";

const bracketed = (said) => [...said.matchAll(/\[([\w ]+)\]/g)].map(([, tag]) => tag.replace(/ \d+$/, ""));
const natureOf = (title) => (title.startsWith("Always usually") ? "general" : "convention");

/** From [key, number] pairs to each key with its numbers. */
function collect(pairs) {
  const numbers = new Map();
  for (const [key, number] of pairs) numbers.set(key, [...(numbers.get(key) ?? []), number]);
  return [...numbers];
}

const STEPS = {
  read({ threads, knownRules }, tagsIn) {
    const answer = { rules: [], known: [], singles: [], rest: [] };
    const tagged = threads.flatMap(([number, , , said]) => tagsIn(said).map((tag) => [tag, number]));
    for (const [tag, numbers] of collect(tagged)) {
      const title = `Always ${tag}`;
      const wording = { title, why: WHY, nature: tag.startsWith("here") ? "lesson" : natureOf(title), concern: "api" };
      const [rule] = knownRules.find(([, known]) => known === title) ?? [];
      if (rule) answer.known.push({ rule, threads: numbers });
      else if (numbers.length === 1) answer.singles.push({ ...wording, thread: numbers[0] });
      else {
        const details = { area: "Files", names: [], wrong: "", right: "", approval: false, severity: "medium" };
        answer.rules.push({ ...wording, ...details, nature: natureOf(title), id: tag, threads: numbers });
      }
    }
    const untagged = threads.filter(([, , , said]) => tagsIn(said).length === 0);
    answer.rest.push({ concern: "none", threads: untagged.map(([number]) => number) });
    return answer;
  },
  detectors: () => ({ detectors: [] }),
  consolidate: ({ entries }) => ({
    merged: collect(entries.map(([number, , , , title]) => [title, number]))
      .filter(([, numbers]) => numbers.length > 1)
      .map(([title, entries]) => ({
        entries,
        title,
        why: WHY,
        id: title.replace("Always ", ""),
        nature: natureOf(title),
      })),
    areas: [{ heading: "Files", entries: entries.map(([number]) => number) }],
  }),
};
