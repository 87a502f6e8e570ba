# How mining reads a sentence of a review. docs/customising.md describes the cue language.

words:
  we: we you u
  can: can could would shall should may might will
  please: please pls plz kindly
  this: this these that those it they them
  be: is are was were be been being
  seem: seem look appear sound feel
  add: add adding include including put write provide leave insert attach
  show: show share sharing post posting report provide attach paste add adding include run running see give have collect get list
  remove: remove removing delete deleting drop dropping get-rid-of kill eliminate clean-up cleanup strip
  removed: removed deleted dropped gone eliminated cleaned-up
  move: move moved moving relocate* migrate put place placed live belong go
  use: use using reuse re-use call prefer switch-to leverage utilize adopt rely-on go-through
  avoid: avoid* do-not should-not let-us-not never no-need-to stop refrain not-a-fan rather-not must-not
  instead: instead-of rather-than in-place-of as-opposed-to in-favor-of
  needed: needed necessary required neccessary necessery
  needless: unnecessary unneeded redundant needless superfluous useless pointless not-needed not-necessary not-required
  update: update updating updated fix correct adjust revise reword rewrite change amend
  check: check checking checked assert asserting guard guarded validate validating verify ensure enforce make-sure reject require
  raise: raise raising throw throwing error-out fail crash abort reject
  function: function func fn method helper routine
  code: code logic function method helper class block implementation file snippet line kernel component
  test: test testcase test-case unittest ut spec
  comment: comment note remark
  docs: doc documentation readme guide docsite wiki manual
  error: error exception err failure
  log: log logging logger logged print printing
  option: flag option env-var* environment-variable env envvar config knob setting switch toggle cli-arg*
  argument: param parameter arg argument kwarg field flag property attribute
  result: result number score metric data report comparison figure measurement
  verb: >
    add adjust align annotate apply assert avoid bump cache call cast catch change check clarify clean close combine compare
    compute consider consolidate convert copy cover create declare define delete derive describe disable document drop emit enable
    encode ensure escape explain export expose extend extract factor fetch fix fold follow format gate give guard handle hoist
    implement import include inject inline keep leave limit link load log make mark measure mention merge migrate mock move name
    normalize parametrize parse pass pick pin place prefer prefix preserve propagate put raise read record reduce refactor register reject
    release remove rename replace require reset resolve restore restrict return reuse revert reword rewrite route run sanitize seed send set
    share simplify skip sort specify split stick store switch take test thread throw track treat try unify update use validate verify wrap write

signals:
  # The sentence asks for something.
  request: |
    @please
    @can . @we
    ^ can|could|shall|should
    ^ would .. be|make|it
    @we . may|might . want|need|use
    maybe|perhaps . @verb
    @we can @verb
    let-us
    @we . should|must|need-to|have-to|ought|want-to|could|can-just|can-also|can-use|can-remove
    should|must|need-to|needs-to|needs-a|needs-an|ought-to|has-to
    suggest*|recommend*|consider|propose|prefer|why-not|how-about|what-about|make-sure|be-sure|remember-to|forget
    would|might|may|could . be . nice|good|great|better|best|helpful|useful|cleaner|clearer|simpler|worth|safer|easier|interesting
    better-to|best-to|good-to-have|nice-to-have|worth|no-need|would-like|would-rather|would-love
    is-it-possible|any-chance|do-you-mind|would-you-mind|is-there . way
    i-would|i-wonder|wondering
    can . be . @removed|moved|simplified|replaced|merged|inlined|shared|reused
    请|建议|应该|也要|需要|能否|可以|最好|麻烦|不要|是否
  # It asks outright, where "should" may only be a guess.
  appeal: |
    @please @verb|also|do-not|see|provide|post|show
    can|could|shall|should|would|why-do-not|why-not|why-are|do|have|did . @we
    do-you-think @we
    would|might . be . nice|good|great|better|best|helpful|useful|cleaner .. to|if
    ^ why|should|is-there|how-about|what-about
    i-wonder if|whether
    my|main|major|only|one|fundamental . concern
    do-not-like|not-a-fan|not-convinced
    i-think|i-feel|maybe|perhaps|imo .. we . should|can|could|need-to|had-better
    ^ we|you . should|need-to|have-to|must|could|might-need-to
    it-is better|best to
    i prefer|suggest|recommend|vote
    my suggestion
    do-not-think .. good-idea|should
    blocking until|on
    @be .. @needed & $question
  # The sentence opens with an order.
  imperative: |
    ^ @verb
    ^ do-not|never|always @verb
    ^ missing|needs|need
  # The sentence states how things are done here.
  norm: |
    we always|never|usually|generally|typically|do-not|only
    convention|policy|house-rule|not-allowed|forbidden|deprecated|banned
    @instead
    ^ no|raw|bare
  question: |
    $question
    ^ why|what|how|where|which|is-there|is-this|is-it|are-these|do-we|does-this|does-it
    not-sure why|if|whether|about|what|this
    curious|do-not-understand|confused
  # The sentence finds fault.
  objection: |
    with|after|from|on this pr|change|branch & error|fail*|issue|issues|overflow|wrong|hang*|broken
    works|fine|passes .. on|with main|master
    does-not|do-not happen|occur|see .. without this
    not getting|working|seeing .. output|result|results
    break|broke|breaking|crash*|leak*|race|wrong*|incorrect*|misleading|confusing|unclear|hack|hacky|intrusive|risky|dangerous|unsafe
    concern*|worried|worry|not-a-fan|not-convinced|do-not-like|do-not-think|problematic|footgun|silently
    slower|regress*|worse|expensive|overhead
    missing|missed|unused|redundant|unnecessary|duplicated|duplicate|outdated|stale|typo
    will|would . fail|cause|raise|throw|hang
    does-not . work|handle|match|cover|check|include
    fail*|failure .. related|caused-by|due-to-this
  # Logistics and support, whatever their grammar.
  chatter: |
    rebase|rebased|rebasing|merge-conflict*|conflicts|dco|sign-off|signed-off|precommit|pre-commit|force-merg*|automerge|auto-merge|rerun|re-run|retrigger*|retry*-ci
    merge|merged|sync|pull|update .. main|master|upstream|trunk|develop
    @can . @we .. merge|land|approve|review|ship|close .. pr|this|it
    @can . @we .. review|approve
    @please . merge|review|approve|take-a-look|have-a-look|take-another-look|help
    take|have . look
    ^ cc
    merge main|master
    ptal|ping|eta|any-update*|any-progress|any-news|any-plan|blockers|bump-this
    when .. merge*|release*|land*|available
    flaky|unrelated|not-related & ci|fail*|test|error
    fix|resolve|check|address|solve .. ci|lint*|build-failure|pipeline-failure
    lint* error|errors|failure|failures
    fail|fails|failing|failed|failure|failures|broken .. on|in|from . main|master|nightly
    ci .. green|passes|passed|pass|running|red|happy|finish*
    run|enable|trigger|see .. ci
    address|resolve|see|check-out|reply-to|try .. comment|review|feedback|suggestion|nit
    @please address|resolve|check|fix this & $short
    let-me-know|lmk|feel-free|will-review|will-take|will-look|get-back-to
    left|leave|added|have|had|just|only|some|few|couple|minor .. comments|nits|notes|questions|suggestions|thoughts
    ready-to-merge|ready-for-review|good-to-go|good-to-merge|good-to-land|let-us-merge|let-us-land|let-us-get-this|merging
    how .. install|deploy|reproduce
    i|we . got|get|met|hit|encounter*|ran-into|am-getting|am-seeing .. error|issue|following|problem
    discuss* offline
    ok|okay|fine|happy|good .. with|to . merg*|land*
    @we|they|it . can|could|should|will . be . merge*|land*
    what is left
    slack|discord|wechat|label|labels & ping|reach|add|remove*|dm|message
    @can . @we try . now|again|this|with|setting|running|$code
    try ... and see if
    which|what . gpu|version|machine|model|command|hardware .. you . use|used|using|run|running
    mind sharing
    do-you-mean the|that
    looking-forward
    hold-up|across-the-line
    ^ inline findings|comments|notes
    ^ will|let-me|i-will|i-can|we-will . @verb|look|review|comment|approve|accept|work|do|double-check|figure|investigate|give|have
    wait|waiting .. for .. ci|review|approval|merge*
    unblock*|auto-merg*|in-a-bit|asap
    @can . @we .. share|provide|send .. command|commands|log|logs|script|setup|environment|env|steps|repro*
    sorry|apolog* .. delay*|late|missing|slow|wait
    合并|辛苦|谢谢|感谢
  # Thanks and assent. It is chatter unless the sentence also makes a point.
  courtesy: |
    thank*|thx|ty|appreciate*|congrat*|welcome|kudos|cheers
    lgtm|sgtm|approv*|ship-it
    look*|sound*|seem* .. good|great|fine|reasonable|clean|solid|ok|okay|nice|right|better|correct
    nice|great|good|awesome|excellent|amazing|cool|neat|beautiful|love|perfect & $short
    nice|great|good|awesome|excellent|amazing|solid work|job|catch|find|idea|point|call|cleanup|stuff|improvement
    make sense
    got-it|gotcha|i-see|understood|fair-enough|never-mind|nvm|my-bad|no-worries|no-problem|you-are-right
    ^ ok|okay|yes|yep|yeah|sure|agreed|agree|done|fixed|ack|right|true|indeed|1|wow|lol|haha|ah|oh|sorry|updated|resolved & $short
  # The sentence tells what its writer did or saw.
  report: |
    i|we . ran|tested|verified|validated|confirmed|measured|reproduced|benchmarked|tried|pushed|fixed|added|updated|checked
    ^ ran|tested|verified|validated|confirmed|measured|reproduced|benchmarked|fixed|added|updated|running
    here is|are
    test|tests|check|checks|validation|regression|run|ci .. passed|succeeded|completed
    i-will|we-will|i-am-going|i-am-working
    thank* for
    i|we have|can . ran|run|tested|verified|confirm*|updated|added|refactored|changed|fixed|removed
    ^ confirming|verifying|just-verified|just-tested
    i-will|i-am|we-are . @verb|doing|fixing|trying|working|help
    should be correct|fine|ok|okay|fixed|sufficient|enough|good|safe
  nit: |
    nit|nitpick*|non-blocking|not-blocking|not-a-blocker|no-big-deal|not-a-big-deal|up-to-you|feel-free-to-ignore
  ditto: |
    ^ ditto|same|likewise|similarly|similar|idem|同上
    ^ . here & $short & too|as-well|also
    ^ here|there & $short
    as|see above|below|before & $short
  # The author's answers.
  agreement: |
    done|fixed|addressed|resolved|updated|changed|removed|added|moved|renamed|reverted|applied|switched|replaced|refactored|deleted|wrapped|pushed
    good|nice|great|fair catch|point|idea|call|suggestion
    will . do|fix|update|change|remove|add|move|rename|address|revert
    you-are-right|makes-sense|agreed|i-agree|sounds-good|oops|my-bad|my-mistake
    ^ sure|ok|okay|ack|thanks|thank-you & $short
    已修改|已修复|好的|已经
  dispute: |
    do-not think|agree|believe|want|see
    disagree|intentional*|on-purpose|by-design|deliberate*|out-of-scope|not-worth|wontfix|will-not|would-rather
    prefer|like|want|going .. keep|leave
    keep*|leav* .. as-is
    not . possible|feasible|needed|necessary|applicable|an-issue|a-problem
    no-need|can-not-do|can-not-use|can-not-remove|still-need*|is-needed|is-required|is-necessary
    ^ no|nope
  # The reviewer takes the ask back, in the same comment or in a later one.
  retraction: |
    never-mind|nevermind|nvm|scratch-that|strike-that|forget-it|forget-what-i|i-take-that-back|i-take-it-back|i-was-wrong|false-alarm
    ignore|disregard . my . comment|suggestion|remark|question|nit|review
    ignore-me|disregard-that|disregard-this|please-disregard
    ^ . ignore this|that & $short
    i . misread|misunderstood|retract|withdraw
    当我没说|请忽略|看错了
  # The reviewer gives way, in answer to an author who has not agreed.
  concession: |
    my-bad|my-mistake|you-are-right|fine-as-is|fine-as-it-is|keep-it|leave-it|fair-enough|i-missed|i-overlooked|that-explains
  # A program signs its work.
  generated: |
    generated|written|reviewed|created|posted|produced with|by|using . claude|copilot|codex|chatgpt|gpt|gemini|cursor|coderabbit|devin|ai|llm|an-ai|an-llm & $short
    ^ generated|written|reviewed|created|posted|produced with|by|using . claude|copilot|codex|chatgpt|gpt|gemini|cursor|coderabbit|devin|ai|an-ai|an-llm
    co-authored-by claude|copilot|codex
    automated|ai-generated|auto-generated|ai-assisted . review|comment & this|here|note
    ^ automated|ai-generated|ai . review
    ^ pull-request-overview
    copilot reviewed

# What a reviewer wants done about the thing that stands for $name.
roles:
  use: |
    @use .. $name
    wrap*|convert*|replace*|swap*|change*|switch*|route* ... in|into|with|to|as|through|via|for . $name
    through|via|behind . $name
    get|take|read ... from . $name
    should|must|needs-to|has-to|could|can . be|take|accept|return|come-from|use|used .. $name
    why-not|how-about|what-about|we-have|there-is|already-have|needs|need|missing|requires|expected|try .. $name
    make|add|where-is|forgot|skips|bypass*|never-hits|never-calls|without .. $name
    must|should|needs-to|has-to|have-to be . with|in|by|from $name
    用|使用|通过|改成|改为|换成|放在|加|调用 .. $name
    $name 漏|包
    ^ . $name . @please|here|instead|again|too
    $name @instead|instead
    $name .. exists|is-for|does-this|handles|already|convention|is-the-way|should-be-used
  avoid: |
    @instead . $name
    @instead using|calling . $name
    avoid*|never|stop|no-more|refrain-from|get-rid-of|remove|drop|delete . $name
    do-not|should-not|let-us-not|never|must-not|can-not|avoid*|stop use|using|call|calling|import|importing|rely-on . $name
    replace|swap . $name with|by|for
    $name . @be . deprecated|banned|forbidden|discouraged|not-allowed|unsafe
    ^ no $name
    why @this @be $name @instead
    why @be @this $name @instead
    do-not-need ... $name
    不要|别|避免|禁止 .. $name
  update: |
    add|added|adding|regist*|list*|declar*|document*|mention*|includ* ... to|in|into . $name
    update|updating|bump|regenerate|rerun .. $name
    $name .. needs|should|must . updat*|entry|bump*|line
    forget|missing ... $name
    add . $name entry|line|note
  move: |
    @move ... to|in|into|under .. $name

# What makes a reviewer's sentence fit or unfit to be a title.
traits:
  # It cannot be understood without the diff, or without the sentence before it.
  leans: |
    ^ this
    these|those|here|above|below|ditto|aforementioned|former|latter|hier|ici|aqui|aquí|这里|这个|ここ|здесь
    ^ it|its|they|them|their|that|there|both|same|similar*|likewise|and|but|or|so|then|also|otherwise|because|since|which|yes|yeah|no-but|ok|okay|oh|ah|hm*|well|right|alternatively|instead|however|although|though|thus|hence|therefore|plus|e-g|i-e|eg|ie|for-example|for-instance|as-a-result|in-that-case|if-so|if-not|see|like|again|either|even|not|sure|sorry|better
    ^ .. it|them|they
    ^ in-fact|moreover|separately|by-the-way|just-as
    ^ will|assum*|at-least
    this line|branch|block|code|function|method|one
    same in|for|as
    if you|we
    therefore|anyway|anyways|that-way
    do|does|did|is|was|be|like|with|for|of|about|than|in|on that
    the same|other|rest|previous|next|following|first|second|last
    line|lines $number
    my|your|his|her|he|she|on-one-hand|another
  # It points at the commented code, which only a lesson may do: that is filed under its place.
  points: |
    this
  hedges: |
    i|me|may|imo|imho|afaik|afaict|afaiu|iirc|interesting|happy-to|maybe|perhaps|probably|possibly|apparently|@seem|might|guess|not-sure|wonder*
  # It tells how the pull stood, or what its writer made of it, that day.
  passing: |
    currently|current|existing-tests|now|still|yet|no-longer|anymore|already-been|today|previously|recently|follow-up|followup|pr|commit|rebase*|thank*
    in-the-future|for-now|at-some-point
    should be correct|fine|ok|okay|sufficient|enough
    not-sure-why|do-not-think|do-not-know|i-noticed|lgtm
    was|were|had|did|would|and-add|has-been|have-been
  # It gives a cause, a consequence or a limit, as a fact worth keeping does.
  explains: |
    because|since|so|otherwise|therefore|unless|until|once|when|whenever|if|before|after|while|whereas|but
    silently|only|never|always|every|must|can-not|does-not|do-not|will-not|already|requir*|assum*|ignor*|expect*|guarantee*|rely|relies|depend*

# Words that point to a concern, for feedback that matches no check or several.
concerns:
  correctness: |
    bug|wrong|incorrect|correct|correctly|correctness|break|broken|crash|race|overflow|mismatch*|safe|unsafe|guarantee*
    edge-case|corner-case|what-happens|what-if|what-will-happen|is-this-right|are-you-sure|always-true
    shape|dtype|stride|index|indices|offset|padding|rank|accuracy|precision|nan|null|none|empty|zero|negative
    work|works|support|supported|compatible .. with|on|for & $question
    should-not this|it|we|that & $question
    is .. right|correct|expected|accurate|true|intended & $question
    assum*|always|never|only-works|does-not-work|will-not-work|may-not-work|handle|handled|account-for
    should be & $short
  tests: |
    @test|tested|testing|coverage|fixture|mock*|pytest|parametri*
    @test|tests & $tests
    测试|单测|用例
    $tests
    assert*|case|cases|check|skip*|cover*|size|shape|model|run & $tests
    ci
  performance: |
    perf|performance|slow*|fast*|speed*|latency|throughput|overhead|expensive|cheap*|efficien*|optimi*|benchmark*|profil*
    memory|allocat*|copy|copies|cached|caching|sync|hot-path|bottleneck|tune|tuning|tuned|cost|paralleliz*|fuse|overlap*|vectoriz*|bandwidth
    perf|performance|faster|slower|speedup|latency|throughput|overhead
    $benchmarks
    性能
  api: |
    api|interface|signature|public|expose*|deprecat*|backward*|breaking|endpoint
    env-var*|environment-variable|env|envs|environ|cli|flag|option|default|configurable|opt-in|server-arg*|knob
    way-to|option-to|able-to disable|enable|configure|override|turn
    user .. set|pass|specify|enable|configure
    兼容|废弃|接口
  architecture: |
    refactor*|abstract*|reuse|duplicat*|separate|generic|general*|design|layer-of|belong|couple*|coupling|encapsulat*|subclass*|inherit*
    move|moved|moving|extract|split|merge|unify|combine|consolidate|util|helper|base-class|module|structure
    why .. need|needed|necessary|change|changed|here|not
    @needed|@needless & $question
    do-we . need
    why .. remove|removed|delete|deleted|keep|add|added
    @can . @we . remove|delete|drop|get-rid-of|keep
    @we . can|could|should . remove|delete|drop|get-rid-of
    no-need|not-needed|not-necessary|do-not-need|should-not-need
    @we|just . can|could . use|get|reuse|re-use|call|override|import
    why-not . use|using|just
    @move ... to|into|under|outside|out
    directory|subdirectory|folder|file|files & create|put|new|separate|organi*
    simpl*|complex*|cleaner|hack|hacky|follow-up|followup|scope|approach|instead
    centrali*|responsib*|gross|ugly
    抽出|抽一个|复用|封装
  error-handling: |
    assert|asserts|assertion & @remove|add|need|have|why|rm
    @error|raise|throw|catch|except|assert|asserts|assertion|fallback|fall-back|validat*|warn*|retry|panic
    @log|message|msg
    crashing|fail-hard|fail-fast|fail-loudly|stack-trace
    报错|异常
  documentation: |
    @docs|docstring|document*|comment|comments|description|example|clarif*|mention|wording|sentence|link|recipe|tutorial|say|saying
    add|leave .. note
    in|to . document|@docs
    pr title|description
    rename .. pr
    what .. mean|means|stand-for & $question
    文档|说明
    $docs
    $docs & @we|@please|this|the|is|to
    $docs & @verb|say|said|note|should|not
  security: |
    secur*|vulnerab*|inject*|sanitiz*|secret|credential|password|untrusted|pickle|attack*|xss|csrf|permission|auth*
  style: |
    name|naming|rename*|named|format*|indent*|whitespace|blank-line|newline|style|lint*|import|imports|type-hint*|annotat*
    unused|dead|leftover|cruft|magic|readab*|consisten*|convention|const|idiomatic
    name|call this|it|these
    typo|spelling|comma|commas|space|spaces|parenthes*|yapf|ruff|alignment-of
    more . readable|explicit|understandable|intuitive|concise
    read|reads better|easier
    would|might be . clearer|more-clear
    easier to read|scan|search|grep
    be written like|as
    @be equivalent to
    we do-not . use & $code
    good|better|bad name
    命名|名字|格式|可读
    @remove|@removed & $short
