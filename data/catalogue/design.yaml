# Checks for any code base: where code lives, how it is shaped, and what its interfaces promise.
# docs/customising.md describes packs and the cue language.

checks:
  - id: reuse-existing
    title: Use the helper that the code base already has instead of writing it again.
    naming: Use the helpers that the code base already has ({names}) instead of writing them again.
    concern: architecture
    kind: suggestion
    why: A second version drifts from the first and misses its fixes.
    antiPattern: A private copy of something that a shared module provides
    lookFor: |
      A new small function whose job a search of the shared modules already turns up
    cues: |
      reuse|re-use|reusing .. existing|same|from|one|what
      @can . @we .. reuse|re-use|inherit-from
      @use . existing|our|shared|built-in|builtin
      @use .. util|utility|utilities|helper|abstraction
      @use ... from|in .. utils|util
      already . have|has|exist|provide|implemented|defined|available|a .. util*|helper|@function|for-this|that|in|one
      there @be .. util|utility|utilities|helper|existing|@function .. for|that|in|which|called|like
      existing util*|helper|@function|implementation|infra*
      we have .. helper|util|utility|utilities|@function .. for|that|in
      reinvent*|reimplement*|re-implement*|hand-roll*|roll-our-own
      复用|已有
      we already have
      already|also . similar|such .. @function|util*|code|class
      @be already in|defined|implemented .. py|h|hpp|ts|go|util*|$code
      @can .. inherit from
      can|could be used here|instead
      import|imported from .. instead
      @use ... util here
      @can|possible-to .. reuse|re-use . this|that|the
      we have a . util*|helper
      there . already . a . similar
      @instead . re-implement*|reimplement*
      already a dependency
    unless: |
      add|create|extract|make|introduce a|an . util*|helper
      to|into . util|utils|utility
    examples:
      - There is a helper for this in the text module.
      - Could we reuse the existing parser?
      - No need to reimplement the retry loop.

  - id: use-named-api
    title: Call the class or function that exists for the job, not the lower-level calls that it wraps.
    naming: Call the class or function that exists for the job ({names}), not the lower-level calls that it wraps.
    concern: architecture
    kind: suggestion
    weight: 0.6
    why: The wrapper carries the dispatch, defaults and fixes that a direct call skips.
    lookFor: |
      A direct call where the neighbouring code goes through a class or wrapper
    cues: |
      @can . @we . use & $code
      @we . should|can|could|may . use & $code
      @please|should|let-us . use & $code
      ^ use & $code
      why-not . use|using & $code
    examples:
      - Please use the SessionStore class here.

  - id: no-duplication
    title: Factor repeated code into one shared function instead of copying it.
    concern: architecture
    kind: suggestion
    why: Copies get fixed one at a time, and usually not all of them.
    antiPattern: A block pasted with one or two names changed
    lookFor: |
      Two blocks in the diff that differ only in a name or a constant
      A new file that starts as a copy of its neighbour
    cues: |
      duplicat*|dedup*|de-dup*|repetitive|repetition|copy-past*|copy-and-past*|boilerplate
      @be|@seem .. repeated|copied|identical
      repeat* ourselves|yourself|this|the-same|in|across|from
      very|almost|nearly|quite|exactly|basically|mostly . similar|same|identical .. to|as
      same @code .. as|in|twice|across
      unify|consolidate|unified|consolidated
      util*|helper|@function .. reused|shared .. across|between|by
      single-source-of-truth|in-two-places|in-multiple-places|in-several-places|drift*
      重复
      dupe|dupes|two-copies|same-code|same-logic
      @can . @we .. combine|merge|unite .. two|these|them|both & @function|class*|file*|kernel*
      @can|should .. generali*
      reuse|share ... for|between|across . both
      the same as . in|another|the-one
      how-different|what-is-the-difference ... to|from|between & class*|@function|kernel
      two separate|different . classes|@function|files|copies & need|why|really
      @be .. copied from
      avoid dup
      replicate*|repeated|repeating . code|logic|many-times
      @be repeating|used . many|multiple|several times
      lot-of|much commonality
      @code|here ... fairly|quite|mostly redundant
      so .. @can .. reused|reuse .. many|all|multiple|other . places|files
      dry .. up
      keep .. dry
      @be used .. multiple|several|many places|times & extract|@function|constant|helper
      used more-than once
      抽 .. 出来|变量|函数|通用|公共
    unless: |
      duplicate* . key|id|entries|entry|request|row|event|name|value
      add|apply|do .. same
      duplicate* . log|logs|text|warning
      @use unified
      unified . attention|naming
    examples:
      - This is nearly identical to the loader above, can we unify them?
      - The same logic is duplicated in three handlers.

  - id: move-to-right-module
    title: Put code in the module that owns its concern, and shared helpers where others can find them.
    naming: Put code in the module that owns its concern, and shared helpers where others can find them ({names}).
    concern: architecture
    kind: suggestion
    weight: 0.95
    why: Code in the wrong place is not found, so it gets written again.
    antiPattern: A general helper defined in the one file that uses it today
    lookFor: |
      A new helper or constant with nothing specific to its file
      A new file or folder at the top level
    cues: |
      @move ... to|into|in|under ... file|module|folder|directory|dir|package|util|utils|py|subdirectory|location|h|hpp|ts|go|rs|common|tests
      move|moved .. somewhere|elsewhere|out-of
      move|moved .. to|into|under & $code
      belong .. in|to|here|elsewhere|somewhere
      better|right|wrong|proper|appropriate|best place|home|location
      own|separate|new|dedicated file|module|folder|directory|package
      code-organi*|subdirectory|top-level .. directory|folder|files
      移到|放到
      @can|should|prefer-to|let-us|better-to .. move|put|define|place .. this|these|it|them .. in|into|to|under|inside
      this|these|it|they|@function . should . be|go|live in|under|inside|part-of
      handle|handled|do|done this|it in|inside .. instead|rather|$code
      separate .. out into|to
      not .. placed|located in
      ^ move|moved ... to|into|under & $short
      why put|placed .. under|in & $question
      create|open|add a new .. py|h|file for
    unless: |
      separate|another|follow-up|different|new pr
      to|into . init|constructor|top
      move|moved ... to|into . line|beginning|after|before|else|above|below
      out-of|outside .. loop
      after|once|if @we move
      move .. import|imports
      @comment above
      to|into a constant|variable|struct
    examples:
      - This belongs in the storage package.
      - Please move these helpers to a shared module.

  - id: extract-function
    title: Break a long function into named steps.
    concern: architecture
    kind: suggestion
    severity: low
    why: A named step can be read, tested and reused on its own.
    antiPattern: Another branch added to a function that is already long
    lookFor: |
      A function that grows past a screen
      A block that needs a comment to say what it does
    cues: |
      extract*|factor*|pull|split|break|put|move|refactor*|wrap|encapsulate ... into|to|in|as . own|separate|helper|small*|new|private|dedicated|a . @function
      @function|file|class .. too|quite|very|really|getting|pretty . long|big|large|huge
      factor .. out
      make .. helper
      @can|should .. split .. @function
      make this|it a . @function|macro
      @instead|@avoid .. long|nested closure*|lambda*
      create|open|add|introduce .. new|helper|separate|two . @function|functions|methods for
      give it .. function name
      broken|break|split . up .. smaller
      extract this|it to|into
      @function .. $number lines
      拆 .. 函数|组件|方法
    examples:
      - Could you extract this block into a separate function?
      - This method is getting too long.

  - id: simplify-logic
    title: Simplify tangled logic, and merge conditions that lead to the same place.
    concern: style
    kind: suggestion
    severity: low
    weight: 0.95
    why: Each extra branch is another case that the next reader has to hold in mind.
    antiPattern: Nested conditionals where a guard clause would do
    lookFor: |
      Three or more levels of nesting
      Branches that end in the same statement
      A negated condition with an else
    cues: |
      simplif* .. logic|condition*|branch*|if|flow|expression|this
      @can|be . simplified
      combine|merge|collapse|fold|flatten|both .. condition*|branch*|ifs|if-statement*|checks
      hard|difficult|harder|tricky to follow|read|parse|reason
      logic|condition*|branch*|flow .. convoluted|complicated|confusing|gnarly|messy|complex
      简化|太复杂
      more readable|concise & if|condition*|branch*|logic
      pull|pulled|extract|move|moved|hoist ... out-of|outside . if|else|branch|condition*
      fall-through|single-check|single-if|one-conditional
      make .. loop|loop-over
      would|might|may be simpler|cleaner|clearer|easier if
      collapse
    unless: |
      merge .. main|branch|latest
    examples:
      - These two conditions can be simplified.
      - These conditions are hard to follow.

  - id: no-needless-indirection
    title: Inline a wrapper, variable or class that has one use and adds nothing.
    concern: architecture
    kind: suggestion
    severity: low
    why: A layer that only forwards makes the reader jump without telling them anything.
    antiPattern: A one-line wrapper with a single caller
    lookFor: |
      A function that only calls another
      A variable or constant that is read once
    cues: |
      @can|just|@please|would|let-us .. inline
      ^ inline
      @needless|no-need|do-not-need|do-we-need .. wrapper|indirection|abstraction|local-variable|intermediate|helper|utility|separate-class*|new-class|subclass
      only|just . used|called . once|in-one-place
      over-engineer*|overengineer*|overkill|premature-abstraction
      just call|use ... directly
      @be inlined
      need to alias|wrap
      no-need to introduce|register|define|create|add .. new|extra|separate|another
      reason|need to introduce|create .. class|wrapper|layer
    unless: |
      inline comment|comments
    examples:
      - This is only used once, so just inline it.
      - Do we need a wrapper for one call?

  - id: no-unrelated-changes
    title: Revert edits that the change does not need, and explain any that look unrelated.
    concern: architecture
    why: A stray edit hides in the review and gets reverted with the feature.
    antiPattern: Reformatting or reordering in files that the change does not otherwise touch
    lookFor: |
      Files in the diff that the description does not account for
      Hunks that only move or reformat lines
    cues: |
      unrelated|irrelevant|unneeded|unnecessary|unintended|accidental|spurious|stray|redundant|whitespace|formatting|format . change|diff|edit|modification
      change|edit|modification|diff|this|these|file .. unrelated|not-related|not-relevant|irrelevant|unintended|unintentional|accidental*
      related|relevant to this|the|your pr|change & $question
      ^ revert|undo
      @please|@can|should|let-us|need-to|just .. revert|undo|reverted
      why .. change|changed|changing|modify|modified|touch|touched|update|updated this|these|here|that|it
      why ... need|have to|a .. change|changes|modify|touch|update
      why .. change|changes|modification|update .. @needed|here
      this|these change|changes|modification|reordering .. intended|intentional|@needed|on-purpose
      need this|these change|changes
      reason|motivation for this|these|the change|changes
      leave|keep .. as-is|as-it-was|unchanged|untouched
      无关
      should-not|does-not|do-not|no need .. touch|modify|change this|here|these|that
      should-not|does-not need to touch|modify|change
      what @be this|that change for
      change .. not-necessary|not-needed|not-required
      can be untouched|unchanged
      minimi* .. diff|changes|files-changed
      have to change ... this pr
      lot-of|extra|unnecessary|noisy diff
      bad merge|rebase|commit
      no-need to change
      submodule|file|update .. intentional & $question
      @be .. changes @needed here
      ^ why this change
      what difference does this change make
      unexpected . change|changes|files
      多了 .. diff
    unless: |
      fail*|flaky|ci
      ^ unrelated|not-related
      not-related to this pr but
    examples:
      - This change looks unrelated, please revert it.
      - Why do we need to modify the build script?

  - id: split-the-change
    title: Keep a pull to one purpose, and send independent work as its own pull.
    concern: architecture
    kind: approval
    why: A small pull is reviewed sooner and can be reverted alone.
    lookFor: |
      A refactor and a behaviour change in one diff
    cues: |
      split|break|separate|extract|pull|move|submit|put|land|send|open|propose ... separate|own|another|different|smaller|two|multiple|new|standalone . pr|prs|pull-request|patch
      pr|diff .. too . big|large|huge
      out-of-scope & pr|change
      scope-creep
      split|splitting .. this . pr|pull-request
      sub-pr
      another|separate|follow-up|following . pr|prs & let-us|@can|@please & create|have|leave|only
      split this|it out .. pr
      handle|handled|consider|address|addressed . separately
    examples:
      - Please split the refactor into a separate PR.

  - id: keep-existing-behaviour
    title: Account for every check, comment or code path that the change removes, and restore those lost by accident.
    concern: architecture
    why: Whatever was there usually had a reason that the diff does not show.
    antiPattern: A guard that disappears in a refactor
    lookFor: |
      Removed assertions and branches with no counterpart among the added lines
    cues: |
      why .. remove|removed|removing|delete|deleted|deleting|drop|dropped|dropping|get-rid-of
      should|let-us|@please|@we|better-to|need-to . keep|preserve|retain|leave-in .. this|these|the|existing|original|old|previous|that
      add|put|bring .. back
      restore|undelete|reinstate
      @removed|removal|dropping|removing .. intentional*|intended|on-purpose|by-mistake|by-accident|accidental*
      previous|old|original|legacy . code|implementation|behavior|behaviour|logic|path .. accepted|allowed|handled|defaulted|returned|had|did|was
      behavior|behaviour change
      no-longer needed|checked|handled|called & why
      deletion|removal .. intentional|intended|@needed
      sure ... can .. removed|dropped
      need* .. restored
      ^ keep the & $question
      safe . @we . remove|rm|drop|delete
      @please|should preserve|retain .. behavior|behaviour|precedence|default|ordering
      than the old path|code|implementation
      why comment|commenting|commented out
      no-need to remove
      will removing .. affect|break|cause
      revert the removal|deletion
    unless: |
      why-not
      keep .. simple|clean|consistent|as-is|in-mind|separate|short|small
      do-we .. keep|need-to-keep
      only need to keep
    examples:
      - Why was this assertion removed?
      - We should keep the old fallback.

  - id: update-sibling-paths
    title: Make the same change in the sibling implementations, or say why they differ.
    naming: Make the same change in the sibling implementations ({names}), or say why they differ.
    concern: correctness
    why: Parallel code paths share their bugs, and a fix in one leaves the others behind.
    antiPattern: A fix in one of several parallel back ends
    lookFor: |
      Other files with the same function name or the lines that the diff replaces
    cues: |
      same|similar . change|fix|issue|problem|thing ... other|another|too|as-well
      same for . other
      do|apply|make|need|needs . same|similar for|in|to|change|fix|treatment|processing
      also . update|updated|fix|fixed|apply|applied|modify|modified
      also need . update|change|fix|modify|be-updated|be-modified
      update|updated|change|fix|apply|applied|done|added ... as-well|too
      does|do ... need ... too|also|as-well & $question
      other .. backend|implementation|variant|version|model|platform|caller|call-site|subclass*|path|place|driver|provider .. too|also|as-well|same|affected|suffer
      all|other call-site|callers|occurrences|usages
      keep* .. in-sync
      also add|added .. to|in & $code
      should|needs-to be .. added|updated|changed|done|applied|in ... as-well|too
      update .. just-like|similarly|same-way
      all|other . of . above|places|instances .. too|should|same
      @can .. also . extend*|support|cover|integrate .. to|for|with .. too|as-well
      extended|extend|applied|apply ... too|as-well & $question
      should|needs-to .. apply|impact|affect both
      add .. same . logic|check|change|handling .. for|to|in
      also .. issue|problem|bug there|in & $question
      has|have . the . same|similar|this issue|problem & $question
      check if ... has|have this|the-same issue|problem|bug
      ^ should also be added|updated|applied|changed
      @be not added in|to & $code
    unless: |
      @docs|document|recipe|@comment|docstring|description|title|@test|changelog
      same here|as-above
    examples:
      - We need to update the async client as well.
      - Do the same for the other drivers.

  - id: keep-special-cases-out
    title: Keep logic for one model, back end or vendor out of shared code; put it behind that component's own hook.
    concern: architecture
    weight: 1.05
    why: Each special case in a shared layer is paid for by everyone who reads or changes it.
    antiPattern: An if on one implementation's name inside the common path
    lookFor: |
      Shared code that names one implementation
      A new argument threaded through layers that do not use it
    cues: |
      model|backend|vendor|platform|device|provider|hardware|kernel|driver|customer specific|spefic .. code|codes|logic|patch|hack|handling|branch|detail|stuff|thing
      intrusive|invasive|pollut*|leaky
      leak* ... into|abstraction & detail|logic|abstraction|implementation
      special-cas* & @avoid|remove|without|@instead
      should-not|does-not-need-to|not-have-to . know|aware|care|depend
      couple|coupled|coupling|decouple*|tying|tied .. to|with|from
      keep .. generic|agnostic|clean & @code|layer|core|runner
      only|just .. one|this|single .. model|backend & general*|generic
      backend|model|platform|vendor agnostic
      hide ... inside|in|behind & detail|logic|operation|this
      spread*|scatter* .. across|to|in .. model|models|files|places
      model|backend|platform|vendor specific & @avoid|do-not-love|should|why|somewhat|too
      keep .. cleaner|clean|simple & scheduler|runner|core|model|base|common
      every|each|all|any model ... update|change|modify .. own|definition*|code
      generali* to all|other
      model name .. should-not
      hard-wired|hardwired
      model-independent|per-model .. patch|hack|code
      moved|move ... into . model .. folder|file|class|@function|preprocess*
      derived-class|subclass|subclasses & override|overridden|so-that & specific
      @avoid|do-not-want ... specific .. in .. general|generic|common|shared|base
      move .. code|logic into the . backend
      every|each model .. has-to|needs-to|must
    examples:
      - Please keep vendor specific logic out of the scheduler.
      - This is quite intrusive for the common code path.

  - id: use-extension-point
    title: Add a variant through the existing abstraction instead of another if/else in the dispatch.
    naming: Add a variant through the existing abstraction ({names}) instead of another if/else in the dispatch.
    concern: architecture
    kind: suggestion
    why: A chain of conditions grows with every variant; a class or a registry does not.
    antiPattern: A growing chain of conditions that picks an implementation
    lookFor: |
      A new branch on a type or name where others subclass or register
    cues: |
      @use|adopt|follow|add|need|introduce|through ... abstraction
      dispatch* logic|code
      separate|own|new|dedicated . class|subclass|backend & make|be|have|create
      strategy-pattern|registry-pattern
      @be|make .. method .. on|of .. base|class|interface
      override|overridden .. subclass*
    unless: |
      not|no-need .. create|new
    examples:
      - Each format could be a separate subclass.

  - id: derive-dont-pass
    title: Derive a value from what is already at hand instead of adding an argument or field for it.
    concern: architecture
    kind: suggestion
    why: Two sources for one fact can disagree.
    antiPattern: A parameter that every caller computes the same way
    lookFor: |
      A new parameter or attribute that follows from the config or from another argument
    cues: |
      @can|be|just|should .. derive|derived|infer|inferred|inferable|infered|deduce|deduced ... from|based-on|it|this
      figure .. out ... own|itself|from|based-on|without
      no-need|do-not-need|not-need|do-we-need|why .. to pass|passing|pas
      @instead . pass|passing|requiring-the-caller
      already .. in|on|available|stored|known|part-of .. config|context|self|object|scope|metadata|state
      get|read|access* .. from .. config|context|self|object & @can|just|directly|instead
      @argument .. @needless & pass*|derive*|already|same|always
      do-not-need|no-need to compute|store|save|keep ... available|already|from
      @can|just .. get|read|take this|it|that from
      do-not|do . we . already know|have
      already set|stored|known|available & $question
      why .. stored|kept|saved in .. and|both
      @instead . add*|introduc* .. new . attribute|argument|field|param*|flag
      remove .. param*|arg|argument|flag .. entirely|altogether
      @argument .. @needed|@needless|not-needed & extra|these|new|additional
    examples:
      - The length can be derived from the buffer.
      - No need to pass the timeout, it is already in the config.

  - id: typed-over-raw
    title: Use an enum or a named type instead of raw strings, integers and loose flags.
    naming: Use an enum or a named type ({names}) instead of raw strings, integers and loose flags.
    concern: style
    kind: suggestion
    weight: 1.1
    why: A type lists the valid values and lets the checker catch a misspelt one.
    antiPattern: Comparing against a string literal or a bare integer code
    lookFor: |
      String or integer literals that select a mode
      Tuples and dicts with fixed fields
    cues: |
      @use|make|be|replace|maintain|define|defining|convert|compare|turn|into ... enum|enums|strenum|intenum
      enum .. @instead|better
      raw|bare|plain|hardcoded|hard-coded|magic string|int|ints|integer|str & @instead|@avoid|@use|love
      string comparison|comparisons|matching & @instead|@avoid
      stringly
      @use|make|be|define|introduce|return .. dataclass|namedtuple|typeddict|struct|literal-type|union-type|named-type
      @instead . tuple|dict|bool|boolean|string|booleans
      single .. variable|field|enum .. so|instead & bool*|true|flags
      explicit tuple
      domain|strict|strong|dedicated type & @use|have|@can|@please
      why ... not ... enum
      newtype
    examples:
      - Could this be an enum rather than a string?
      - Return a dataclass instead of a tuple.

  - id: justify-addition
    title: Be able to say why each new line, check or field is needed, and drop those that are not.
    concern: architecture
    severity: low
    weight: 0.68
    why: Code whose purpose a reviewer cannot see is either needless or missing its reason.
    lookFor: |
      Additions that the description and the tests do not account for
    cues: |
      why .. need|@needed this|these|it|that|to|the|a
      why @be .. @needed
      do|does|did we|you . need this|these|it|that & $question
      @be this|these|it|that . @needed & $question
      what @be .. purpose|point|aim|use-case .. of|for
      what @be this|that|it for
      why @this @be @needed
      why add|adding|added @this
      do-not-think .. @needed
      should-not be @needed
      do-not|does-not look-like .. need @this
      @seem not-necessary|unnecessary
      truly|really .. need
    examples:
      - Why do we need this lock?

  - id: remove-redundant-check
    title: Drop a check or step that the surrounding code already guarantees.
    concern: architecture
    severity: low
    weight: 0.95
    why: A repeated guard suggests a case that cannot happen and hides which one is relied on.
    lookFor: |
      A condition that the caller or an earlier line has tested
    cues: |
      already . checked|validated|handled|guaranteed|asserted|verified|covered|done|ensured|enforced
      check|assert|assertion|validation|condition|guard|cast|call .. redundant|superfluous
      @needless . check|assert|assertion|validation|condition|guard|cast
      always . true|false
      check|assert|assertion|condition .. @needed|not-needed|fine-to-remove & do-not-think|$question|fine
      remove|delete|drop this check|assert|assertion|condition
      should-not|do-not need this check|condition|assert
      never be true|false
      how|when can this happen|be
      check .. @be . unnecessary
      should-not|do-not have to check
      not already covered|handled|checked
    examples:
      - This is already validated by the caller.

  - id: keep-private-private
    title: Go through public interfaces, and expose no more than callers need.
    concern: api
    why: Private names change without notice, and whatever is public has to be supported.
    antiPattern: Reaching into another object's underscore attributes
    lookFor: |
      Access to another module's private names
      New exports with no outside caller
    cues: |
      private|internal . api|field|attribute|member|@function|state|module & @avoid|@use|access*|reach*|rely*|depend*|technically
      reach* into
      make|be|keep|mark .. private|internal|unexported|package-private
      need|should|have .. be public|exported|exposed
      @avoid . expose|exposing|export|exporting
      monkey-patch*|monkeypatching & @avoid|@instead|hack*|fragile
    examples:
      - Can this helper be private?
      - Avoid reaching into the client's internals.

  - id: backward-compatible
    title: Keep public interfaces and stored formats working, or deprecate them with a warning first.
    concern: api
    severity: high
    weight: 1.1
    why: Callers outside this repository cannot be updated in the same pull.
    antiPattern: A public name, argument or default that changes with no transition
    lookFor: |
      Renamed or removed public names and flags
      Changed defaults
      New positional parameters ahead of old ones
    cues: |
      backward*|back-compat*|bc|bw compat*|incompat*|break*
      breaking change
      break .. existing|downstream|external|current|old|plugin .. user|users|caller|client|code|config|plugin|api|script|workflow
      deprecation warning|period|cycle|notice
      should|@please|need-to|let-us . deprecate
      public api|interface & change*|remov*|renam*|break*
      signature change*|changed
      compatibility regression|兼容
      break anyone|everyone|users
      change|modify|modifying|changing .. public api|interface
      user-facing . api & keep|break*|change*
      older|old|existing . checkpoints|configs|clients|users & still|break*|support*
      warning .. deprecated .. @option|argument
      @can|maybe . @we . deprecate
      compatibility alias
      keep .. old . name|@option|alias & deprecat*|working|compat*
      backwards-incompatible|backward-incompatible
      breaking . api change
      would|will break other|existing
      older|old . client|clients|server|ui|version|agent & what-if|what-happens
      abi
    unless: |
      not a breaking
    examples:
      - Renaming the flag is a breaking change.
      - We need to keep backward compatibility for one release.

  - id: avoid-new-switch
    title: Choose the right behaviour automatically instead of adding another flag or environment variable.
    concern: api
    kind: suggestion
    weight: 1.1
    why: Few users find a switch, and each one doubles what has to be tested.
    antiPattern: An improvement that is off unless an environment variable is set
    lookFor: |
      A new flag or environment variable
      A faster path that is not the default
    cues: |
      do-we|why|no-need|do-not|really .. need .. @option & new|another|this|an|a|separate|extra
      @avoid|against|without|@instead .. add*|introduc*|new|another|having|hid* .. @option
      too-many|more|another|so-many . env|envs|flags|options|knobs|environment
      enable*|on|use|turn* .. by-default & @can|why|should|best|prefer|want|think
      make .. the default
      heuristic .. select|choose|pick|decide
      automatically|auto .. select*|choos*|detect*|pick*|enabl* & @can|should|@instead|why
      why-not always
      need for this . @option|override
      no-need .. new . mode|@option
      always be on|enabled
      no-need|@avoid .. expose & @option|$code
      @can . @we . set|choose|pick|infer|detect . automatically
      bother .. configurable
      @remove this flag & @use|default|only
    examples:
      - Do we need a new environment variable for this?
      - Why not enable it by default?

  - id: register-settings
    title: Declare each new setting where the others are declared, with its type, default and description.
    naming: Declare each new setting where the others are declared ({names}), with its type, default and description.
    concern: api
    weight: 1.1
    why: A setting read on the spot is missing from the docs, from validation and from cache keys.
    antiPattern: Reading an environment variable in the middle of the code
    lookFor: |
      Direct reads of the environment
      A setting that is declared in only some of the places that list them
    cues: |
      add|added|define|defined|declare|register|move|put|list ... to|in|into . envs|env-py|settings|config-schema
      env-var*|environment-variable|env|envvar .. defined|declared|registered|documented|listed|naming|convention|prefix|bool|boolean
      os-environ|getenv|process-env & @avoid|@instead|directly
      doc|docs|document .. env-var*|environment-variable|env
      @use|replace ... envs|environ
      envs-py|env-vars & define|add|move|declare|register
      convert|make .. bool|boolean & env|envs|envvar
      define|declare|put|add|move ... in|to|under envs|environ
    examples:
      - Please add the new variable to settings.
      - Don't call getenv directly.

  - id: make-configurable
    title: Take deployment-specific values from configuration, not from the source.
    concern: api
    kind: suggestion
    why: A fixed path, port or address works only where it was written.
    antiPattern: A host, port or local path written into the code
    lookFor: |
      Literal URLs, ports and absolute paths
    cues: |
      make|be|made .. configurable|tunable|overridable
      hard-cod*|hardcod* .. path|url|port|host|address|region|timeout|endpoint|directory|version|name
      path|url|port|host|address|timeout .. hard-cod*|hardcod*
      let|allow* . user|users .. configure|override|specify|set|choose
      hard-cod*|hardcod* & config|configuration|env|environment
      @instead . hard-cod*|hardcod*|having-it-hardcoded
      be a config . option
      move|moving|read|come .. to|from . config|configuration
    examples:
      - The port should be configurable.

  - id: sound-defaults
    title: Choose a default that is right for most callers, and require the argument where none is.
    concern: api
    weight: 0.9
    why: A default is what almost everyone gets, including those who never knew that there was a choice.
    lookFor: |
      New or changed default values
    cues: |
      default . should|must
      should|why|reason .. default|defaulting .. to|be|true|false|none
      better|safer|strange|odd|wrong|bad|sensible|reasonable|good default
      remove|drop|no|without|not-have . default .. value|values|arg*
      chang* the default
      should-not .. be optional
      why .. optional
      should-not|should ... true|false|none|off|on by-default
      rather-not|do-not|should-not . default
      why .. as default
    examples:
      - Why does this default to true?

  - id: explicit-arguments
    title: Name arguments at the call, and list them in the signature instead of passing a catch-all.
    concern: style
    severity: low
    why: A bare literal or a catch-all tells the reader nothing and hides a wrong order.
    lookFor: |
      Calls with several positional literals, such as None or True
    cues: |
      @use|keep|pass|make|be .. named|keyword|keyword-only args|arg|argument|param*|kwarg
      kwargs & @avoid|@instead|explicit*|why|wildcard
      positional arg|argument|param*
    examples:
      - Use keyword arguments here.

  - id: avoid-global-state
    title: Pass state explicitly instead of keeping it in a global.
    concern: architecture
    why: Global state is shared by every instance, thread and test in the process.
    antiPattern: A module-level variable that functions assign to
    lookFor: |
      New globals, singletons and process-wide settings
    cues: |
      global|module-level|process-wide|static|singleton . state|variable|var|mutable|cache|flag & @avoid|@instead|why|not|shared|break*|pain*
      @avoid .. global|globals|singleton
      dependency-injection|inject .. dependency
    examples:
      - Can we avoid the global variable?

  - id: justify-dependency
    title: Add a dependency only when it earns its place, and declare it with the version that the code needs.
    concern: architecture
    why: Every user installs it, and every upgrade has to get past it.
    lookFor: |
      New entries in the manifest
      Imports of packages that the manifest lacks
    cues: |
      new|another|extra|additional|hard|heavy . dependency|dependencies|dep|deps
      not a dependency
      add|added|declare* .. to|in .. requirements|package-json|pyproject|go-mod|cargo-toml|dependencies|devdependencies
      dev-dependenc*|devdependenc*|peer-dependenc*|optional-dependenc*
      dev|optional|peer dependency
      @instead . the|a|another dependency
    examples:
      - Do we want a new dependency for one function?

  - id: dependency-version
    title: Rely only on what the pinned release of a dependency provides, and raise the pin in the same change.
    concern: api
    kind: approval
    weight: 1.1
    why: Code written against an unreleased commit fails for everyone on the pinned version.
    antiPattern: Calling an API that exists only on a dependency's main branch
    lookFor: |
      New calls into a dependency with no change to its pin
    cues: |
      wait|waiting|blocked .. for|on|until ... release|released|upstream|version|land*|get-in
      which|what|minimum|minimal|min|required|requires|require .. version|commit|release .. of|is|are|do|does|need*|requir*|support*
      version|commit requirement|requirements
      older|old|previous|pinned|current .. version|release & work|run|support*|compat*|break*|fail*
      bump|upgrade|pin|pinning .. version|tag|commit|dependency|requirement
      bump|upgrade|pin .. to $number
      point .. to .. tag|commit|release
      update|updated .. tag|pin|lockfile|lock-file
      included|available|supported|released|fixed in . $number $number & $question
      depend* on ... version|release
      require|requires|need|needs .. version|upgrade|bump & $question
      does-not|do-not have .. yet & version|commit|dockerfile|release
      out-of-date|outdated & version|versions
      specific|fixed|tested|exact . version|versions|commit & need|should|pin|fix
      until .. upgrade|upgraded
      update .. pyproject|requirements|package-json|cargo-toml|go-mod & dependenc*|version
    unless: |
      cuda|nvcc|gcc|compiler|hipcc
    examples:
      - We have to wait for the next upstream release.
      - Which version of the driver does this require?

  - id: follow-local-convention
    title: Follow the pattern that the neighbouring code uses for the same thing.
    concern: style
    kind: suggestion
    severity: low
    weight: 0.75
    why: One way of doing a thing lets readers spot the place that is really different.
    lookFor: |
      The nearest sibling file, side by side with the new one
    cues: |
      consistent|consistency|align|aligned|match|in-line .. with .. other|others|rest|existing|elsewhere|above|sibling|upstream
      for consistency
      follow .. pattern|convention|style|same|existing
      like|as we do .. elsewhere|in|for
      inconsistent with
      保持一致
    examples:
      - Keep this consistent with the other handlers.

  - id: use-language-idiom
    title: Use the language's own construct or standard library where one does the job.
    concern: style
    kind: suggestion
    severity: low
    weight: 0.95
    why: Readers know the idiom at a glance, and its edge cases are handled.
    lookFor: |
      Hand-written loops and string building that a built-in covers
    cues: |
      @use|be|prefer .. comprehension|f-string|fstring|template-literal|template-string|string-template|optional-chaining|destructuring|ternary|pathlib|context-manager|contextmanager|enumerate|defaultdict
      standard-library|stdlib
      c-style cast|casts
      static-cast|reinterpret-cast & @use|@instead
    examples:
      - Please use a list comprehension.

  - id: immutable-by-default
    title: Declare what never changes as constant, and pass large read-only values by constant reference.
    concern: style
    kind: suggestion
    severity: low
    why: The compiler then enforces it, and the reader need not look for writes.
    lookFor: |
      Variables and parameters that are never assigned
    cues: |
      be|make|mark|use|made|converted|declare* .. const|constexpr|readonly|final|immutable|frozen
      const ref|reference
    examples:
      - This can be constexpr.

  - id: config-over-environment
    title: Expose a user's choice as a validated option, not as an environment variable.
    concern: api
    kind: suggestion
    weight: 1.2
    why: An option is documented, checked and can differ between instances in one process.
    lookFor: |
      New environment variables that select behaviour
    cues: |
      config|arg|args|argument|option|setting|settings|flag|cli ... @instead .. env|envs|envvar|environment
      @instead .. env|envs|envvar|environment ... config|arg|args|argument|option|setting|settings|cli
      expose|make|be|move .. server|cli|engine|command-line . arg|args|argument|option|flag
      env|envvar|environment-variable .. or .. arg|argument|config|flag
    examples:
      - Make this a CLI argument rather than an environment variable.

  - id: uniform-interface
    title: Put what every implementation needs in the base class, with a default, and keep their signatures the same.
    concern: architecture
    weight: 1.05
    why: Callers written against the base break on the one subclass that differs.
    lookFor: |
      A method or parameter added to one subclass and used through the base type
    cues: |
      base|parent|abstract|super . class|interface & add*|move*|put|default|define*|should|live|extract*
      @move|add|added .. to|in|into . base
      signature|signatures|interface .. same|constant|consistent|match* .. across|between|for-all|with
      all|every|other . subclass*|implementations|backends & implement*|add*|need*|have-to
    examples:
      - This default belongs in the base class.

  - id: no-attribute-probing
    title: Declare an attribute on its class and read it directly, instead of probing for it by name.
    concern: style
    weight: 1.2
    why: A probe with a default hides a misspelt name and a missing field from every tool.
    antiPattern: getattr with a default, on an object whose type is known
    lookFor: |
      getattr, hasattr and reflection on the project's own types
    cues: |
      getattr|hasattr|setattr & why|@avoid|@needed|@instead|hack*|directly|@remove|@needless|always
    examples:
      - Is getattr necessary? The field is always there.

  - id: narrow-inputs
    title: Pass a function the values that it needs, not the whole object that holds them.
    concern: architecture
    kind: suggestion
    weight: 1.1
    why: A signature that takes everything says nothing about what the function depends on.
    lookFor: |
      Helpers that take a whole config, runner or request to read one field
    cues: |
      pass|passing|take|taking|accept* .. whole|entire|full|big . config|object|batch|request|context|layer|runner|options|struct|state
      pass|passing .. only|just .. what|fields|needed|necessary|values
      should-not|not|avoid|remove .. depend*|dependence .. on .. runner|config|scheduler|class|object|module
    examples:
      - Avoid passing the whole config here.

  - id: fix-the-cause
    title: Fix the cause instead of working around it, or record what the workaround waits for.
    concern: architecture
    weight: 0.98
    why: A workaround stays long after its reason has gone, and the fault stays with it.
    antiPattern: A special case that hides a fault elsewhere
    lookFor: |
      Branches whose only purpose is to get past one failure
    cues: |
      hack|hacky|hacks|kludge|bandaid|band-aid|workaround|work-around & @seem|@avoid|@instead|bit|too|is|why|@remove|better|proper*|cleaner|uneasy
      root-cause|real-fix|proper-fix|underlying-issue|underlying-problem|deeper-issue|symptom
      cleaner|better|proper|other|another way|solution|approach .. to|of|for .. fix|handle|do|solve & $question
      fix|fixed .. upstream|at-the-source
    examples:
      - This feels like a hack; what is the root cause?

  - id: retire-old-path
    title: When a new path replaces an old one, remove the old one instead of keeping both.
    concern: architecture
    weight: 1.1
    why: Two paths for one job double the tests and split the fixes.
    lookFor: |
      An old implementation that the change leaves with no reason to be chosen
    cues: |
      keep|keeping|need|maintain*|@remove .. old|legacy|previous|deprecated|both|two . codepath*|code-path*|path|paths|kernel|kernels|implementation|implementations|version|versions|impl & why|reason|@remove|do-we|still
    examples:
      - Why do we still maintain both implementations?

  - id: no-deprecated-api
    title: Build on the current interface, not on one that is deprecated or being removed.
    concern: api
    weight: 0.98
    why: The new code would have to be rewritten before the old interface can go.
    lookFor: |
      New calls to names that are marked as deprecated
    cues: |
      @be|have|has . deprecated|obsolete|legacy
      will|going-to|soon . deprecate|be-deprecated|be-removed
      @avoid .. deprecated
      use|using .. new .. syntax|api & @please|should|@instead & $docs
      废弃 & demo|示例
    examples:
      - That method is deprecated.

  - id: return-early
    title: Return early instead of nesting the main path inside conditions.
    concern: style
    severity: low
    weight: 1.15
    why: Each level of nesting is one more condition that the reader must keep in mind.
    lookFor: |
      An `if` around the rest of a function, an `else` after a return, or a nested ternary
    cues: |
      early|quick return|exit|continue|out
      return|returning|exit|bail .. early
      guard-clause|de-nest|let-else|提前返回|嵌套
      reduce|less|avoid|fewer|increase*|too-much .. nesting|indent|indentation
      nested . if|ifs|ternary|ternaries|condition*|switch
      remove|drop|no-need-for|@instead . the . else
      invert|flip|reverse .. condition*|if & return|continue|indent*|nest*
    examples:
      - Could we return early here?

  - id: group-parameters
    title: Gather related parameters into one options object or struct.
    concern: api
    severity: low
    weight: 1.2
    why: Neighbouring arguments of one type are easy to swap, and each new one changes every caller.
    lookFor: |
      A function that gains a fourth or fifth parameter, or a boolean one
    cues: |
      options|params|parameter|config|args . object|struct & @use|@instead|into|create
      struct|object|dataclass .. hold|group|bundle .. @argument
      group|move|bundle|wrap|put .. @argument ... into|in .. struct|object|dataclass
      too-many|multiple|many . @argument|arguments & function|read|pass*|take*|unnamed|positional
    examples:
      - Could we use an options object instead?

  - id: pin-dependencies
    title: Pin each dependency to an exact version.
    concern: correctness
    weight: 1.25
    why: A range lets a new release change the build with no change here.
    lookFor: |
      A caret, a range or `latest` in a manifest or a workflow
    cues: |
      pin|pinned|pinning .. exact|specific|explicit|fixed|sha|hash
      exact|fixed|explicit . version|versions|dependency & @use|need|should|prefer
      @can|should|@please|usually|always . @we . pin
      unpinned|锁版本|锁定版本
    unless: |
      test|behaviour|behavior|memory
    examples:
      - Please pin this to an exact version.
