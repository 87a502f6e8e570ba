// The words of the generated history: a Zipf vocabulary with a long tail, and asks that recur in many wordings.

export const BOTS = ["lint-helper[bot]", "merge-queue[bot]", "review-assist[bot]"];

/** One for each built-in category, and two that fall into none. */
export const AREAS = [
  ["[Model] Add support for", "new-model", "model_executor/models", "checkpoint tokenizer registry embedding rotary"],
  ["[Bugfix] Fix", "bug", "core/sched", "crash regression overflow race deadlock"],
  ["[Perf] Speed up", "performance", "kernels", "kernel latency throughput fusion occupancy"],
  ["[Diffusion] Rework", "diffusion", "diffusion/pipelines", "latent scheduler timestep guidance vae"],
  ["[TTS] Stream", "tts", "entrypoints/speech", "waveform codec vocoder resample speaker"],
  ["[Quantization] Extend", "quantization", "layers/quantization", "scale fp8 packing dequant group"],
  ["[Distributed] Shard", "distributed", "distributed", "rank shard broadcast barrier collective"],
  ["[Frontend] Expose", "frontend", "entrypoints/openai", "request endpoint streaming schema client"],
  ["[Misc] Tidy", "ready", "utils", "import helper typing logging cleanup"],
].map(([title, label, folder, words]) => ({ title, label, folder, words: words.split(" ") }));

const COMMON =
  `the to this is we a it in of and for that be i can you not here with if on should but so are as have do use
  need when will or think from just there only also would why all by now one what case like which at more then same other new
  model default config value code function file check test tensor weight layer shape path type error change device memory input
  output batch size name class method call cache logic support return list argument buffer state set add remove move keep pass
  load run make already still before after instead because always never first current existing different separate wrong empty
  version backend worker engine loop block token parameter option flag field key index length dtype stream thread process step
  line case behaviour result caller user module format limit order range count offset mask graph hook branch fallback lock queue
  time update create handle compute convert allocate copy skip raise read write store build register override share expect`.split(
    /\s+/,
  );

// {a|b} picks one; ID is an identifier, WORD a word of the area, HELPER one of the area's own helpers.
const ASKS = [
  "{add|write|include} a {unit test|regression test|test case|test} {for|that covers|exercising} {ID|this path|the WORD case}",
  "{add|write} a {docstring|short comment|comment} {explaining|describing|that says} {why ID is needed|what ID returns|the WORD logic}",
  "{remove|drop|delete} {this debug print|the commented-out code|the unused ID|this dead branch|the unused import}",
  "{use|switch to|prefer} {logger.debug|logger.warning|the logger} {instead of|rather than|in place of} print",
  "{avoid|not use|replace} {the hard-coded|this magic} {number|value|constant} {in ID|for the WORD|here}",
  "{raise|throw} {a ValueError|a clear error|an exception} {instead of asserting|when ID is missing|for an unsupported WORD}",
  "{rename|find a clearer name for} {ID|this variable|this flag}",
  "{reuse|call|share} {the existing ID|ID} {instead of duplicating it|rather than copying the WORD code}",
  "{move|put|lift} {this import to the top of the file|ID into a shared module|this into the base class}",
  "{add|fix|complete} {the type hints|the return type|type annotations} {on|for} ID",
  "{avoid|remove} {the .item() call|this host sync|the extra copy|the allocation} {in the hot loop|on every step|in ID}",
  "{handle|check for|guard against} {None|an empty batch|a missing WORD} {in ID|here|before indexing}",
  "{keep|preserve} {backward compatibility|the old argument|the default} {for existing users|of ID}",
  "{catch|handle} {a specific exception|only the expected error} {instead of a bare except|rather than swallowing everything}",
  "{update|extend} {the docs|the README|the supported models table} {for|with} {ID|the new WORD option}",
  "{use|go through|call} `HELPER` {instead of|rather than} {computing the WORD by hand|touching ID directly}",
  "{make|expose} ID {configurable|a config option} {instead of|rather than} an environment variable",
];
const CRITERIA = [
  "{share|post|add} {benchmark|latency|throughput} {numbers|results} {before and after|against main}",
  "{run|report|attach} {an accuracy evaluation|accuracy results|eval scores} {for this model|with ID on}",
  "{split|break} this {PR|change} into {smaller ones|two}",
  "{fix|look at} {the failing CI|pre-commit|the merge conflicts}",
];
const FRAMES = [
  "Please %.",
  "Could you %?",
  "Can we %?",
  "nit: %",
  "We should %.",
  "I would %.",
  "Why not %?",
  "Maybe %?",
];
const CHATTER = "{LGTM|LGTM, thanks!|Thanks for the fix!|cc @reviewer_1|PTAL|/ci run|Nice work|+1|Looks good to me.|}";
const REPLIES =
  "{Done.|Fixed, thanks.|Good catch, updated.|Addressed.|This is intentional.|I would rather keep it.|Will do.}";
const CODE = [
  "ID = self.ID(ID, ID)",
  "if ID is not None and ID > 0:",
  "def ID(self, ID: int) -> torch.Tensor:",
  "return ID.to(ID.dtype)",
  "for ID in self.ID:",
  'logger.info("WORD %s", ID)',
  "ID = torch.empty(ID, device=ID.device)",
  "assert ID.shape[0] == ID",
];
const SYLLABLES = [..."bdfgklmnprstvz"].flatMap((consonant) => [..."aeiou"].map((vowel) => consonant + vowel));

/** Mulberry32. `zipf(n)` is below n, and falls off as 1/rank. */
export function seededRandom(seed) {
  let state = seed >>> 0;
  const next = () => {
    state = (state + 0x6d2b79f5) >>> 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
  return {
    next,
    chance: (share) => next() < share,
    pick: (items) => items[Math.floor(next() * items.length)],
    zipf: (size) => Math.floor((size + 1) ** next()) - 1,
  };
}

/** Real words hold the head of the distribution, and invented ones its tail. */
function wordAt(rank) {
  if (rank < COMMON.length) return COMMON[rank];
  let word = "";
  for (let rest = rank; rest > 0; rest = Math.floor(rest / SYLLABLES.length))
    word += SYLLABLES[rest % SYLLABLES.length];
  return word;
}

export function inventText({ chance, pick, zipf }) {
  const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
  const noun = () => wordAt(50 + zipf(3000));
  const identifier = () => {
    const rank = zipf(60_000);
    return `${wordAt(50 + (rank % 331))}_${wordAt(50 + ((rank * 7) % 997))}`;
  };
  const fill = (template, area, quote = "`") =>
    template
      .replace(/\{([^}]*)\}/g, (_all, choices) => pick(choices.split("|")))
      .replace(/ID/g, () => quote + identifier() + quote)
      .replace(/WORD/g, () => pick(area?.words ?? COMMON))
      .replace(/HELPER/g, () => `resolve_${pick(area.words)}`);
  const sentence = () => {
    const words = times(5 + zipf(22), () => (chance(0.06) ? `\`${identifier()}\`` : wordAt(zipf(30_000)))).join(" ");
    return words[0].toUpperCase() + words.slice(1) + (chance(0.25) ? "?" : ".");
  };
  const prose = (most) => times(1 + zipf(most), sentence).join(" ");
  const ask = (templates, area) => pick(FRAMES).replace("%", fill(templates[zipf(templates.length)], area));
  const code = () => "    ".repeat(1 + zipf(3)) + fill(pick(CODE), undefined, "");

  return {
    title: (area) => `${area.title} ${noun()} ${pick(area.words)} ${noun()}`,
    description: () => `## Purpose\n\n${prose(8)}\n\n## Test plan\n\n${prose(4)}`,
    path: (area, index) =>
      `${index > 0 && chance(0.3) ? "tests" : "engine"}/${area.folder}/${wordAt(50 + zipf(400))}.py`,
    hunk() {
      const lines = times(4 + zipf(40), () => pick(["+", "+", "+", " ", "-"]) + code());
      return [`@@ -${zipf(900) + 1},${lines.length} +${zipf(900) + 1},${lines.length} @@`, ...lines].join("\n");
    },
    inline(area) {
      if (chance(0.06)) return `\`\`\`suggestion\n${code()}\n\`\`\``;
      if (chance(0.03)) return pick(["ditto", "Same here.", "Same as above."]);
      if (chance(0.45)) return prose(5);
      return [chance(0.4) && sentence(), ask(ASKS, area), chance(0.4) && prose(3)].filter(Boolean).join(" ");
    },
    summary() {
      if (chance(0.4)) return fill(CHATTER);
      return chance(0.5) ? prose(8) : `${fill(CHATTER)} ${ask(CRITERIA)} ${chance(0.5) ? prose(3) : ""}`.trim();
    },
    remark: () => prose(4),
    reply: () => (chance(0.5) ? fill(REPLIES) : `${fill(REPLIES)} ${prose(4)}`),
    botText: () => `## Automated review\n\n${prose(12)}\n\n<details><summary>Details</summary>${prose(6)}</details>`,
  };
}
