# Checks for ML inference and training: models, checkpoints, requests and parallel execution.

onlyWhere: tensor tensors dtype torch pytorch cuda tensorflow jax logits triton matmul quantization lora bf16 fp16 fp8 safetensors

checks:
  - id: load-every-weight
    title: Check that weight loading fills every parameter, including fused and sharded ones, and fails when one is missing.
    concern: correctness
    kind: domain
    severity: high
    weight: 1.05
    why: A parameter that is skipped keeps its random values, and the model still runs.
    antiPattern: A loader that skips the names that it does not recognise
    lookFor: |
      Name mappings and skip lists in the loader
    cues: |
      weight|weights|checkpoint . loading|loader|loaders & break*|fail*|miss*|consisten*|strict|wrong|match*|skip*|issue*|correct*
      missing|unexpected|unloaded|skipped . weight|weights|keys|shard|shards & load*|checkpoint
      load-weights|state-dict & miss*|skip*|strict|map*|should
      weight|weights|name mapping|mapper
      parameter|parameters|shard .. loaded
    examples:
      - Strict weight loading will fail on the older checkpoints.

  - id: detect-from-config
    title: Decide what a model is from its config or metadata, never from its name or path.
    concern: correctness
    kind: domain
    severity: high
    weight: 1.2
    why: A local copy or a fine-tune can have any name.
    antiPattern: A substring test on the model's path
    lookFor: |
      String tests on the model name or path
    cues: |
      local . path|paths|checkpoint|checkpoints|directory & break*|match|detect*|name|land*|fail*
      model|path|repo|checkpoint . name & check|match*|detect*|substring|rely*|hardcod*|hard-cod*
      from|use .. checkpoint|model|hf . metadata|config & detect*|resolve|@instead|determine
    examples:
      - Matching on the model name breaks for local checkpoints.

  - id: propagate-options
    title: Pass each user setting all the way to where it takes effect, on every path, and keep its precedence.
    concern: correctness
    severity: high
    weight: 1.05
    why: A setting dropped on one path is accepted and then has no effect.
    antiPattern: An option that one entry point forwards and another forgets
    lookFor: |
      Each new option, traced from every entry point to its use
    cues: |
      @be|gets . dropped|lost|discarded .. here|by|before
      never|not . reach|reaches|forwarded|propagated|passed|plumbed|threaded
      ^ thread|forward|propagate ... through
      should|@please|need-to|must|consider . propagat*|forward*|thread*|plumb* ... through|down|along
      should|need-to|@please . forward|propagate
      precedence & user|override*|config|setting|flag|env|default|legacy
      overrid*|overwrit*|clobber* .. user|explicit*|default & unconditional*|always|silently
      unconditional* . assign*|overrid*|overwrit*
    examples:
      - The revision is never passed to the tokenizer loader.

  - id: scope-of-shared-change
    title: When a change for one model alters shared code or defaults, scope it to that model or validate the others too.
    concern: correctness
    severity: high
    weight: 1.1
    why: Every other model that takes this path changes as well, untested.
    antiPattern: A global default changed on the evidence of one model
    lookFor: |
      Edits to shared files in a pull that adds or fixes one model
    cues: |
      every|all|other|existing|released|legacy .. model|models|pipeline|pipelines|deploy|deploys|checkpoints & affect*|break*|change*|default|becomes|regress*|impact*|flip*|unconditional*|side-effect
      not-just|not-only .. $code|model & change*|flip*|affect*|path*
      only . validated|tested|verified .. on|for|with
      validated|tested|verified only .. on|for|with
      what-about other models
      side-effect .. on .. path|paths|model|models
      scope .. override|change|this|it .. to|through
      for all|every .. instances|model|callers & only|while|but
      not just|only .. $number & paths|models|pipelines
      which also serves|handles
    examples:
      - This changes the default for all other models too.

  - id: feature-combinations
    title: Check the change with the features that it can be combined with, and reject the combinations that cannot work.
    concern: correctness
    kind: domain
    severity: high
    weight: 0.98
    why: Caching, offloading, adapters and quantisation each assume things about the model that new code can break.
    lookFor: |
      The feature matrix, and a run or a guard for each row that the change touches
    cues: |
      work|works|compatible|compatibility|interact|interacts|interaction|play|conflict* .. with ... cache|caching|lora|offload*|quantiz*|chunked|streaming|async*|batching|prefix
      break|breaks ... lora|offload*|prefix-cach*|chunked-prefill|dbo
      cache|offload*|lora|quantization .. only .. hook*|enable*|know*|cover*|refresh*
      have|did . @we .. test* .. other|mode|modes|task|tasks
      reject ... for|with|until & backend|combined|combination|mode
    examples:
      - Does this work with prefix caching?

  - id: parallel-correctness
    title: Work through the change with more than one rank, for each kind of parallelism that the model supports.
    concern: correctness
    kind: domain
    severity: high
    weight: 1.05
    why: Shapes, groups and ranks that coincide on one GPU differ on several.
    antiPattern: Using the world size or global rank where the group's is meant
    lookFor: |
      Sizes divided among ranks
      The process group of each collective
      A multi-GPU run in the description
    cues: |
      tp|ep|dp|pp|sp|cp|dcp|tensor-parallel*|expert-parallel*|data-parallel*|pipeline-parallel*|sequence-parallel*|multi-gpu|multi-node|ulysses|ring & work|works|correct|tried|tested|break*|handle*|differ*|support*|preserve|compatible & $question
      tp|ep|dp|pp|sp|tensor-parallel*|sequence-parallel*|multi-gpu|multi-node|ring & break*|wrong|incorrect|ignores|does-not|differ
      sharded|sharding & correct*|expected|should|not|how
      across|all|other|each|every . ranks|rank & same|differ*|consistent|agree
      multi-rank|world-size|process-group & should|test|wrong|use|assum*
      fail|fails|wrong|incorrect|hang|deadlock ... when|with|in|for|under .. tp|ep|dp|pp|dcp|cp|dbo
      tp|ep|dp|pp|dcp|cp . case & $question
      tp|ep|dp|pp . rank|group & should|same-as
    examples:
      - Does this still work with tensor parallelism?

  - id: collective-on-all-ranks
    title: Make every rank reach each collective, in the same order, even when one of them fails.
    concern: correctness
    kind: domain
    severity: critical
    weight: 1.3
    why: A rank that skips a collective leaves the others waiting for ever.
    antiPattern: A raise or early return on one rank ahead of a collective
    lookFor: |
      Collectives under a condition that differs between ranks
    cues: |
      hang|hangs|deadlock*|block|blocks|stuck|abort & rank|ranks|collective|broadcast|all-reduce|allreduce|barrier|all-gather|nccl
      all|every . rank|ranks .. must|need*|should .. call|enter|participate|reach
      collectively
    examples:
      - If rank 0 raises here, the other ranks hang.

  - id: seeded-generation
    title: Draw random numbers from the request's own generator, so that a seed gives the same output in any batch.
    concern: correctness
    kind: domain
    severity: high
    weight: 1.15
    why: The global generator is shared, so one request changes another's result.
    antiPattern: Sampling without the generator argument
    lookFor: |
      Random calls with no generator
      Seeds set globally
    cues: |
      seed|seeds|seeded|rng & per-request|global|reproduc*|determinis*|ignor*|generator|fail*|batch*|same|set|fix
      generator & per-request|global|determinis*|reproduc*
      non-determinis*|nondeterminis*
    examples:
      - The seed is ignored, so results are not reproducible.

  - id: isolate-requests
    title: Keep per-request state with the request, so that concurrent and batched requests cannot affect each other.
    concern: correctness
    kind: domain
    severity: high
    weight: 1.1
    why: State on the model or pipeline is shared by every request in flight.
    antiPattern: Storing a request's data on self
    lookFor: |
      Attributes assigned during a request
      Code that reads only the first item of a batch
    cues: |
      across|between|other|concurrent|next|different requests & leak*|share*|state|stale|overwrit*|affect*|mix*|carr*
      per-request state|isolation
      batch|batch-size .. 1|one & assum*|only|break*|fail*|larger|greater|more-than
      first . prompt|request|item|element & only|assum*|sure|batch
      request . id|ids & reus*|stale|mismatch*|agree
    examples:
      - This state is shared between concurrent requests.

  - id: stream-chunks
    title: Check that streamed chunks join into the same output as a whole response, with nothing repeated or lost.
    concern: correctness
    kind: domain
    severity: high
    weight: 1.1
    why: Mixing cumulative and incremental chunks is heard or seen by the user, but raises no error.
    lookFor: |
      The first and last chunk
      Whether each producer sends deltas or totals
    cues: |
      cumulative|delta & chunk*|stream*
      last|final|first|trailing chunk & lost|drop*|flush*|miss*|emit*
      streaming .. non-streaming
      chunk boundary|boundaries
    examples:
      - The last chunk is never flushed.

  - id: media-format
    title: Take sample rate, channels, frame layout and value range from the data or the model, and convert explicitly.
    concern: correctness
    kind: domain
    weight: 1.15
    why: Media in the wrong format is still valid media, only distorted.
    antiPattern: A literal sample rate or an assumed channel order
    lookFor: |
      Literal rates and resolutions
      Images that are not converted to RGB
    cues: |
      sample-rate|sampling-rate|resampl*|stereo|mono|rgb|rgba|bgr|grayscale|alpha-channel|channels-first|channels-last|fps|frame-rate|aspect-ratio
    examples:
      - Don't assume a 16 kHz sample rate.

  - id: register-model
    title: Add a new model to the registry, the test registry and the list of supported models.
    naming: Add a new model to every list that names the models ({names}).
    concern: documentation
    kind: domain
    nature: convention
    weight: 1.25
    why: A model that the lists omit is neither tested nor found.
    lookFor: |
      A new model file with no registry or docs change
    cues: |
      add|update|register*|list* ... registry & model|models|pipeline|py
      add|update|list* ... supported-models|supported-model
    examples:
      - Please add it to the supported models table.

  - id: measured-recipes
    title: Back a recipe or deployment claim with a run on the named hardware, giving versions, latency and peak memory.
    concern: documentation
    kind: approval
    nature: convention
    weight: 1.1
    why: Users choose hardware from these pages.
    lookFor: |
      Commands and figures in the docs that nobody ran as written
    cues: |
      recipe|recipes & valid*|measur*|latency|tested|unvalidated|baseline|timing*
      measured time|latency|trade-off|numbers & $docs
      latency|timing|timings|speedup & $docs
      have|did . @we .. test* & $docs
      paste|add|report .. measured & $docs
    examples:
      - Add the measured latency to this recipe.

  - id: inference-mode
    title: Run inference without gradients and with the model in evaluation mode.
    concern: performance
    kind: domain
    weight: 1.2
    why: Autograd keeps every activation, and dropout changes the output.
    lookFor: |
      New entry points with no inference_mode or no_grad
      Losses stored without detach
    cues: |
      no-grad|inference-mode|requires-grad|eval-mode|detach
    examples:
      - Wrap this in inference_mode.

  - id: resumable-training
    title: Save and restore all the state that training needs to resume exactly.
    concern: correctness
    kind: domain
    severity: high
    why: A run that resumes without its optimiser, scheduler or data position is another run.
    lookFor: |
      New stateful parts that the checkpoint leaves out
    cues: |
      resum* & checkpoint*|optimizer|scheduler|training
      optimizer|scheduler|dataloader state & sav*|restor*|load*
    examples:
      - The scheduler state is lost when resuming from a checkpoint.

  - id: loss-scaling
    title: Normalise the loss over the right tokens, micro-batches and ranks.
    concern: correctness
    kind: domain
    severity: high
    why: A mean of means changes the gradient whenever the batches differ in size.
    lookFor: |
      Reductions under gradient accumulation
      Padding in the denominator
    cues: |
      loss & normaliz*|averag*|scal*|mask*|divid* & token*|accumulat*|batch*|padding|rank*
      gradient accumulation
    examples:
      - The loss should be averaged over non-padding tokens.

  - id: long-inputs
    title: Try the change on very long prompts and generations, not only on short ones.
    concern: correctness
    kind: approval
    weight: 1.32
    why: Overflows, drift and slow paths show only at lengths that a short evaluation never reaches.
    lookFor: |
      The longest input and output in the pull's tests and results
    cues: |
      test|testing|tested|try|run|check|verify|eval*|perform* ... long|longer|extreme* . context|input|prompt|sequence|seq*|output|generation|workload
      test|testing|tested|try|run|check|verify ... 32k|64k|100k|128k|200k|256k|1m
    examples:
      - Can you test this with a very long prompt?

  - id: speculative-decoding
    title: Check the change with speculative decoding on, and that the acceptance length holds.
    concern: correctness
    kind: domain
    severity: high
    weight: 1.12
    why: Drafting sends several tokens for each request through code that was written for one.
    lookFor: |
      Code that assumes one new token for each request and step
    cues: |
      work|works|compatible|support|supports|test|tested|testing|verified|correct|break|breaks ... mtp|eagle*|spec-decod*|speculative|spec-v1|spec-v2 & $question
      check|test|testing|verify|make-sure .. with|under|for|supports|works .. mtp|eagle*|spec-decod*|speculative|spec-v1|spec-v2
      mtp|eagle*|spec-decod*|speculative|spec-v2 ... not|will-not .. work|compatible
      accept|acceptance length|len|rate & drop*|affect*|@show|check|lower|regress*
    examples:
      - Does this work with speculative decoding?
