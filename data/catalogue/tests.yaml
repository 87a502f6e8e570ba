# Checks for any code base: tests, and the evidence that a change works.

checks:
  - id: add-tests
    title: Add a test that exercises the new code path.
    concern: tests
    kind: approval
    weight: 1.1
    why: A path that no test runs breaks without anyone noticing.
    antiPattern: New behaviour with no change under the tests
    lookFor: |
      A test in the diff that fails without the change
    cues: |
      add|adding|include|write|provide .. @test|tests|test-coverage|coverage
      have|need|needs|missing|no|without|lacks|any|create . a|an|some|unit|e2e|integration|ci . @test|tests
      need|needs|missing|no|without|lacks|any @test|tests|coverage
      @test|tests .. should|needs-to|must be added
      have unit tests
      @be|not|never . tested|covered|untested|exercised & @test|tested|untested
      @test|tests for|to-cover|covering & would-be|@please
      加|补|补充 .. 测试|单测|用例
      @test|tests .. @be|is needed to cover
      a @test|tests in|for .. would-be
      add at-least one @test
      throw|throwing .. @test in
      add .. test-case|test-cases|testcase
    unless: |
      regression @test
      no-need|do-not-need|@remove
      test plan|result|results
      accuracy|eval|benchmark|perf|performance @test
    examples:
      - Can you add a unit test for the parser?

  - id: regression-test
    title: Add a regression test that fails without the fix.
    concern: tests
    kind: approval
    weight: 1.3
    why: Otherwise the next refactor brings the bug back.
    antiPattern: A fix with no test of the case that was broken
    lookFor: |
      A test that reproduces the report
    cues: |
      regression @test|coverage
      @test ... reproduc*|would-have-caught|catch-this|fails-without|does-not-regress|prevent-regress*|avoid-regress*
    examples:
      - Please add a regression test.

  - id: cover-variants
    title: Parametrise tests over the types, sizes, modes and back ends that the code claims to support.
    concern: tests
    weight: 1.15
    why: The variant that the tests leave out is the one that is broken.
    antiPattern: A test of the default configuration only
    lookFor: |
      Options that the tests hold at one value
      Only round sizes
    cues: |
      parametri*|parameteri*|table-driven|table-test & $tests
      parametri*|table-driven|table-test
      test|cover|covers|testing|exercise both|with-all|with-both|with-different|with-each|other|different|non
      cover|covers|exercise all|each|more|common
      also . test|cover
      test|cover ... too|as-well
      @test|cover|coverage ... edge|corner|boundary|negative|error|failure|empty|invalid case|path|input
      more|additional|extra|expand|extend|other . @test case|cases
      expand|extend .. @test|coverage
      add|include|try .. case|cases|shape|size|dtype|combination & $tests
      why .. only & $tests
      @can|should|maybe . @we . test .. with|case|unsupported|when
      need|add more .. size|sizes|shape|shapes|values|dtype|dtypes & $tests
      only . exercise|exercises|cover|covers|tests .. shape|shapes|case|path
    examples:
      - Could we also test the empty string?
      - Please parametrize this over both encodings.

  - id: meaningful-assertions
    title: Make each test assert the real result, so that it fails when the code is wrong.
    concern: tests
    weight: 1.15
    why: A test that cannot fail shows green for a feature that is broken.
    antiPattern: A test that only checks that nothing throws, or checks its own mock
    lookFor: |
      Tests with no assertion on the output
      A try/except in a test
      Mocks of the thing under test
    cues: |
      @test .. does-not|do-not|never|not .. verify|check|assert|exercise|test|cover|catch|prove
      @test|tests .. pass|passes .. even|regardless|without|if|still
      would|will|lets .. still pass
      false pass|positive & @test|ci
      assert|check|verify|compare .. result|output|value|content|message|return* & $tests
      stronger|stricter|weak|strict . assert*|validation & $tests
      too-much|over|heavy mock*
      tautolog*|vacuous*
      will|would pass even|regardless
      no assertion that
      can not|never fail & @test|$tests
      @test .. @be|@seem .. weak
      actually testing|tests what
      assert .. exact
    examples:
      - This test passes even if the export is empty.

  - id: justify-tolerance
    title: Keep numeric tolerances tight, and justify any that the change loosens.
    concern: tests
    weight: 1.2
    why: A wide tolerance accepts the bug that the test is there to catch.
    lookFor: |
      Raised rtol, atol or thresholds
    cues: |
      rtol|atol|tolerance|assert-close|allclose
    examples:
      - That tolerance seems too high.

  - id: cheap-tests
    title: Keep tests cheap, with small inputs and a chosen few combinations.
    concern: tests
    weight: 1.15
    why: Every pull waits for the suite, on shared machines.
    antiPattern: The full product of several parameter lists
    lookFor: |
      Stacked parameter lists
      Large models or data where small ones would do
    cues: |
      reduce|fewer|limit|cut|trim|prune .. combination|combo|cases|tests|sizes|ut & @test|$tests|combination|combo
      how-long ... @test|tests|take & @test|$tests|ci
      smaller|tiny|small|lighter|dummy . model|input|size|dataset|weights & @test|$tests|ci
      slow* .. ci|tests|test-suite
      ci time|cost|resource|resources|budget
      combinatorial & @test|$tests
      overkill|over-kill|big|large|huge .. model|ci & $tests
      need|necessary|require* ... multi-gpu|multiple-gpus|gpus & $tests
      prune|shorten .. this|the . @test|tests
      estimated time & @update|adjust
    examples:
      - Can we use a smaller dataset in this test?

  - id: skip-unsupported-tests
    title: Mark each test with what it needs, and skip it only where that is missing.
    concern: tests
    weight: 1.15
    why: An unmarked test fails on other machines, and a broad skip means that it never runs.
    lookFor: |
      Tests that need particular hardware or packages and have no marker
    cues: |
      skipif|skip-if|pytestmark|pytest-mark|importorskip|xfail
      skip|skips|skipped|skipping .. @test|tests|if|when|on|unless|based & @test|$tests
      @test|tests .. skipped
      add|missing|need|needs .. mark|marker|marks & @test|$tests
    examples:
      - Skip this test when there is no GPU.

  - id: tests-run-in-ci
    title: Make sure that a CI job really runs the new tests.
    concern: tests
    weight: 1.2
    why: A test that no job selects protects nothing.
    lookFor: |
      New test files that no pipeline step matches
    cues: |
      add|added|enable|include|wire|register|move ... to|in|into|as .. ci|buildkite|nightly|test-list|test-suite|test-runner|test-pipeline|run-suite & @test|this|these|it|step
      @test|tests|this .. run|running|runs|covered|exercised .. in|on|by .. ci & $question
      register .. with|in|to . ci
      enable .. @test|tests on|in & ci|@please|should
      @update|add .. buildkite|test-pipeline|workflow .. include|run
    examples:
      - Does this test run in CI?

  - id: deterministic-tests
    title: Keep tests independent of timing, order and the network.
    concern: tests
    weight: 1.1
    why: A test that fails at random teaches everyone to ignore failures.
    antiPattern: Sleeping in a test to wait for something
    lookFor: |
      Sleeps, real clocks, unseeded randomness and state left behind
    cues: |
      sleep|settimeout|waitfortimeout & $tests
      @can|might|will|make|makes .. flaky|flake
      fake|mock|freeze . timer|clock|time
      restore|reset|clean-up|cleanup|teardown .. after|between & @test|$tests
      monkeypatch|tmp-path|t-cleanup|t-setenv & @use
      @instead . sleep|sleeping
      time-based . wait|waits
      timers|timeouts|sleeps & @avoid & $tests
      flakiness|flakyness
    examples:
      - A fixed delay will make this flaky.

  - id: fix-related-failures
    title: Find out whether a failing CI job is caused by the change, and fix it if so.
    concern: tests
    kind: approval
    weight: 1.25
    why: A failure waved through as flaky lands on everyone's next pull.
    lookFor: |
      Red jobs that cover the changed files and pass on the base branch
    cues: |
      fail|failing|failure|failures|failed|broken|error|errors .. @be|@seem|likely|probably .. related|relevant|legit*|real|caused-by
      fail|failing|failure|failures|broken ... due-to|caused-by|because-of|related-to|from this|your|these|the pr|change|changes
      this|change|pr . break|breaks|broke .. @test|tests|ci|build
      fix .. failing|broken . @test|tests
      @test|tests .. @be . broken|failing & $tests
      not-failing|pass|passes|passing on main
      @test|tests|ci .. keep|keeps|still|currently|also . failing|fail|fails & this-pr|ptal|@please|need*|look
      may|might|could be caused by your|this
      failure .. might|may|could be related
      caused|causes .. @test|tests . failing|fail|failure
    unless: |
      unrelated|not-related|not-caused|flaky|pre-existing|not-seem
      merge .. main|latest
    examples:
      - The failures look related to this change.

  - id: show-it-works
    title: Say in the description how you tested the change, with the commands and their results.
    concern: tests
    kind: approval
    weight: 0.95
    why: A reviewer cannot run every configuration, and CI does not either.
    lookFor: |
      A test plan with output
      Each mode that the change claims to support
    cues: |
      test plan|result|results|report & @show|@please|missing
      have|did @we . tested|test|verified|verify|run|validated
      has ... been tested
      have|did @we tried|try .. running|testing|with|on|it
      @can . @we . test|validate this|it|with|on|locally
      share|post|provide|attach|paste|add|include .. validation-result|verification|screenshot|screenshots|recording|sample-output|test-result|test-output
      how .. tested|verified|test-this
      @please . test|verify|validate & locally|on|with|it
      post|paste|share|attach .. result|results|output of .. @test|tests|subtest
      run .. locally & paste|post|share
    unless: |
      $tests
    examples:
      - Have you tested this with a proxy?

  - id: reuse-test-fixtures
    title: Write tests with the project's fixtures and helpers, in the file where their subject is already tested.
    naming: Write tests with the project's fixtures and helpers ({names}), in the file where their subject is already tested.
    concern: tests
    kind: suggestion
    severity: low
    weight: 1.02
    why: Tests that share their set-up stay in step when it changes.
    lookFor: |
      A new test file beside one for the same module
      Set-up that a fixture already does
    cues: |
      @use|add|make|create|into .. fixture|fixtures|conftest|beforeeach
      put|move|add|merge|fold .. @test|tests ... existing|same . file|suite|test
      @instead .. new|another|separate . file & @test|$tests
      wrong file|folder|directory & @test|$tests
    examples:
      - Could this use the existing fixture?

  - id: isolate-external-services
    title: Replace external services in unit tests, and use the real object for everything else.
    concern: tests
    weight: 1.05
    why: A test that needs credentials cannot run everywhere, and one made of fakes proves nothing.
    lookFor: |
      Tests that call a network service
      Fakes of the project's own simple types
    cues: |
      @please|should|@can|let-us|make|need-to .. mock|mocked|stub
      why|@avoid|@instead|no-need .. mock|mocks|mocking|fake|faking
    examples:
      - Please mock the network call.

  - id: focused-tests
    title: Test one behaviour in each test, under a name that says which.
    concern: tests
    severity: low
    weight: 1.2
    why: A failure should say by its name what broke.
    lookFor: |
      Tests with conditionals, or with several unrelated assertions
    cues: |
      split|break|broken|separate|own .. @test|tests & split|break|broken|make|into
      test . name|names|title|description & describ*|clear*|longer|say*|match*|reflect*
      name of the test
      测试名
    examples:
      - These should be split into separate tests.

  - id: test-placement
    title: Put a test in the folder and the CI stage that suit what it covers and the hardware that it needs.
    concern: tests
    weight: 1.25
    why: The place of a test decides when it runs, on what machine, and who finds it.
    lookFor: |
      New test files, and the suite or stage that lists them
    cues: |
      move|moved|put|place|belong ... @test|tests & folder|directory|dir|under|stage|suite|file|into
      @test|tests ... should|can . be|go|live . in|under|moved|into & folder|directory|dir|stage|suite|file|$code
      move|moved|put ... to|into|under|in .. nightly|stage|per-commit|post-merge
    examples:
      - Please move this test under the integration folder.

  - id: no-redundant-tests
    title: Drop a test that repeats what another test already covers.
    concern: tests
    weight: 1.22
    why: A second test of the same thing costs time on every run and catches nothing more.
    lookFor: |
      A new test with the same set-up and assertions as an existing one
    cues: |
      @test|tests .. @be . already . covered|included|in|tested
      already covered|tested by|in & @test|tests|$tests
      @test|tests . @be . redundant|duplicated|unnecessary|not-needed|not-necessary
      do-not|no need .. this|these|a-separate|a-new|another . @test|tests
      @can|@please . @we . remove|drop|delete this|these . @test|tests
      @test|tests . really necessary|needed
      do-not-think .. @test|tests @be @needed
    examples:
      - This test is already covered by the end-to-end one.

  - id: test-behaviour
    title: Test what a caller can observe, through the public interface.
    concern: tests
    weight: 1.22
    why: A test of internals breaks on a harmless refactoring, and passes when the feature is broken.
    lookFor: |
      A test that imports an internal module, or matches the wording of a message
    cues: |
      implementation detail|details & @test|tests|testing|$tests
      internal|private . api|apis|@function|state & $tests
      public api|interface & $tests
      @test|testing .. behavior|behaviour .. @instead|not
    examples:
      - This tests an implementation detail.

  - id: precise-matchers
    title: Use the test framework's matcher that is made for the comparison.
    concern: tests
    severity: low
    weight: 1.1
    why: It says what differed when the test fails.
    lookFor: |
      A boolean assertion around a comparison
    cues: |
      @use . require|assert|expect|assertthat|pytest & $code & $tests
      errorcontains|erroris|assertraises|assertequal*|toequal|tobe|tothrow|assert-close|approx & @use|@instead|prefer
    examples:
      - Use `assertEqual` instead.
