/**
 * A script that answers every mining prompt, for histories whose comments end in a tag such as "[close files]". It takes
 * comments with the same tag, apart from a final number, for one check, and one without a tag for chatter. It says nothing about quality.
 */
export function scriptedMiner(overrides = {}) {
  return ({ name, data }) => {
    const step = name.replace("mining-", "");
    const answer = STEPS[step](data);
    return overrides[step]?.(answer, data) ?? answer;
  };
}

const nameOf = (sentence) => sentence.toLowerCase().match(/\w+/g).slice(0, 8).join("-");

function groups(items, keyOf) {
  const byKey = new Map();
  for (const item of items) byKey.set(keyOf(item), [...(byKey.get(keyOf(item)) ?? []), item.id]);
  return [...byKey];
}

const STEPS = {
  restate: ({ comments }) => ({
    comments: comments.map(({ id, comment }) => {
      const asks = [...comment.matchAll(/\[([\w ]+)\]/g)].map(([, tag]) => tag);
      return { id, concern: asks.length > 0 ? "api" : "none", asks };
    }),
  }),
  group: ({ knownPatterns, asks }) => ({
    patterns: groups(asks, ({ ask }) => ask.replace(/ \d+$/, "")).flatMap(([check, ids]) => {
      const known = knownPatterns.find((pattern) => pattern.check === check);
      if (known) return [{ name: known.name, check: "", asks: ids }];
      return ids.length > 1 || asks[ids[0] - 1].times > 1 ? [{ name: nameOf(check), check, asks: ids }] : [];
    }),
  }),
  merge: ({ patterns }) => ({
    duplicates: groups(patterns, ({ check }) => check).flatMap(([, ids]) => (ids.length > 1 ? [{ ids }] : [])),
  }),
  word: ({ groups, asks }) => ({
    groups: groups.map(({ id, check }) => ({
      id,
      rules: [
        {
          asks: asks.filter(({ group }) => group === id).map((ask) => ask.id),
          name: nameOf(check),
          title: `Always ${check}`,
          concern: "api",
          kind: "issue",
          severity: "medium",
          why: "Callers depend on it, and the fault is hard to see once the change has been merged.",
          lookFor: ["A call that was added without it", "A helper that hides its absence"],
          antiPattern: "A call without it",
          knownCheck: "",
          detectors: [],
        },
      ],
    })),
  }),
  place: ({ asks }) => ({ asks: asks.map(({ id }) => ({ id, rule: 1 })) }),
};
