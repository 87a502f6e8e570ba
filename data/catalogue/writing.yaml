# Checks for any code base: names, comments, docs and leftovers.

checks:
  - id: remove-unused
    title: Delete code, parameters and imports that nothing uses.
    concern: style
    severity: low
    why: Unused code is never exercised, so it is wrong by the time someone calls it.
    antiPattern: A helper or parameter added for a caller that does not exist
    lookFor: |
      New names with no reference in the diff
      Old code whose last caller the diff removes
    cues: |
      unused|dead-code|unreachable|no-remaining-use*|未使用|没有用到
      not|never|no-longer|nowhere used|called|referenced|reached|in-use
      not|never actually|really|even|being used|called
      never read
      no-longer|not .. @needed anymore
      no-longer @needed
      used|called|referenced anywhere|anymore|somewhere
      where @be .. used|called
      ^ @be . @this . still|ever|actually|even used|called|@needed
      ^ @be . used & $short
      ^ @be .. still|actually used|needed
      do-we|do-you still need
      @be|@seem . dead
      dead arg*|param*|branch|path
      do-not-see .. used|use|uses|usage|caller
      @can|@please . remove|delete|drop @this & $short
      @can . @we . remove|delete|drop @this & $short
      @can be @removed
      @seem|@be . not-needed & $short
      ^ remove|delete @this & $short
      do-you-need still
      not look-like ... used
      no uses|callers|references
      going-to|can delete|remove this
      used by anything|anyone
      reason to keep the old
      if .. not using|used|needed & remove|delete|drop
      can be omitted
      用不到|没用到|多余
    unless: |
      @comment|print*|debug*|@log|assert*|check|blank|todo
      unrelated|empty-line|hardcoded
    examples:
      - This parameter is unused.
      - Where is this called?

  - id: remove-leftovers
    title: Remove debug output and commented-out code before merging.
    concern: style
    severity: low
    weight: 1.25
    why: Leftovers clutter the log and leave readers wondering whether they matter.
    antiPattern: A print statement or commented-out block from debugging
    lookFor: |
      print and console.log calls
      Commented-out lines
    cues: |
      commented-out|commented-code|commented-line*|comment-out
      leftover|left-over|cruft|stray-print
      debug|debugging . print*|code|statement|stuff|output|line|cruft|leftover|artifact*
      @remove .. print|prints|printf|println|console-log|debug|debugs|debugging|breakpoint|debugger
      @remove .. log|logs & debug*|these|this
      just|only for|from debugging
      调试
    examples:
      - Please remove the debug prints.
      - Is this commented-out block a leftover?

  - id: descriptive-names
    title: Choose names that say what the thing is or does, and rename what the change has made misleading.
    concern: style
    severity: low
    why: A name is read far more often than the code behind it.
    antiPattern: A name that describes what the code used to do
    lookFor: |
      Generic or abbreviated names
      Booleans that do not read as a condition
    cues: |
      better|clearer|descriptive|meaningful|specific|intuitive|explicit|accurate|good|proper|different . name|naming
      name|naming|named .. confusing|misleading|vague|unclear|ambiguous|generic|descriptive|intuitive|odd|weird|wrong|clearer|specific|reflect*
      confusing|misleading|vague|poor*|bad*|mis . name|named|naming
      rename|renaming|renamed|misnamed|命名|改名
      name|call this|it|these .. something|instead|like|file
      @can|would|should|@please|let-us|just .. name|call this|it & $code
      @please|should|let-us . name this|it
      change .. name to
      @be .. vague|ambiguous|misnomer
      name .. too long|short|generic|abstract
      ^ change|update .. name
      should be called|named
      we should call this|it
      would|just name|call this|it
      change|changing the . name
      naming this|it
      @seem|@be .. more accurate|descriptive|intuitive & name|call|sounds
      should|could|can . be named
      change a|the|this name
      to avoid confusion & change|call|name
      name says ... but
      naming them
      misleading & $code & name|call*
      名字|名称 & 改|换|不对|更好
    unless: |
      pr title
      no-need|not|why|reason .. rename|renaming
    examples:
      - Could this have a more descriptive name?
      - The name is misleading now.

  - id: consistent-names
    title: Name a new thing the way its siblings are named, with the same prefix and the same terms.
    concern: style
    severity: low
    weight: 1.2
    why: Related names that follow one scheme can be guessed and searched for.
    lookFor: |
      The names next to the new one, in the same file or registry
    cues: |
      name|naming|named|rename*|terminology ... consistent|consistency|convention|scheme|like-the-other*
      name|naming|named|rename* .. match|align|same-as
      consistent|inconsistent|match|align|follow .. name|naming|terminology
      add|include|put|drop|remove|keep .. to|in|from . name
      prefix|suffix & name|rename|naming|convention
      add|remove|drop|have|without .. suffix
      remove|drop .. prefix
      camelcase|snake-case|pascalcase|kebab-case|all-caps|uppercase|lowercase & name|use|should|be
      naming rule|scheme|pattern|style
      name ... used elsewhere|in
      same|keep .. naming
      命名 & 参考|一致|统一|前缀
    unless: |
      prefix cach*|match
    examples:
      - Rename it to be consistent with the other readers.

  - id: explain-why
    title: Add a comment that gives the reason wherever the code does something unexpected.
    concern: documentation
    severity: low
    weight: 1.05
    why: The code shows what it does; only a comment stops the next person from undoing it.
    antiPattern: A workaround or special case with no explanation
    lookFor: |
      Conditions, workarounds and orderings whose reason is in the pull's discussion but not in the code
    cues: |
      @add|worth|need|needs|deserve|deserves|more|missing .. comment|comments
      have|use a|some . comment|comments
      @add|worth .. note|explanation .. why|explaining|that|about|on|here
      comment|comments .. explain*|why|describing|clarify*|saying|noting|helpful|would-help|would-be
      explain|document|describe|clarify|mention|note ... in . comment|code
      as a comment
      ^ comment why|what|on|about|this
      @please comment
      注释
      document|explain|note|mention why
      good|nice|worth|helpful to . comment|explain|document|note
      should . note|clarify|mention .. here|that|this
      link to .. issue|ticket|bug & add|put|maybe|@can
      @can . @we . comment what|where|why|how
    unless: |
      address*|left|resolve|my|above-comment|bot
      minor . comment|comments
      do-not|not add
      doc-comment|godoc|jsdoc|javadoc|documentation-comment|method-comment
    examples:
      - Can you add a comment explaining why the order matters?

  - id: document-interface
    title: Document each new function and parameter, with the types, shapes and units that it expects.
    concern: documentation
    severity: low
    weight: 1.2
    why: A caller should not have to read the body to learn the contract.
    antiPattern: A public function with no docstring
    lookFor: |
      New public functions and parameters with no description
    cues: |
      @add|need|needs|missing|have|use|better|good ... docstring|doc-string|doc-comment|documentation-comment|jsdoc|javadoc|godoc|rustdoc|tsdoc
      document|documenting|describe|describing|documentation|description|docs .. @function|@argument|return|shape|layout|format|expectation|class|contract|unit
      comment|write-down|annotate|explain|note ... shape|shapes|layout|layouts|datatypes
      short|brief . description
      godoc|jsdoc|javadoc|rustdoc|tsdoc|doc-comment|documentation-comment|method-comment & would-be|deserve*|should|mention|appreciate
    unless: |
      pr description
      @update .. docstring
    examples:
      - Please add a docstring that describes the return value.

  - id: keep-comments-true
    title: Update or delete the comments that the change makes untrue.
    concern: documentation
    severity: low
    weight: 1.15
    why: Readers trust a comment over the code, so a wrong one is worse than none.
    antiPattern: A comment that describes the code before the change
    lookFor: |
      Comments and docstrings next to changed lines
    cues: |
      @update .. comment|comments|docstring
      comment|comments|docstring .. outdated|stale|wrong|incorrect|misleading|out-of-date|inaccurate|obsolete|no-longer|does-not-match|still|updated|updating|should-say|says
      outdated|stale|wrong|incorrect|misleading|obsolete . comment|docstring
      @remove .. comment|comments
      comment|comments .. @needless|@removed|@needed|obvious
      no-need|@needless|do-not-need .. comment|comments
      still|even true|accurate|applicable|relevant|the-case & $question
      true anymore
      comment .. incomplete|unclear|confusing|not-clear|related|accurate|finished
      not-clear|do-not-understand|confused .. comment
      elaborate|expand|clarify|explain .. this comment
      fixup comment
      this message|comment|docstring should be updated|changed
      docstring|@comment states|says ... but
      is that|this still correct
      comment|comments .. @be .. misleading
    unless: |
      why .. @remove
      commented|add
    examples:
      - This comment is out of date.

  - id: update-docs
    title: Update the docs and examples that describe what the change alters.
    naming: Update the docs and examples that describe what the change alters ({names}).
    concern: documentation
    kind: approval
    why: A feature that the docs omit is not found, and one that they misstate is reported as a bug.
    antiPattern: A new flag or behaviour with no change under the docs
    lookFor: |
      Pages that mention the changed flag, model or default
    cues: |
      @update|@add|mention|need|needs|missing|reflect*|list .. @docs
      @docs .. @be|need|needs|should .. updat*|outdated|stale|missing|wrong|mention|out-of-date
      should|@please|need-to|must|@can . document|documented
      @can . @we . document
      to|in the @docs & add*|mention*|note|explain*|describe*|put
      supported-models|support-matrix|feature-matrix & update|add
      文档
      update|add .. example|examples & forget|also|@please|should
      @add .. usage & $docs
    unless: |
      doc string|comment
    examples:
      - Please update the README for this.

  - id: docs-build
    title: Check that the docs build and that their links and commands work.
    concern: documentation
    weight: 1.2
    why: A reader copies the command as it stands.
    lookFor: |
      Relative links
      References to renamed symbols
    cues: |
      docs|doc|mkdocs|sphinx|readthedocs . build*|strict
      link|url|anchor .. broken|dead|404|wrong|does-not-work
      broken|dead . link
      relative|absolute|permanent . link|url
    examples:
      - This link is broken.

  - id: changelog-entry
    title: Add a changelog entry for a change that users will notice.
    concern: documentation
    kind: approval
    nature: convention
    weight: 1.3
    why: Users read the release notes, not the commits.
    lookFor: |
      A user-visible change with no entry
    cues: |
      @add|update|need|needs|missing|mention|deserve*|note|forget|worth ... changelog|change-log|changeset|release-note|news-fragment|whatsnew
      changelog|changeset entry|please|missing
    examples:
      - This needs a changelog entry.

  - id: describe-the-pull
    title: Keep the pull's title and description true to what it now does, and say why it is needed.
    concern: documentation
    kind: approval
    weight: 1.15
    why: The description becomes the commit message and the only record of the motive.
    lookFor: |
      A description that predates the last revision
    cues: |
      pr|pull-request|commit description|title|summary|message|body & @update|@add|explain*|describe*|mention*|rename|say*|rewrite|still|missing
      @update .. title|description & pr
      rename the pr
      document|explain|mention|note .. in the pr description
    unless: |
      result|results|benchmark*|test
    examples:
      - Please update the PR description.

  - id: track-todos
    title: Resolve each TODO before merging, or link it to an issue that tracks it.
    concern: documentation
    weight: 1.1
    why: A TODO that nobody owns is never done.
    antiPattern: A TODO with no issue
    lookFor: |
      Added TODO and FIXME comments
      Follow-ups promised in the discussion
    cues: |
      todo|todos|fixme
      file|open|create|attach|link|submit|make|made|raise|add|mark .. issue|ticket|bug-report
      tracking issue|ticket
      track .. issue|ticket|follow-up*
      follow-up|followup . issue|ticket|checklist
    unless: |
      my todo
      this issue|ticket
      ^ todo
    examples:
      - Could you open an issue for this TODO?

  - id: name-magic-numbers
    title: Give each magic number a name, and say where its value comes from.
    concern: style
    severity: low
    weight: 1.2
    why: Nobody dares change a number whose origin is unknown.
    antiPattern: A bare threshold or size in an expression
    lookFor: |
      Numeric literals other than 0 and 1 in conditions and sizes
    cues: |
      magic|魔法 . number|value|constant|string|数
      where ... come|comes from|form & $number|number|value|constant|threshold
      how ... determined|chosen|picked|derived|decided|choose|pick|arrive* & $number|number|value|constant|threshold|determined
      why $number
      justification|reason|rationale|reference|basis|explanation|comment .. for|behind|about|on . $number|this-number|this-value|this-constant|this-threshold|these-numbers|these-values
      what @be . $number & $short
      named|module-level|shared . constant
      make|extract|define|use|move|be|into .. constant
      hard-cod*|hardcod* . $number|number|value|constant
      why is it|this $number
      where .. $number .. from
      $number .. arbitrary|heuristic|strange|magic
      why this|that value|number
      hard-cod*|hardcod* to .. numbers|values
      magic
      name|named $number .. as|to|into .. constant
      why .. choose|chose|pick|picked . $number
      reason for choosing|picking .. number|value|default
      add|introduce|define a . constant
      写死|硬编码
      why was $number
    examples:
      - Where does 4096 come from?
      - Extract this into a named constant.

  - id: type-annotations
    title: Give new functions and fields precise types.
    concern: style
    severity: low
    weight: 1.15
    why: An escape from the type system turns the checker off for everything that it touches.
    antiPattern: Any, or a cast, where a real type exists
    lookFor: |
      Signatures with no types
      Any and unchecked casts
    cues: |
      type hint*|annotation*|signature|annotate*
      typehint*|untyped
      add|missing|fix|proper . typing
      missing|add|need|needs|specific|proper|precise|explicit|stricter|narrow* . type|types
      return type & add|missing|should|wrong|need
      @avoid|@instead|remove .. any|unknown & type|types|cast|as-any
      as-any|type-assertion|non-null-assertion
      @update .. type .. to reflect
      return type .. match*|specific
      type of any
    unless: |
      omit|@remove .. annotation*
    examples:
      - Please add type hints.

  - id: no-suppressed-lint
    title: Fix what the linter, compiler or type checker reports instead of silencing it.
    concern: style
    severity: low
    weight: 1.15
    why: A suppression outlives its reason and hides the next real fault.
    antiPattern: A suppression comment with no reason
    lookFor: |
      New ignore and disable comments
    cues: |
      type-ignore|noqa|eslint-disable|ts-ignore|ts-expect-error|nolint|suppresswarnings|pylint-disable|allow-dead-code
      compiler|build|compile .. warning|warnings
      warning|warnings .. build|compil*
    examples:
      - Can we do without the ts-ignore?

  - id: imports-at-top
    title: Import at the top of the file, unless the import is optional or circular.
    concern: style
    severity: low
    weight: 1.15
    why: An import inside a function hides a dependency and fails late.
    lookFor: |
      Imports inside functions
    cues: |
      import|imports ... top|top-level|module-level|beginning & @move|should|at|@can
      why|@avoid|no-need|need .. lazy|local|inline . import*
      sort|order|group|organize .. import|imports
      wildcard|star|relative|absolute|circular import
      why dynamic import
      ^ move .. to the top
    examples:
      - Sort the imports, standard library first.

  - id: lazy-optional-imports
    title: Import an optional or heavy dependency only where it is used.
    concern: architecture
    weight: 1.2
    why: A top-level import fails, or slows start-up, for everyone who does not use the feature.
    antiPattern: A top-level import of an optional package in a widely imported module
    lookFor: |
      New top-level imports of packages that are not always installed
    cues: |
      import|imports ... into|inside|within|under .. function|method|block|branch|if
      lazy|lazily|conditional*|defer*|guard* . import*|imported|load*
      import .. needs-to-be|should-be moved into
      make|wrap .. lazy & import*
      import .. should-not .. global|top-level
      heavy import|imports
    unless: |
      why|no-need|avoid .. lazy
    examples:
      - Please make this a lazy import, since the package is optional.

  - id: fix-typos
    title: Proofread names, comments and messages.
    concern: style
    severity: low
    weight: 1.1
    why: A misspelt word cannot be found by search, and in a name it stays for good.
    lookFor: |
      New prose and identifiers
    cues: |
      typo|typos|misspel*|spelling|grammatical*|拼写|错别字
      grammar & $short
      punctuation & fix|nit|missing
    examples:
      - Typo in the second word.

  - id: tidy-formatting
    title: Format new code like the code around it.
    concern: style
    severity: low
    weight: 0.95
    why: Odd layout draws attention that the logic should get.
    lookFor: |
      Layout that the formatter does not cover
    cues: |
      indentation|indented|trailing-space*|trailing-whitespace|trailing-comma|blank-line|empty-line|line-length|extra-line|extra-space
      add|remove|extra|missing|fix .. whitespace|newline|indent
      fix|clean-up|run .. formatting|formatter|alignment|prettier|gofmt|rustfmt|clang-format
      ^ format|formatting
      $number characters|chars|columns
      line .. too-long|shorter|length
    unless: |
      only|unrelated|revert
    examples:
      - The indentation is off.

  - id: licence-header
    title: Give each new file the licence header, and credit code that was adapted from elsewhere.
    concern: documentation
    severity: low
    weight: 1.2
    why: The source is needed for the licence and for picking up later fixes.
    lookFor: |
      New files with no header
      Vendored code with no link to its origin
    cues: |
      spdx|copyright|license-header|licence-header
      copied|adapted|taken|vendored|ported|based . from|on & link|comment|credit|mention|attribut*|reference|source
      link|url|reference ... source .. code|codes|file & add|paste|header
    examples:
      - Add the SPDX header.

  - id: no-stray-files
    title: Keep generated output, large data and local files out of the repository.
    concern: architecture
    why: Whatever is committed is downloaded by everyone, for good.
    lookFor: |
      Binaries, logs and editor files in the diff
    cues: |
      gitignore
      @avoid|should-not|accidentally .. committed|checked-in|committing
      file|files|this .. commit|check-in & @avoid
      generated file|code & edit*|manual*|hand|regenerat*
      regenerate
    examples:
      - This file should not be committed.

  - id: clear-prose
    title: Write docs and help text for a reader who does not know the implementation.
    concern: documentation
    severity: low
    weight: 0.9
    why: The author is the one person who cannot be confused by it.
    lookFor: |
      Terms that the page does not define
      Steps that assume an earlier one
    cues: |
      rephrase|reword|wording|phrasing|phrased|jargon|sentence|paragraph
      $docs & unclear|confusing|clarify|clearer|explain|not-clear|what-this-means
      re-phrase|re-write|confusing-as-written
      makes it sound|read like
      @use the term
      more explicit|specific & $docs
    examples:
      - I would rephrase this sentence.

  - id: keep-lists-sorted
    title: Add an entry to a sorted list in its place.
    concern: style
    severity: low
    weight: 1.25
    why: A sorted list shows duplicates and merges without conflicts.
    lookFor: |
      Entries appended at the end of an alphabetical list
    cues: |
      alphabetic*|alphabetiz*|lexicographic*|字母顺序|排序
      keep .. sorted
    examples:
      - These are meant to be in alphabetical order.

  - id: document-settings
    title: Add each new flag, option and environment variable to the reference that lists them.
    naming: Add each new flag, option and environment variable to the reference that lists them ({names}).
    concern: documentation
    weight: 1.22
    why: Users cannot set what they cannot find.
    lookFor: |
      A new setting in a change that touches no documentation
    cues: |
      @update|add|mention|list|describe .. flag|option|argument|arg|env-var*|environment-variable|setting .. in|to .. @docs|document
      document|documented .. this|the|new|these . flag|option|env-var*|environment-variable|setting|cli-arg*
      @update|add .. @docs|document .. for .. flag|option|argument|arg|env*|setting
      arguments|args|options|flags|environment-variables|env-vars md|rst & @update|add|need*
    unless: |
      docstring|doc-string
    examples:
      - Please add the new flag to the docs.

  - id: plain-source-text
    title: Write source text in plain English ASCII.
    concern: style
    severity: low
    weight: 1.25
    why: Every contributor must be able to read, type and search for it.
    lookFor: |
      Emoji, typographic punctuation and comments in another language
    cues: |
      non-ascii|emoji|emojis & @avoid|@remove|not|replace
      not . ascii character|char
      use|in|to|into english & @comment|@please|@can|translate
      chinese @comment|comments & @remove|@avoid|translate|replace
    examples:
      - Please write the comments in English.

  - id: spell-out-names
    title: Spell names out, with no abbreviations or single letters.
    concern: style
    severity: low
    weight: 1.25
    why: A reader who is new to the code has to guess what a short form stands for.
    lookFor: |
      New names of one or two letters, or with their vowels dropped
    cues: |
      abbreviation*|abbreviat*|abbrev|缩写
      single|one . letter|character|char . variable|name|names|variables
      spell .. out & name|fully|$code|@instead
      full|whole . name|word & prefer|@use|@instead
      do-not|not shorten .. name|names
    unless: |
      spell out what|which|why|how
    examples:
      - Please avoid abbreviations in names.

  - id: mark-deprecated
    title: Mark what is deprecated, in its annotation and its docs, and name the replacement.
    concern: documentation
    weight: 1.2
    why: Users go on with the old form until they are told which one to use.
    lookFor: |
      A replaced option or function with no deprecation note
    cues: |
      mark* .. as|with . deprecated*
      add|missing|need*|include .. deprecated|deprecation . tag|annotation|note|notice|comment|marker
      deprecation .. explain|mention|say|point
      标记 .. 废弃|弃用
      废弃|弃用 & 文档|删除线|替换|替代
    examples:
      - Please mark the old one as deprecated.

  - id: changelog-wording
    title: Word a changelog entry for users, in the project's format.
    concern: documentation
    severity: low
    weight: 1.25
    why: Users read the changelog to learn what changes for them, not how it was done.
    lookFor: |
      A new entry that names internals, or differs in form from its neighbours
    cues: |
      reword|rephrase|rewrite|wording|clarify .. changelog|changeset|release-note
    examples:
      - Please reword the changelog entry.

  - id: release-level
    title: Release a change as a patch, minor or major version by what it does to callers.
    concern: api
    weight: 1.32
    why: The level decides who receives the change without asking for it.
    lookFor: |
      The level in a changeset or version bump, against what the change does to callers
    cues: |
      be|is|as . a . patch|minor|major . release|bump|change|update|version|upgrade & should|not|since|@instead
      semver-major|semver-minor|semver-patch
      major|minor .. minor|patch & should|either|@instead
    unless: |
      minor change but
      nit
    examples:
      - This should be a patch release.

  - id: edit-the-source
    title: Edit the source of a generated file, and generate it again.
    concern: correctness
    weight: 1.25
    why: The next generation discards an edit made by hand.
    lookFor: |
      A changed file whose header says that it is generated
    cues: |
      auto-generated|autogenerated|automatically-generated|generated-file|generated-code & edit*|modif*|chang*|source|by-hand|manually
      regenerate|re-generate & @please|need*|should|@can
    examples:
      - This file is auto-generated, please edit its source.

  - id: show-an-example
    title: Show a new feature or option with an example in its documentation.
    concern: documentation
    severity: low
    weight: 1.15
    why: Readers copy an example long before they read a description.
    lookFor: |
      New documentation with no command or snippet
    cues: |
      add|give|include|show|provide|have .. example|examples|snippet & $docs
      example|examples .. would|might|could be . helpful|useful|nice|good|great
      add|give|include|provide .. example|examples .. to|in .. @docs
    unless: |
      test|tests
    examples:
      - An example would be helpful here.

  - id: docs-style
    title: Follow the documentation's own style for headings, terms and voice.
    concern: documentation
    severity: low
    weight: 1.12
    why: Pages that differ in form are harder to scan and to translate.
    lookFor: |
      New pages and sections, against their neighbours
    cues: |
      style-guide|styleguide & $docs
      heading|headings|h1|h2|h3|title-case|sentence-case|passive-voice|active-voice & $docs
      we . do-not|avoid|never . say|write|refer* & $docs
      consistency|convention|elsewhere|other-guides|other-pages & $docs
    examples:
      - Our style guide wants sentence case in headings.
