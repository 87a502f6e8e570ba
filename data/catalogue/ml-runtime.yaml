# Checks for ML inference and training: tensors, kernels, compilers and hardware.

onlyWhere: tensor tensors dtype torch pytorch cuda tensorflow jax logits triton matmul quantization lora bf16 fp16 fp8 safetensors

words:
  arch: >
    hopper blackwell ampere ada lovelace turing volta sm sm7* sm8* sm9* sm10* sm11* sm12* h100 h200 h20 a100 b200 b300 gb200 l4 l40*
    gfx* mi2* mi3* navi rdna* cdna* compute-capability device-capability cuda-arch arch archs arches architectures
  platform: rocm amd hip cpu tpu xpu npu hpu gaudi ascend mps musa non-cuda non-nvidia
  dtype: dtype dtypes float16 float32 bfloat16 fp16 bf16 fp32 half float8 e4m3* e5m2*
  toolkit: cuda nvcc hipcc rocm ptx gcc compiler toolkit

checks:
  - id: accuracy-evidence
    title: Post an end-to-end accuracy evaluation against the base branch for a change that can alter model output.
    naming: Post an end-to-end accuracy evaluation ({names}) against the base branch for a change that can alter model output.
    concern: correctness
    kind: approval
    nature: convention
    severity: high
    weight: 1.3
    why: A numerical bug still produces fluent output, and unit tests do not see it.
    antiPattern: A kernel or precision change with only unit tests behind it
    lookFor: |
      Scores in the description for both the base branch and this one
      The model and the command that produced them
    cues: |
      lm-eval*|lmeval|gsm8k|mmlu|gpqa|humaneval|aime|perplexity|psnr|ssim|lpips|word-error-rate
      accuracy|acc . eval*|@result|test|check|benchmark*|validation|smoke
      quality|correctness eval*|@result|benchmark*
      @show|any|do .. eval|evals|evaluation
      model|e2e eval|evals|evaluation
      @show|@check|confirm|test|hurt|affect|compare .. accuracy|acc
      accuracy . drop|loss|regression|issue|diff|degradation|concern|impact
      精度
      gsm|mmmu|aime2*|hellaswag
    unless: |
      literal-eval
    examples:
      - Could you run an accuracy eval on this?

  - id: reference-parity
    title: Match the model's reference implementation, and show the comparison on the same inputs.
    concern: correctness
    kind: approval
    nature: convention
    severity: high
    weight: 1.1
    why: Small departures in order, precision or defaults change the output without any error.
    antiPattern: A port checked only against itself
    lookFor: |
      Defaults, schedules and preprocessing beside those of the reference
      A comparison of outputs with a fixed seed
    cues: |
      parity
      official|reference|native|original|authoritative|vendor|hf|huggingface|diffusers|transformers . implementation|impl|pipeline|runner|default|output & match*|compar*|differ*|align*|against|behind|same|baseline|consistent
      numerical* . differ*|path|equivalen*|identical
      output|outputs|image|images|audio|video .. before-and-after|before-after|side-by-side
      same|fixed seed & image|images|output|outputs|compar*|before|sample*
      before-and-after|before-after|side-by-side .. output|outputs|image|images|audio|video|samples
      official|reference|native|upstream|vendor .. default|defaults|prompt|schedule|preprocess* & behind|differ*|match*|now|same
    examples:
      - Does the output match the official implementation?

  - id: hardware-gate
    title: Gate a kernel on exactly the GPU architectures that can run it, neither more nor fewer.
    concern: correctness
    severity: high
    weight: 1.05
    why: Too wide a test crashes on the next generation; too narrow a test gives up the fast path.
    antiPattern: A greater-or-equal capability test for a kernel built for one architecture
    lookFor: |
      Capability comparisons and architecture lists, against what the kernel is compiled for
    cues: |
      @check|gate|gated|condition|restrict*|exact*|only|allow ... @arch
      @arch .. only|check|condition
      work|works|support*|compatible|break|breaks|run|runs|available|resolve|help ... on|for|with|to . @arch
      @arch .. support*|compatible|have|has|work|works & $question
      compute-capability|device-capability|cuda-arch|forward-compatible
      should|needs-to|must . be .. @arch
      work|works .. different|other|all gpus|gpu
      hardware requirement|requirements|restriction
      check . the . capability
      based-on .. architecture|capability & enable*|disable*|select*
    unless: |
      $tests
      benchmark*|eval|tested|ran|validated
      ci|reproduce|reproduced|failure|performance|locally
    examples:
      - This kernel only runs on Hopper, so check the compute capability.

  - id: toolkit-version-guard
    title: Guard code that needs a newer CUDA or compiler version, in the build and where it is called.
    concern: correctness
    severity: high
    weight: 1.2
    why: Wheels are built with several toolkits, and an unguarded symbol breaks the older builds.
    antiPattern: A kernel source added to the build for every toolkit version
    lookFor: |
      New kernel sources in the build files
      Calls that are not behind the same condition as their definition
    cues: |
      cuda|nvcc|hipcc|rocm|ptx|gcc|compiler|toolkit version|versions
      cuda|nvcc|rocm|gcc $number $number
      cuda|nvcc|rocm $number & guard*|need*|requir*|support*|only|older|break*|compil*
      ifdef|ifndef|preprocessor & @toolkit
      linker|link-time|undefined-symbol & error|errors|guard*|symbol
      compiled|built|compile|build .. for|on|with|into .. $number|cu1*|older & only|need*|guard*|safe|should
      cu118|cu121|cu124|cu126|cu128|cu129|cu130
    examples:
      - This needs a guard for CUDA versions before 12.4.

  - id: other-platforms
    title: Keep shared code working on the other hardware back ends, and guard what is specific to one.
    concern: correctness
    severity: high
    weight: 1.1
    why: The author's CI rarely covers every accelerator, and their users find out after the merge.
    antiPattern: A CUDA-only kernel or import on a path that every platform takes
    lookFor: |
      New unconditional uses of one vendor's kernels or libraries
    cues: |
      break|breaks|fail|fails|work|works|support*|affect*|built|compile|available|error|crash* .. on|for|with . @platform
      break|breaks|affect* @platform
      @platform .. break*|broken|fail*|unsupported|not-support*|does-not-support|unclear
      other|all|non-cuda . platforms|hardware|accelerators|devices
      is-cuda|is-rocm|cuda-only|cuda-specific|nvidia-only|cuda-alike
      guard* .. @platform
      affect|affects|influence|break|breaks|impact .. other . backend|backends
    unless: |
      $tests
    examples:
      - Will this break on ROCm?

  - id: platform-interface
    title: Ask the platform layer for devices, dtypes and capabilities instead of calling one vendor's API.
    naming: Ask the platform layer for devices, dtypes and capabilities ({names}) instead of calling one vendor's API.
    concern: architecture
    kind: domain
    weight: 1.2
    why: A direct CUDA call or literal fails on every other accelerator.
    antiPattern: torch.cuda or the string "cuda" in shared code
    lookFor: |
      torch.cuda calls
      Literal device names and vendor-specific dtypes
    cues: |
      @use|replace|with|by|via|from .. current . platform
      current-omni-platform
      torch-cuda & @avoid|@instead|replace|directly|not
      platform interface|abstraction|layer|class|api
      hard-cod*|hardcod* .. cuda|device
      device-agnostic|torch-accelerator
    examples:
      - Avoid torch.cuda here and go through the platform interface.

  - id: no-hardcoded-dtype
    title: Take the dtype from the model or the input instead of fixing it, and justify each cast.
    concern: correctness
    weight: 1.05
    why: A fixed dtype silently changes precision for models that use another.
    antiPattern: A literal bfloat16 or float16 in a layer
    lookFor: |
      Literal dtypes and casts
    cues: |
      hard-cod*|hardcod*|assum* .. @dtype
      @dtype .. hard-cod*|hardcod*
      why .. cast|convert|casting|converting|upcast|downcast|case ... @dtype
      model|input|weight|config|same . dtype & @use|should|@instead|be|maybe
      dtype mismatch|promot*
      mixed dtype
      accumulat* .. fp32|float32
      precision loss
      can-not|should-not|do-not assume .. @dtype
      always .. convert|cast .. int32|@dtype
      hard-code|hard-coded .. to @dtype
      x|input|output|hidden-states . dtype|device & @can|should|prefer
    examples:
      - Don't hardcode float16; use the model's dtype.

  - id: assert-tensor-assumptions
    title: Assert the shapes, dtypes, strides and alignment that a kernel assumes.
    concern: error-handling
    severity: high
    weight: 1.25
    why: A kernel given the wrong layout returns garbage or reads out of bounds, with no error.
    antiPattern: A kernel launch with unchecked divisibility or contiguity
    lookFor: |
      Sizes divided by a block size
      Raw pointers taken from tensors
    cues: |
      @check|guarded ... shape|stride|dtype|data-type|contiguity|is-contiguous|alignment|byte-aligned|divisib*|block-size|blocksize|head-size|head-dim|group-size|numel
      divisib*|multiple-of|multiples-of & need|must|constraint*|require*|assum*|what-if|restriction*
      torch-check
      shape|alignment|divisibility constraint|restriction|requirement
      assert|assertion|assertions ... shape|shapes|dtype|dtypes|numel|dimension|dimensions|divisibility
      power-of-2|power-of-two & need*|must|safe|condition|assum*|only
    unless: |
      $tests
      @remove|no-need
    examples:
      - We should assert that the hidden size is divisible by the block size.

  - id: avoid-tensor-copies
    title: Avoid contiguous calls, clones, fills and casts that add a kernel launch to the forward pass.
    concern: performance
    weight: 1.2
    why: Each is another pass over device memory on every step.
    antiPattern: A contiguous() or zeros() added just in case
    lookFor: |
      contiguous, clone, cat, zeros and reshape in forward code
    cues: |
      contiguous & @needed|need|needing|@avoid|why|@needless|expensive|slow*|implicit*|copy|@remove
      torch-empty|empty-like & zeros|@instead|faster|@use
      zeros|zeroing|zero-out|memset .. @needed|@needless|only|avoid*|expensive
      need|avoid*|only .. zero-out|zeroing|zeros|memset
      view .. @instead . reshape
      reshape & view|@needed|no-need|@needless
      extra|additional|more|fewer|lesser|another .. kernel|kernels & launch*|extra|introduc*
      in-place|inplace & @can|@use|why-not|avoid*
      empty .. @instead . zeros
      no-need|@avoid|eliminate .. transpose|permute
      expensive . concat|cat|transpose|clone
    examples:
      - Is this contiguous call necessary?

  - id: no-host-sync
    title: Keep device-to-host synchronisation out of the hot path.
    concern: performance
    severity: high
    weight: 1.25
    why: Reading a device value stalls the host until all queued work is done.
    antiPattern: item() or cpu() on each step
    lookFor: |
      item, cpu, tolist and numpy calls, and conditions on tensors, in per-step code
    cues: |
      cpu|host|gpu|device|cuda|d2h|h2d|stream . sync|syncs|synchroniz*
      cause|causes|force|forces|forcing|introduce|introduces|trigger|triggers|avoid|incur* .. sync|syncs|synchroniz*
      item|tolist & sync*|gpu|blocking|stall*
      non-blocking true
      d2h|h2d|device-to-host|host-to-device|pinned-memory|pin-memory
      cause|causes|introduce* .. extra|additional . sync
      implicitly|still . blocking & tensor|copy|pinned
    unless: |
      main|upstream|branch
    examples:
      - Calling item() here forces a GPU sync.

  - id: graph-capture-safe
    title: Keep new code safe under CUDA graph capture, with fixed buffers and no decisions on tensor values.
    concern: correctness
    kind: domain
    severity: high
    weight: 1.12
    why: A replayed graph repeats the captured addresses and branches, whatever the new input is.
    antiPattern: Allocating or branching on data inside a captured region
    lookFor: |
      Tensors created in the forward pass
      A test or run with graphs enabled
    cues: |
      cudagraph*|cuda-graph*|graph-capture & compatib*|incompatib*|break*|interfere*|safe|work-with|works-with|worked|blocker*
      graph-safe|capture-safe
      enforce-eager & why|need*|requir*|without|still
      cudagraph*|cuda-graph* & included|captured|address*|static|dynamic|replay* & $question
      cudagraph*|cuda-graph* . friendly|support|supported & $question
      work|works|tested|test|run .. with|under|in .. cudagraph*|cuda-graph*
      cudagraph*|cuda-graph* .. capture|captured|capturing|replay & should|need*|must|ignor*|miss*|fail*|$question
      disable|disables|disabling .. cudagraph*|cuda-graph* & why|must|should|need*
    examples:
      - Is this compatible with CUDA graphs?

  - id: compile-safe
    title: Keep model code traceable by torch.compile, with no graph breaks or recompiles on new shapes.
    concern: correctness
    kind: domain
    weight: 1.05
    why: A graph break or a recompile gives the speed back, often only in production.
    lookFor: |
      Python branches on sizes or tensor values in compiled code
    cues: |
      graph-break|recompil*|dynamic-shape
      torch-compile|dynamo|inductor & compatib*|incompatib*|break*|trace|traced|traceable|work-with|works-with|specializ*
      support|supports|work|works|tested .. torch-compile & $question
      to support torch-compile
      traced|specialized|specialised .. by|in . dynamo|inductor
      torch-compile . problem|issue|error
    examples:
      - Won't this cause a graph break?

  - id: register-custom-op
    title: Register each custom op with a fake implementation and a schema that marks exactly the arguments it mutates.
    concern: correctness
    kind: domain
    severity: high
    weight: 1.3
    why: The compiler reorders and drops calls on the strength of that schema.
    antiPattern: An op that writes to a tensor that its schema calls read-only
    lookFor: |
      New ops in the bindings with no fake or meta function
    cues: |
      fake|meta . impl*|function|kernel|registration & regist*|op|ops|compile|need*|missing
      mutate|mutated|mutates|mutable & schema|marked|op|tensor|binding*|annotat*
      op schema
      register*|wrap* .. as|in . custom-op
      mark* ... mutating|mutable|mutated
      wrap* ... inside|in|into|as . custom-op
      @use . custom-op
    examples:
      - The op needs a fake implementation to work under compile.

  - id: memory-footprint
    title: Account for the extra device memory that the change takes, and report the peak.
    concern: performance
    weight: 1.05
    why: Memory taken here comes out of the batch size, or ends in an out-of-memory error.
    lookFor: |
      New persistent buffers and workspaces
      Weights kept in two forms
    cues: |
      peak|extra|additional|gpu|device|more . memory|vram|hbm & usage|use|uses|report|measure*|how-much|increase*|cost|analysis|need*|latency
      memory usage|footprint|overhead|consumption|budget
      profile-run|profiling-run & memory|allocat*|workspace|account*
      oom|out-of-memory & cause*|will|may|might|could|risk
      显存
    examples:
      - What is the memory footprint of the new buffer?

  - id: binary-size
    title: Report what new kernels add to the wheel's size and the build time, and instantiate only what is used.
    concern: performance
    kind: approval
    nature: convention
    weight: 1.2
    why: Every instantiation is compiled for each architecture and shipped to every user.
    lookFor: |
      New template instantiations and architecture targets
    cues: |
      wheel|binary|package|bundle|docker-image size
      size of . wheel|binary|bundle
      compile|compilation|build time|times & long*|bad|increase*|slow*|affect*|impact*|reduce
      how-long ... compile|build
    examples:
      - What does this do to the wheel size?

  - id: tuned-configs
    title: Say how kernel configurations and thresholds were tuned, and on which shapes and devices.
    concern: performance
    weight: 0.95
    why: A setting tuned for one shape or GPU can be the slow one on another.
    lookFor: |
      New tile sizes, thresholds and config files
    cues: |
      tuned|tune|tuning|retune & config*|for|on|kernel|how|shape*
      tile|block|cluster . size|shape & why|try|tried|best|better|optimal|choose|chosen
    examples:
      - Were these configs tuned for smaller batches?

  - id: numerical-stability
    title: Guard against NaN and infinity where values are divided, scaled or compared.
    concern: correctness
    severity: high
    weight: 1.1
    why: One NaN spreads through every later step and passes every comparison.
    lookFor: |
      Divisions by a scale or norm
      Logarithms and exponentials in low precision
    cues: |
      nan|nans|non-finite|inf|infinity & check|guard|reject|cause*|produce*|propagat*|result*|avoid*|pass*|handle*
      numerical* stab*|unstable|instab*
      epsilon|eps & add|need|avoid*
    examples:
      - A zero scale would produce NaN here.

  - id: justify-custom-kernel
    title: Before adding a kernel, compare it with the existing ones and with compiled native code.
    concern: performance
    kind: approval
    weight: 1.15
    why: A hand-written kernel has to be built, tuned and maintained for every architecture.
    lookFor: |
      A comparison with the kernel that it replaces, and with torch.compile
    cues: |
      why|do-we .. need .. new|custom|separate|another|triton|cuda . kernel
      compare*|comparison|difference|different|faster|beat|better ... with|to|than|against|vs|from ... kernel|kernels|torch-compile|triton|cutlass|flashinfer|cublas|native & $question
      @use|reuse .. existing . kernel
    examples:
      - How does this compare with the Triton kernel?

  - id: kernel-efficiency
    title: Spread a kernel's work over the whole device, with wide loads and as few launches as it can take.
    concern: performance
    kind: domain
    weight: 1.05
    why: A serial loop, a narrow load or a separate launch leaves most of the device idle.
    lookFor: |
      Loops that could be a grid dimension
      Element-wise steps that could be fused into their neighbour
    cues: |
      paralleliz*|parallelis* & @can|why|should
      @can|should|why-not|possible .. fuse|fused
      vectoriz*|vectoris*|coalesc* & load*|store*|access*|$native
      too-many|more|fewer .. blocks|warps|threads & grid|launch*|kernel|$native
      occupancy|bank-conflict*|register-pressure
    examples:
      - Can we parallelize over the heads too?

  - id: handle-padding
    title: Keep padded tokens and slots out of results, caches and statistics.
    concern: correctness
    kind: domain
    severity: high
    weight: 1.02
    why: Batches are padded to fixed sizes, and the padding holds whatever was there before.
    lookFor: |
      Uses of the padded length where the real one is meant
    cues: |
      padded|padding|unpadded & handle*|should|what|correct*|wrong|garbage|mask*|actual|account* & token|tokens|batch|size|slot|slots|rows|length
      tail|remainder|leftover . element|elements|block|tile
    examples:
      - Should this be the actual token count rather than the padded size?

  - id: order-streams
    title: Order work across device streams explicitly, and keep each buffer alive until its copy has finished.
    concern: correctness
    kind: domain
    severity: high
    weight: 1.15
    why: A missing wait reads the right data almost every time.
    lookFor: |
      Side streams and non-blocking copies with no wait or event before the use
    cues: |
      wait-stream|record-stream|current-stream|wait-event|syncthreads|syncwarp
      multi|two|separate|second|side|another|alt|aux . stream|streams & safe|sync*|wait*|need|race
    examples:
      - Is this buffer safe under multi-stream execution?

  - id: warm-up-kernels
    title: Compile and tune new kernels during warm-up, so that no request pays for it.
    concern: performance
    kind: domain
    weight: 1.05
    why: Just-in-time compilation on the first real request shows up as a stall or a timeout.
    lookFor: |
      JIT-compiled or auto-tuned kernels that warm-up does not call
    cues: |
      warmup|warm-up|warmed & need*|should|add|before|during|why|kernel
      autotun*|auto-tun* & warm*|trigger*|when|startup|first
      first . request|call|run & slow*|compil*|jit|latency
    unless: |
      $benchmarks
    examples:
      - Do we need to warm up this kernel?

  - id: reuse-buffers
    title: Allocate a workspace once and slice it, instead of allocating on each call or for each layer.
    concern: performance
    kind: domain
    weight: 1.22
    why: An allocation in the forward pass costs time, and one for each layer multiplies the memory.
    lookFor: |
      Tensors created inside a forward pass or a metadata builder
      A workspace held by each layer
    cues: |
      persistent|static|preallocated|pre-allocated|shared|global . buffer|workspace & @can|should|@use|make|why
      reuse|re-use|share|preallocate|pre-allocate .. buffer|workspace
      buffer|workspace .. static|persistent|reuse|reused|preallocated|pre-allocated & @can|should|need*
      allocat* .. buffer|workspace|tensor ... every|each|per . call|forward|step|layer|time
    examples:
      - Can we preallocate this buffer and slice it?
