# Checks for any code base: what the code does with odd input, failure, concurrency, load and attackers.

checks:
  - id: reject-unsupported
    title: Fail loudly on an option or combination that the code does not support, instead of ignoring it.
    concern: error-handling
    severity: high
    weight: 1.05
    why: An ignored option gives a wrong result that looks right.
    antiPattern: An argument that is accepted and never read
    lookFor: |
      Parameters that a new path takes but does not use
      An if/elif chain with no final else that raises
    cues: |
      @raise|assert|asserts|error .. unsupported|not-supported|not-implemented|notimplementederror|unhandled|unknown
      unsupported|not-supported|does-not-support|not-implemented|unhandled ... @raise|assert|error
      silently .. ignor*|drop*|discard*|disable*|skip*|accept*|no-op*|gets
      @be|gets . ignored & assert|@raise|error|silently|should
      add|need|needs|put .. assert|asserts|assertion
      should|can|could|@please|maybe .. assert|guard-against
      error-out|erroring-out|hard-fail|fail-loudly|fail-fast|fail-early
      explicitly reject
      @please|or|should reject
      raise . notimplementederror
      final else
      @raise .. if|when .. unsupported|not|unknown & @can|should|@please
      guard against
      should|@can .. make-sure .. support*
      raise|throw .. error if|when
      ^ assert & $short
      assert .. @be none|false|true & should|@can
    unless: |
      @remove|@needless .. assert*
      @instead . assert*
      $tests
      back
    examples:
      - Raise an error for unsupported modes.
      - The retries option is silently ignored on this path.

  - id: validate-input
    title: Validate input where it enters, before any work is done with it.
    concern: error-handling
    severity: high
    weight: 0.95
    why: A bad value found at the boundary gives a clear error; found later, it gives a crash far from its cause.
    antiPattern: A request field used without a range or type check
    lookFor: |
      New request fields and settings with no range or type check
    cues: |
      validate|validating|validated .. input|value|param*|arg*|request|field|range|before|config|payload|user
      input|request|param*|arg* validation
      add|need|needs|missing|no|without|lacks|bypass* . validation
      @check .. valid|positive|non-negative|in-range|non-empty|finite|within
      invalid|malformed|negative|out-of-range|non-finite .. value|input|arg*|request|entries|param* & @check|accept*|pass*|@raise
      return . 400|422
      ^ validate|校验
      not|no|any .. validation that|of|for|on
      check should verify
      upper|lower bound & add|need|check
    unless: |
      validation result|results|evidence|data
      too-many
    examples:
      - Please validate the page size before querying.

  - id: handle-missing-value
    title: Handle the value that can be absent before using it.
    concern: correctness
    severity: high
    why: The absent case is the one that the author's own run did not hit.
    antiPattern: Dereferencing an optional without a check
    lookFor: |
      Optional values and lookups that are used straight away
    cues: |
      @can . be . none|null|nil|undefined|nullptr|missing|unset
      null|nil|none|undefined check|checks|pointer|dereference|guard|safety
      what if|happens|when ... none|null|nil|undefined|missing
      @check|handle .. for|against|is|not . none|null|nil|undefined|nullptr
      if|when ... @be none|null|nil|undefined & crash*|fail*|throw*|raise*|panic*|error
      npe|nullpointerexception|keyerror|attributeerror|segfault|为空|判空
      need to check if|whether|that .. none|null|nil
      pass* none|null ... crash*|fail*
      always set|present|defined & $question
      never|possible|possibly|ever .. null|nil|undefined & $question
      optional-chaining & add|need|@use
      assumes .. never|not . nil|null|none
      requirenonnull|checknotnull
      avoid the case where .. nil|null|none
    examples:
      - The owner can be null for deleted accounts.

  - id: handle-edge-cases
    title: Work through the boundary cases, such as empty input, a single element and the last index.
    concern: correctness
    severity: high
    weight: 0.92
    why: Code that is right in the middle of a range is often wrong at its ends.
    lookFor: |
      Indexing of the first or last element
      Division by a count
      Truthiness tests where zero or empty is a real value
    cues: |
      edge|corner|boundary case|condition
      what if|happens|happen|about|will-happen ... empty|zero|0|negative|single|only-one|last|first
      off-by-one|out-of-bounds|out-of-range|division-by-zero|divide-by-zero|div-by-zero|falsy|falsey|indexerror
      empty|zero-length . list|array|string|input|slice|batch|sequence|set|map & crash*|fail*|handle*|@check|bypass*|break*
      边界
      could|can|may|might be empty
      what if there @be fewer|no|more
      handle the case where|when
    unless: |
      @test|tests
    examples:
      - What happens if the list is empty?

  - id: raise-not-assert
    title: Raise a proper exception for errors that a user can cause; keep assertions for internal invariants.
    concern: error-handling
    weight: 1.25
    why: Assertions can be compiled out, and tell the user nothing.
    antiPattern: An assert on user input
    lookFor: |
      Assertions and panics on arguments, settings or request fields
    cues: |
      @raise|exception|valueerror|error ... @instead . assert*
      @instead . assert* ... @raise|exception|valueerror|return
      @avoid . assert* & user|runtime|production|library|input|here
      assert* .. user & bad|trigger|facing
    examples:
      - Raise a ValueError instead of asserting.

  - id: no-swallowed-errors
    title: Catch only the errors that you can handle, and let the others surface.
    concern: error-handling
    severity: high
    weight: 1.15
    why: A swallowed error turns a crash with a cause into a wrong result with none.
    antiPattern: A catch-all handler that passes or only logs
    lookFor: |
      Catch-all handlers
      Error results that are discarded
    cues: |
      swallow*|suppress*|hide|hides|hiding|mask|masks|masking|ignor*|discard*|eat|eats .. @error
      @error .. swallowed|suppressed|ignored|hidden|discarded|unchecked|unhandled|lost
      bare|broad|blanket|generic|catch-all|wide|empty . except|catch|exception|rescue
      except-exception|catch-all|catch-exception
      specific|narrow* . exception|error-type|except
      try-except|try-catch & @avoid|@remove|why|need|@instead|just
      @check|handle|propagate|return . the|this . error|err|return-value|return-code
      not capturing|checking|handling . @error
      failing|fail|fails silently
      silently . ignor*|skip*|exit*|early-exit* & @error|throw*|fail*
      at-least log
      throw|throwing|return .. error @instead . warning|logging|ignoring
    examples:
      - This swallows the exception.
      - Catch a specific exception here.

  - id: no-silent-fallback
    title: Say so when the code falls back to a slower or different path.
    concern: error-handling
    weight: 1.05
    why: A user who asked for one thing and silently got another cannot explain what they measure.
    antiPattern: A fallback with no warning
    lookFor: |
      Branches that substitute another implementation or value
    cues: |
      silent* .. fall*|degrad*|overrid*|overwrit*|chang*|switch*|clobber*
      warn|warning|log ... when|if|that ... fall*|fallback|disabled|overrid*|ignored
      add|log|print|emit|give|need|at-least .. warning
      @can|should . @we . warn
    unless: |
      deprecat*|compiler|build|not-warning
    examples:
      - Log a warning when we fall back to polling.

  - id: provide-fallback
    title: Fall back to a working path when the preferred one is unavailable.
    concern: error-handling
    weight: 0.9
    why: An optional speed-up should not make a working set-up fail.
    lookFor: |
      New hard requirements on optional packages or hardware
    cues: |
      should|@can|need|needs|add|graceful*|provide .. fallback|fall-back
      not . installed|available ... fail*|crash*|work|break*|handle*
    unless: |
      silent*
    examples:
      - We should fall back to the plain reader if it is not installed.

  - id: actionable-messages
    title: Make error and log messages accurate, and have them name the offending value and the way out.
    concern: error-handling
    weight: 1.15
    why: The message is all that the user has when it fails.
    antiPattern: An error that says only that something is invalid
    lookFor: |
      Messages without the value received or the values allowed
      Messages copied from another place
    cues: |
      @error|@log|warning|assert|assertion message|msg & @update|clear*|better|should|wrong|say*|impl*|more|custom|mention*|include
      message|msg .. descriptive|clear*|helpful|informative|misleading|confusing|wrong|vague|actionable|specific|detail*|accurate
      better|clearer|helpful|descriptive|informative|meaningful|detailed|friendly|clear error|message|msg|warning|exception|log|logs
      include|add|mention|print|say|show ... in|to . the . message|msg|error|warning|exception
      @update .. message|msg|log|warning
      warning|error|log .. confusing|misleading|unclear|vague
      wrap* .. @error & context
      from|in the message & @remove|@update|@add
      soften|improve|reword|rephrase .. @error . message
      报错信息|错误信息|错误提示
    unless: |
      commit message
    examples:
      - Include the file name in the error message.

  - id: right-log-level
    title: Log at the level that the event deserves, and only once from code that runs repeatedly.
    concern: error-handling
    severity: low
    weight: 1.15
    why: Noise in the log buries the line that matters.
    antiPattern: An info or warning log in a loop or on each request
    lookFor: |
      Logging in per-request or per-item code
      Print where the module has a logger
    cues: |
      log-level|warning-once|info-once|warn-once|debug-once|log-once|debug-level|info-level
      @log|warning .. noisy|spam*|verbose|flood*|too-much|too-many
      spam*|flood* .. @log
      be|use|to|make .. logger-debug|log-debug|debug-log*|logger-info|logger-warning
      debug|warning|warn|info @instead .. info|warning|debug|error|warn
      @log|warn|warning|print .. only-once
      should .. be . debug|console-debug . log|logs|statement|statements
    examples:
      - This should be logger.debug, it is too noisy.

  - id: release-resources
    title: Release what you acquire on every exit, including errors, cancellation and shutdown.
    concern: correctness
    severity: high
    weight: 1.1
    why: A leak on a rare path exhausts a long-running process.
    antiPattern: Clean-up that runs only when the request finishes normally
    lookFor: |
      Each open, acquire or register, and the matching release on the error and abort paths
    cues: |
      leak|leaks|leaked|leaking & memory|resource|slot|file|handle|connection|goroutine|socket|fd|listener|buffer|thread|abort*|never
      never|not . closed|released|freed|cleaned|cancelled|canceled|unsubscribed|disposed|removed-from|reclaimed
      cleanup|clean-up|close|release|free|dispose .. on|after|when|in .. error|failure|abort*|exit|shutdown|cancel*|disconnect*|unmount|finally|exception|ends|breach
      cleanup hook|process|path|function|handler
      try-finally|defer-close|with-statement|raii|泄漏|泄露
      should|need-to|must|@please close|release|free|dispose|unsubscribe
      finally block
      @use|with|be . defer|deferred & close|clean*|release|call
      need to release|close|free
      otherwise .. leak
    unless: |
      abstraction|pr|issue|secret|token|credential
    examples:
      - The connection leaks if the handler throws.

  - id: thread-safety
    title: Protect state that several threads or tasks can reach.
    concern: correctness
    severity: high
    weight: 1.1
    why: A race passes its tests and fails under load.
    antiPattern: Check-then-act on shared state without a lock
    lookFor: |
      Shared fields written outside the lock
      State read again after an await
    cues: |
      race|races|racy|data-race|thread-safe*|threadsafe|thread-safety|toctou|deadlock*|竞争|线程安全
      lock|mutex|locking & need|hold*|held|acquire*|protect*|under|without|guard*
      concurrent*|multiple-threads|another-thread .. access*|modif*|writ*|call*|mutat*|updat*
    examples:
      - Is this map thread-safe?

  - id: no-blocking-in-async
    title: Keep blocking calls off the event loop.
    concern: correctness
    severity: high
    weight: 1.1
    why: One blocking call stalls every request, and a dropped task loses its error.
    antiPattern: Synchronous I/O or sleep in an async function
    lookFor: |
      Synchronous I/O in async functions
      Promises and tasks that nobody awaits
    cues: |
      block|blocks|blocking .. event-loop|main-thread|ui-thread|async|runtime|executor
    examples:
      - This read blocks the event loop.

  - id: bound-waits
    title: Give every wait and retry a limit, and pass cancellation along.
    concern: error-handling
    why: A call with no deadline hangs its caller when the other side does.
    antiPattern: A network call or retry loop with no timeout
    lookFor: |
      Requests, joins and polls without a timeout
    cues: |
      add|need|needs|set|no|without|missing|have|use .. timeout|deadline|backoff
      infinite loop|retry|retries|wait
      pass|propagate|use|respect|honor|accept .. ctx|cancellation|abortsignal|cancellationtoken
      context-background|context-todo
    examples:
      - This request needs a timeout.

  - id: no-shared-mutation
    title: Do not modify an argument or a shared object that the caller still relies on.
    concern: correctness
    why: The change shows up later, in code that never touched it.
    antiPattern: Writing into the caller's config or list
    lookFor: |
      Assignments into arguments
      Mutable default values
    cues: |
      mutat*|modif*|overwrit* .. caller|input|argument|original|shared|in-place|passed|props|config & @avoid|should|will|surpris*|later|why|this
      mutable default
      @be|gets . mutated|overwritten|clobbered
      side-effect & @avoid|unexpected|surpris*|has|have
      make|take|need|use .. copy|deepcopy .. before|first|of
    examples:
      - This mutates the caller's list.

  - id: integer-overflow
    title: Compute sizes and offsets in a type wide enough for the largest input.
    concern: correctness
    severity: high
    weight: 1.22
    why: A 32-bit product wraps only at sizes that the tests do not reach.
    antiPattern: An offset computed as the product of two 32-bit integers
    lookFor: |
      Products of dimensions or strides
      Narrowing casts
    cues: |
      overflow*|underflow*|溢出 & int|int32|int64|integer|32|64|index|offset|stride|possible|can|may|could|will|might|size
      @use|cast|make|be|change* ... int64|size-t|uint64|bigint
      narrowing|truncat* . conversion|cast
      int64|size-t .. @instead . int|int32
      should|needs-to be . int64|size-t
    examples:
      - Could this overflow an int32?

  - id: invalidate-cache
    title: Key a cache on everything that affects its value, and say when it is cleared.
    concern: correctness
    severity: high
    weight: 1.1
    why: A stale entry gives the answer to another question.
    lookFor: |
      New inputs that the key or hash leaves out
    cues: |
      cache|hash key & include|add|miss*|part|should|collid*|collision
      invalidat* & cache*
      stale cache|value|data|entry|entries|state|metadata
      add|added|include|included .. hash
    examples:
      - The locale has to be part of the cache key.

  - id: portable-code
    title: Keep the code working on every supported operating system.
    concern: correctness
    why: CI on one system does not show what breaks on the others.
    lookFor: |
      Path separators, shell commands and system calls that are not everywhere
    cues: |
      work|works|break|breaks|fail|fails|support*|available|compile .. on windows|macos|mac|osx|linux|arm|freebsd
      cross-platform|portable|portability|path-separator
      only available on|if & windows|macos|linux|system|os
      depend* on the . os|system|platform|distro*
      windows . path|paths
      account for other . arch*|platform*|system*
    examples:
      - Will this work on Windows?

  - id: time-handling
    title: Be explicit about time zones and units, and measure durations with a monotonic clock.
    concern: correctness
    why: Local time and bare numbers mean different things on different machines.
    lookFor: |
      Naive timestamps
      Durations without a unit in their name or type
    cues: |
      timezone|time-zone|utc|monotonic|daylight
      seconds or milliseconds|ms
      unit .. name|suffix & seconds|ms|milliseconds|time|duration
    examples:
      - Store this in UTC.

  - id: safe-migration
    title: Ship a schema change with a migration that is safe on existing data and can be undone.
    concern: correctness
    severity: high
    why: The migration runs once, on data that the author has not seen.
    lookFor: |
      Model changes without a migration
      Migrations that lock or rewrite a large table
    cues: |
      migration|migrations & need|add|missing|rollback|reversible|down|existing|backfill|lock*|schema|column|table
      existing rows|records|data|databases
    examples:
      - This column needs a migration.

  - id: atomic-updates
    title: Make related writes succeed or fail together.
    concern: correctness
    severity: high
    why: A failure between two writes leaves a state that no code expects.
    lookFor: |
      Several writes with no transaction around them
    cues: |
      in|inside|within|use|same|single|one . transaction
      atomically|not-atomic
      partial*|inconsistent|half . state|write|written|update|failure
    examples:
      - Both inserts should be in one transaction.

  - id: compute-once
    title: Do set-up, decisions and allocation once at construction, not on every call.
    concern: performance
    weight: 1.15
    why: Work in the hot path is paid on every step, although its result never changes.
    antiPattern: Allocating, or reading settings, inside the hot path
    lookFor: |
      Values built in a loop or per-call method from inputs that are fixed at construction
    cues: |
      @move|do|done|set|compute*|calculate*|create*|store|stash*|decide|extract*|add*|initializ*|look*|cache*|resolve*|allocate*|read ... in|to|into|at|during .. init|constructor|construction|initialization|startup|load-time|setup
      hot-path|hotpath|critical-path|hot-loop|inner-loop|cold-path
      creat*|comput*|recomput*|allocat*|read*|same|construct*|expensive|invoked|initialized|syscall ... every|each|per . call|forward|step|iteration|request|render|invocation|time
      out|outside|before .. the|this .. loop & @move|hoist*|pull*|compute*|do|done|once|creat*
      hoist*|precompute*|pre-compute*|preallocate-the|pre-allocate-the|loop-invariant|memoiz*|usememo
      compute|compile|call|calculate|do|create|read|build|allocate .. once
      during|in . forward|execution|runtime & allocat*|initializ*|creat*
      cache this|it|the-result
      @be cached & should|@can
      lru-cache & @use|add|consider
      @avoid .. in|inside|during .. forward|loop
      on-the-fly & creat*|allocat*|comput*
      know|known .. at|during construction|init
      only . call|compute|build|create .. once
      why|can ... during .. creation|construction|init
      ahead-of-time .. @instead
      compile-time @instead
      move|take|moved ... out-of|outside . for . loop
      store|keep|save|set ... in|during . init|constructor & just|once|avoid|since|@instead
      call|calling ... in a loop
      recreat*|instantiat*|compil* ... every|each time
      每次 .. 渲染|调用|计算
    unless: |
      super|import|imports|warn*|log
      not .. hot-path|hotpath|critical*
      not|do-not|no .. need to cache
    examples:
      - Compile the pattern once in the constructor.
      - This allocates on every call.

  - id: avoid-copies
    title: Avoid copies and allocations that the result does not need.
    concern: performance
    why: Each one costs time and memory in proportion to the data.
    antiPattern: A defensive copy of data that is only read
    lookFor: |
      Clones, conversions and temporary collections
    cues: |
      @needless|extra|additional|avoid*|save|no-need|need|why .. copy|copies|copying|clone|cloning|deepcopy|allocation|allocating|allocations|alloc
      copy|clone|deepcopy|allocation .. @needed|@needless|expensive
      intermediate|temporary tensor|array|list|buffer|copy|slice|string & @avoid|create*|@needless|no-need|allocat*
      avoid* materializ*
      zero-copy
      save|reduce|increase|double .. memory
      avoid the|a|this clone|copy|allocation
      results|result|creates|causes .. allocation|allocations
      allocate only|lazily
      need the intermediate
    unless: |
      copy-past*|copy-and-past*|code
    examples:
      - We can avoid the extra copy here.

  - id: efficient-algorithm
    title: Choose a data structure whose cost stays flat as the input grows.
    concern: performance
    why: A scan inside a loop is unnoticed in a test and dominant in production.
    antiPattern: A linear search inside a loop
    lookFor: |
      Nested loops over the same data
      Membership tests on lists
    cues: |
      quadratic|o-n|time-complexity|linear-scan|linear-search
      @use .. set|map|dict|hashmap|hashset|heap & lookup|faster|@instead|membership
      more efficient
      vectoriz*|vectoris* & loop|@can|should
      python . loop|loops & slow|@instead|@avoid
      o n 2
      o mn|nm|logn|mlogn|nlogn
      inefficient
      hashset|hashmap|set|map .. would|might be better|faster
      make this|it a . hashset|hashmap|set
    examples:
      - This lookup is quadratic; use a set.

  - id: batch-queries
    title: Fetch in one batched query what the code fetches item by item.
    concern: performance
    why: One round trip for each row is the usual cause of a slow page.
    antiPattern: A query or request inside a loop
    lookFor: |
      Database or network calls in loops
      Filters on columns with no index
    cues: |
      n-1 quer*|problem|request*
      query|queries|request|fetch|call .. in|inside|per|for-each .. loop|row|item|record & database|db|query|queries|api|network
      single|one|bulk|batch* . query|insert|round-trip
      add|need|needs|missing . index & query|column|table|db
    examples:
      - This runs a query for each row.

  - id: bound-growth
    title: Put a limit on anything that grows with input or with time.
    concern: performance
    severity: high
    why: Without a limit, one large request or one long uptime takes the process down.
    antiPattern: A cache, queue or upload with no maximum size
    lookFor: |
      Collections that are only added to
      Reads of a whole body or file
    cues: |
      unbounded|grow-forever|grows-forever|without-bound|grow-indefinitely|paginate
      no|add|need|needs|enforce|without .. limit|limits|cap|upper-bound & size|memory|count|byte|request|queue|cache|upload*|length
      exhaust* .. memory|disk
    examples:
      - The queue is unbounded.

  - id: benchmark-evidence
    title: Post before-and-after performance numbers, with the hardware and the command, for a change that can affect speed.
    naming: Post before-and-after performance numbers ({names}), with the hardware and the command, for a change that can affect speed.
    concern: performance
    kind: approval
    nature: convention
    weight: 1.2
    why: A change that should be faster often is not, or not at every size.
    antiPattern: A speed-up claimed without a measurement against the base branch
    lookFor: |
      A table in the description that compares the base branch with this one
      Small and large inputs both
    cues: |
      @show|any|do|some .. benchmark*|bench
      benchmark* @result
      @show|any|some|compare|measure|test ... perf|performance|speedup|speed-up|throughput|latency .. @result|gain|improvement|impact|difference|before|vs|ratio|and|test
      compare|compared|measure|measured|benchmark|report|show|showing .. perf|performance|throughput|latency|speed|time
      @can|have . @we . benchmark*|profile*|measure*
      how-much|what . ... faster|slower|speedup|improve*|perf|performance|overhead|gain & $question
      perf|performance impact|hit|cost|implication* & $question
      e2e|end-to-end perf|performance|throughput|speedup|latency|benchmark*
      before-and-after|before-after & perf*|speed*|latency|throughput|time|benchmark*
      slower|worse|regress*|lost|lower ... than|compared|vs|main|before & perf*|slower|throughput|latency|speed|toks
      hurt|reduce|degrade|affect|impact . performance|perf
      性能 ... 数据|对比|测试|结果
      perf|performance|benchmark* .. benefit*|gain|gains|improvement & $question
      perf|performance gap|comparison & $question
      any . benchmark*|perf .. posted|result|number|numbers
    unless: |
      @move .. benchmark*
    examples:
      - Could you share benchmark results against main?
      - How much faster is this?

  - id: no-secrets
    title: Keep credentials and personal data out of the source, logs and error messages.
    concern: security
    severity: critical
    weight: 1.25
    why: Logs and history are kept for long and read by many.
    antiPattern: Logging a whole request or config object
    lookFor: |
      Literal keys and passwords
      Log lines that include headers, tokens or user data
    cues: |
      secret|credential|password|api-key|access-token|auth-token|private-key|pii & @log|leak*|expos*|hardcod*|hard-cod*|commit*|plain*|redact*|mask*
      sensitive . data|information|info|value|field
      redact*
      mask|masked|encrypt|encrypted .. token|key|secret|password|credential*
      pii
      make|be .. secret & field|fields|them|this|type|$code
    examples:
      - This logs the API key.

  - id: prevent-injection
    title: Keep untrusted text out of queries, commands, paths and markup, unless it is bound or escaped.
    concern: security
    severity: critical
    weight: 1.25
    why: Text that is spliced into another language gets run as that language.
    antiPattern: Building SQL or a shell command by concatenation
    lookFor: |
      String formatting that feeds a query, a shell, a path or HTML
    cues: |
      sql|command|shell|code|script|html|template|header injection
      xss|ssrf|path-traversal|directory-traversal|dangerouslysetinnerhtml|innerhtml|shell-true
      parameteri*|prepared . query|queries|statement
      sanitiz*|sanitis*|escape|escaped|escaping & input|user|html|value|untrusted|path|string
    examples:
      - This is open to SQL injection.

  - id: safe-deserialization
    title: Load untrusted data only with a format that cannot run code.
    concern: security
    severity: critical
    weight: 1.25
    why: Unpickling or evaluating a file runs whatever its author put in it.
    antiPattern: pickle or eval on data from outside
    lookFor: |
      pickle, eval, unsafe YAML loaders, and remote code that is trusted by default
    cues: |
      pickle|pickled|unpickl*|cloudpickle & unsafe|secur*|@avoid|@instead|safetensors|untrusted|risk*|instead
      weights-only|safe-load|arbitrary-code|remote-code-execution|rce
      unsafe|insecure . deserializ*|eval|load*
      trust-remote-code & default|hardcod*|hard-cod*|true|secur*|always
    examples:
      - Avoid pickle for data that comes over the network.

  - id: check-authorization
    title: Check that the caller may do this to this object, and grant no more than is needed.
    concern: security
    severity: critical
    weight: 1.15
    why: Knowing who a caller is does not say what they may touch.
    lookFor: |
      New endpoints without the usual permission check
      Wildcard grants
    cues: |
      permission|authorization|authorisation|auth|authz|access-control|ownership check|checks
      @check .. permission|authoriz*|authenticated|allowed-to
      any|another|other|unauthenticated|unauthorized user .. can|could .. access|read|delete|modify|call|see
      least-privilege|too-permissive|privilege-escalation
    examples:
      - This endpoint has no permission check.

  - id: accessible-ui
    title: Make each control usable by keyboard and by screen reader.
    concern: correctness
    why: A control without a name or focus does not exist for some users.
    lookFor: |
      Clickable elements with no role or label
      Images with no alternative text
    cues: |
      accessibility|a11y|aria|screen-reader|alt-text|keyboard-navigation
    examples:
      - The icon button needs an aria label.

  - id: translate-strings
    title: Send text that users see through the translation layer.
    concern: style
    why: A literal string stays in English in every locale.
    lookFor: |
      Literal text in views and messages
    cues: |
      i18n|l10n|localized|localised|translatable & string|text|label|message|should|@use
      string|text|label|message .. translated|translation
    examples:
      - This label should be localized.

  - id: effect-dependencies
    title: List everything that an effect or memo reads among its dependencies.
    concern: correctness
    why: A missing dependency leaves the closure with an old value.
    lookFor: |
      Hooks whose dependency list omits a value that they use
    cues: |
      dependency|deps array|list & useeffect|usememo|usecallback|effect|hook|missing
      stale-closure|exhaustive-deps
      re-render*|rerender* & unnecessary|every|cause*|avoid*
    examples:
      - The id is missing from the dependency array.

  - id: fail-at-startup
    title: Check a configuration when it is loaded, not on the first request that needs it.
    concern: error-handling
    weight: 1.25
    why: A mistake found at start-up costs seconds; found under traffic, it costs an outage.
    lookFor: |
      Checks of fixed settings inside per-request or per-step code
    cues: |
      @check|@raise|error|warn|warning|checks|assertion|validation ... at|during|in|on|when .. startup|start-up|init|post-init|initialization|initializing|config-time|constructor|load-time|server-args
      @check|@raise|error|fail .. earlier|early|upfront|up-front
    examples:
      - Could we raise this at startup instead?

  - id: benchmark-the-range
    title: Measure across the sizes, workloads and hardware that the change applies to, not only where it wins.
    concern: performance
    kind: approval
    weight: 1.3
    why: A gain at one size is often a loss at another.
    lookFor: |
      Results for small and large inputs, and for each kind of machine that takes the new path
    cues: |
      benchmark*|profile*|perf|performance|faster|slower|speedup|measure*|throughput|latency ... small*|large*|short*|long*|other|different|more|various|higher|lower . batch*|bs|size|sizes|shape|shapes|input*|context*|concurrency|workload*|model|models|gpu|gpus|hardware|sequence*|seq* & $question
      across-the-board|any-cases-where
      does|will .. also . help
      benchmark*|profile*|profiled|comparison|comparisons|numbers ... small*|short*|low|lower|other|different . batch*|bs|shape|shapes|concurrency|workload*
      add|show|share .. numbers|results .. as-well|too & blackwell|hopper|gpu|hardware|model
    examples:
      - Is it also faster for small batch sizes?

  - id: explain-regressions
    title: Explain every case in which the change is slower than the base branch, and fix it before merging.
    concern: performance
    kind: approval
    severity: high
    weight: 1.25
    why: An average gain hides the users for whom it is a loss.
    lookFor: |
      Rows of the benchmark that got worse
    cues: |
      why|investigate|analysis|explain|@seem|see ... slower|worse|regress*|lower|drop* & perf*|slower|throughput|latency|speed|toks|ttft|tpot
      perf|performance|throughput|latency regression|drop|loss|degradation
    unless: |
      no . regression|regressions|perf|performance
    examples:
      - Why is this slower than before?

  - id: attach-a-profile
    title: Attach a profile that shows where the time went and that the optimisation takes effect.
    concern: performance
    kind: approval
    weight: 1.3
    why: A total cannot show which part changed, or whether the new path ran at all.
    lookFor: |
      A trace or breakdown from before and after
    cues: |
      @show|any ... profiling|profiler|trace|traces|timeline|flamegraph|flame-graph|nsys|ncu|breakdown
      what|where ... bottleneck
      where ... speedup|gain|improvement .. come|comes|from
    unless: |
      stack|error|log|profile-run|profiling-run
    examples:
      - Can you share a profiler trace?

  - id: sound-benchmarks
    title: Make a benchmark time only the work in question, after warm-up, against a fair baseline.
    concern: performance
    weight: 1.1
    why: Set-up and first-call costs in the timed region decide the result instead of the code.
    lookFor: |
      Allocation or compilation inside the timed region
      A baseline that is not the best existing path
    cues: |
      $benchmarks & warmup|warm-up|timing|timed|measure*|baseline|compare|fair|shape|shapes|sizes|benchmark*
      fair comparison
    examples:
      - That is not a fair comparison.

  - id: no-panic
    title: Return an error instead of panicking on a condition that can occur.
    concern: error-handling
    severity: high
    weight: 1.28
    why: One bad input then stops the whole process.
    lookFor: |
      A new panic, `unwrap` or `expect` outside tests
    cues: |
      @avoid|not . panic|panicking|unwrap|unwrapping
      @instead . a|an . panic|panicking|unwrap|crashing
      @instead a|an expect & $code
      @can . panic
      @remove|replace .. unwrap|panic
    unless: |
      $tests
      unwrap-or
    examples:
      - We should not panic here.

  - id: exhaustive-match
    title: List every case of a match or switch instead of ending it with a wildcard.
    concern: correctness
    weight: 1.25
    why: A case that is added later falls into the wildcard, and the compiler says nothing.
    lookFor: |
      A default arm over an enum
    cues: |
      wildcard|catch-all|default . arm|match|matching|branch & @avoid|@instead|explicit*
      exhaustive|exhaustively|exhaustiveness & match*|switch|check*|case*
      wildcard & variant|variants|cases|match*
      explicitly .. all . variants|cases
      handle|list|match all . variants
    examples:
      - Please make this match exhaustive.

  - id: use-the-logger
    title: Send diagnostics through the project's logger, not to the console.
    concern: error-handling
    severity: low
    weight: 1.2
    why: Direct output ignores the log level, and mixes with what the user asked for.
    lookFor: |
      A new print or console call outside a command's own output
    cues: |
      logger|logging @instead . print*|console|fmt
      @use .. logger & @instead|should|need*|@please|print*|console
      print|prints|println|printf|console-log ... logger|debuglogger
      output|print|log .. to the console & @avoid|no-need|do-not|noise
    examples:
      - Please use the logger instead of print.

  - id: handle-promises
    title: Await each promise or task, and handle its failure.
    concern: correctness
    weight: 1.15
    why: An error in work that nobody waits for is lost, or ends the process.
    lookFor: |
      A call that returns a promise and is neither awaited nor returned
    cues: |
      missing|need|needs|should|forgot|not|never .. await|awaited
      floating|unhandled|unobserved|dangling promise|rejection|task|exception
      fire-and-forget
    examples:
      - This promise is never awaited.
