# Detectors for the checks whose fault a diff can show. docs/rules.md explains the kinds.
# A detector fires only once history has made its check a rule. It must be right nearly every time: where the same code is
# often fine, it is narrowed or made a question. Each has cases in test/review/catalogue-cases.yaml.

checks:
  - id: remove-leftovers
    detectors:
      - kind: call
        callee: print|pprint\.pprint
        without: file\s*=
        paths: &library-python
          - "*.py"
          - "!{test,tests,testing,example,examples,benchmark,benchmarks,bench,scripts,tools,docs,recipes,demo,apps,ci,cli}"
          - "!.*/**"
          - "!{test_*,*_test,conftest,setup,__main__,cli,*_cli,collect_env,bench*}.py"
        unlessFile: __name__ == .__main__.|\b(argparse|click|typer)\b
        notInside: (?i)def \w*(print|show|dump|report|summary|main)|if .*(verbose|debug)
        unless: "noqa: T20"
        severity: low
        message: "`print` in library code writes to every user's stdout, and cannot be switched off."
        fix: Delete it, or use the module's logger.
      - kind: call
        callee: breakpoint|i?pu?db\.set_trace
        paths: ["*.py"]
        severity: high
        message: A breakpoint stops the process until someone types at its terminal.
        fix: Delete it.
      - kind: call
        callee: console\.(log|debug)
        # In some programs console.log is the logger, so only what looks like a probe counts.
        with: '^(["''][\w.]+:? ?["''], )?[\w.]+$|^\{|^JSON\.|(?i:\b(debug|here)\b)|>>>|===|\*\*\*'
        paths:
          - "*.{js,jsx,ts,tsx,vue,svelte}"
          - "!{test,tests,__tests__,example,examples,benchmark,benchmarks,scripts,tools,docs,bin,cli,commands}"
          - "!.*/**"
          - "!*{.test,.spec,.config,.stories,cli,logger}.*"
        unlessFile: '^#!|process\.argv'
        unless: eslint-disable|biome-ignore
        notInside: (?i)if .*(verbose|debug)
        severity: low
        message: "This looks like a debugging probe, and it reaches every user's console."
        fix: Delete it, or use the project's logger.
      - kind: added-line
        pattern: ^\s*debugger;?$|\b(it|test|describe)\.only\(|\bdbg!\(
        paths: ["*.{js,jsx,ts,tsx,rs}"]
        severity: medium
        message: This is a debugging aid, which changes how the code or its tests run.
        fix: Delete it.
      - kind: added-line
        pattern: '^\s*# ?((self\.[\w.]+ = \w|return \w+[(.\[]|print\(|logger\.\w+\(|from [\w.]+ import \w).*[\w)\]]|import [a-z_][\w.]*( as \w+)?)$'
        in: comments
        paths: ["*.py", "!{example,examples,docs}"]
        unless: '(?im)^\s*#.*(\b(e\.g|example|usage|uncomment|equivalent|instead|original|upstream)\b|:$)'
        severity: low
        message: This code is commented out.
        fix: Delete it; the history keeps it.

  - id: no-swallowed-errors
    detectors:
      - kind: syntax
        language: python
        rule:
          kind: except_clause
          regex: '^except\s*((Base)?Exception(\s+as\s+\w+)?)?\s*:'
          # Each statement does nothing, or puts an empty value in place of the result.
          has:
            kind: block
            not:
              has:
                regex: "[^;]"
                not:
                  any:
                    - { kind: comment }
                    - { regex: '^(pass|continue|\.\.\.|return)$' }
                    - { regex: '^(return |[\w.]+ = )(None|\{\}|\[\]|\(\)|["'']{2})$' }
          not:
            any:
              - inside: { kind: try_statement, regex: "(?i)best.effort|noqa|nosec" }
              - inside: { follows: { kind: comment, regex: "(?i)best.effort" } }
              # A short block that tries an optional dependency, or releases something.
              - follows:
                  kind: block
                  stopBy: end
                  has: { regex: '^(import|from) |^[\w.]+\.(close|shutdown|unlink|terminate|kill)\(\)$' }
                  not: { has: { nthChild: 3 } }
              - inside:
                  stopBy: { kind: function_definition }
                  any:
                    - { kind: finally_clause }
                    - { kind: except_clause }
                    - kind: function_definition
                      has:
                        field: name
                        regex: "(?i)__del__|__exit__|close|shutdown|clean_?up|teardown|stop|kill|terminate"
        paths: *library-python
        severity: medium
        message: Every exception is dropped here with no log, so a real bug looks like success. Catch those that you expect.
      - kind: added-line
        pattern: '^\s*except:'
        unlessBody: \braise\b
        paths: ["*.py"]
        severity: medium
        message: A bare `except` also catches `KeyboardInterrupt` and `SystemExit`.
        fix: Name the exceptions that you expect.
      - kind: added-line
        pattern: 'catch ?(\([\w .:&]*\))? ?\{\}|\.catch\(\(\w*\) => \{\}\)'
        unless: //|/\*
        paths: ["*.{js,jsx,ts,tsx,java,kt,cs,cc,cpp,cu}", "!{test,tests,__tests__}", "!*.{test,spec}.*"]
        severity: medium
        message: The error is dropped, with no log and no reason given.
        fix: Handle or log it, or say in a comment why it cannot matter.
      - kind: syntax
        language: typescript
        rule: &empty-catch { kind: catch_clause, regex: "^catch", has: { field: body, regex: '^\{\s*\}$' } }
        paths: &untested ["!{test,tests,__tests__}", "!*.{test,spec}.*"]
        severity: medium
        message: The error is dropped. Handle or log it, or say in a comment why it cannot matter.
      - kind: syntax
        language: javascript
        rule: *empty-catch
        paths: *untested
        severity: medium
        message: The error is dropped. Handle or log it, or say in a comment why it cannot matter.
      - kind: syntax
        language: java
        rule: *empty-catch
        paths: *untested
        severity: medium
        message: The error is dropped. Handle or log it, or say in a comment why it cannot matter.

  - id: raise-not-assert
    detectors:
      - kind: added-line
        pattern: ^\s*assert (False|0)\b
        paths: *library-python
        severity: low
        message: "`assert False` vanishes under `python -O`, and the code then runs on."
        fix: Raise `ValueError` or `NotImplementedError`.
      - kind: added-line
        pattern: '^\s*assert [^"]*\b(args\.\w+|(request|req|\w*params)\.(height|width|size|seed|fps|format|voice|language|temperature|top_\w|n|\w*steps|num_(frames|images\w*))) *(<|>|==|%|in )|^\s*assert .*"[^"]*(?i:unsupported|not supported|only supports?|please )'
        paths: *library-python
        severity: medium
        message: An `assert` checks something that a user can get wrong. It vanishes under `python -O`, and reads as a crash.
        fix: Raise `ValueError`, with the value and what is allowed.

  - id: platform-interface
    detectors:
      - kind: added-line
        pattern: '\.cuda\(\)|(\.to\(|\bdevice ?= ?|torch\.device\()f?["'']cuda(:[^"'']*)?["'']'
        paths: &portable-python
          - "*.py"
          - "!{test,tests,example,examples,benchmark,benchmarks,scripts,tools,docs,platforms,csrc}"
          - "!*{cuda,gpu,nccl,triton,flash,cutlass}*"
        unless: &asks-for-cuda is_cuda|cuda\.is_available|(==|!=|in) \(?["']cuda|is_rocm
        notInside: is_cuda|cuda\.is_available|== ["']cuda|(?i:cuda_?graph)|def \w*cuda
        severity: medium
        message: The device is fixed to CUDA, so this fails on every other back end.
        fix: Take the device from the input, the model or the platform layer.
      - kind: call
        callee: torch\.cuda\.(synchronize|empty_cache|current_device|set_device|device_count|mem_get_info|get_device_capability|max_memory_allocated|reset_peak_memory_stats)
        paths: *portable-python
        unless: *asks-for-cuda
        notInside: is_cuda|cuda\.is_available|== ["']cuda|def \w*cuda
        unlessFile: CUDAGraph
        severity: medium
        message: "`torch.cuda` is called with no check of the platform, so this fails on every other back end."
        fix: Call the platform layer's equivalent.

  - id: no-host-sync
    detectors:
      - kind: added-line
        pattern: \.(item|tolist|cpu)\(\)
        inside: (?i)^for \w+(, \w+)? in .*(timesteps|sigmas|\bsteps\b|num_\w*steps)
        notInside: (?i)if .*(debug|log|profil|verbose)
        unless: (?i)cpu\w*\.|_np\b|sync
        paths: *library-python
        severity: medium
        message: This copies a value to the host on every step of the loop, and waits for the device each time.
        fix: Keep the value on the device, or read it once outside the loop.
      - kind: added-line
        pattern: \.(max|min|sum|mean|any|all)\(\)\.item\(\)|torch\.cuda\.synchronize\(
        inside: ^def (forward(_cuda|_native)?|apply)\(
        notInside: (?i)if .*(debug|log|profil|verbose)
        unless: (?i)cpu\w*\.|_np\b|#.*sync
        paths: *library-python
        severity: medium
        message: This makes the host wait for the device in every forward pass.
        fix: Compute it on the device, or pass it in from where it is known on the host.

  - id: seeded-generation
    detectors:
      - kind: call
        callee: torch\.(cuda\.)?manual_seed(_all)?|(np|numpy)\.random\.seed|random\.seed
        unless: fork_rng
        notInside: (?i)def \w*seed|fork_rng
        paths: *library-python
        severity: medium
        message: This seeds the generator of the whole process, which every other request draws from too.
        fix: Make a `torch.Generator` for the request, and pass it to each draw.
      - kind: call
        callee: torch\.(randn|randn_like|multinomial)
        without: generator\s*=|\*\*
        inside: (?i)^def \w*(latent|noise|sample|generate|denois|diffuse)
        notInside: (?i)dummy|warm|profil|generator is None
        paths: *library-python
        severity: medium
        message: This draws from the global generator, so the request's seed does not decide the output.
        fix: Pass the request's generator as `generator=`.

  - id: safe-deserialization
    detectors:
      - kind: call
        callee: (pickle|cloudpickle|dill|marshal)\.loads?|joblib\.load
        without: \.dumps\(
        paths: &shipped-python ["*.py", "!{test,tests}", "!{test_*,conftest}.py"]
        unless: nosec|noqa
        severity: high
        message: Unpickling runs whatever code the data names.
        fix: Use JSON, msgpack or safetensors, or an unpickler with an allow-list.
      - kind: syntax
        language: python
        rule:
          pattern: yaml.load($TEXT)
          not: { inside: { kind: module, stopBy: end, regex: ruamel } }
        fix: yaml.safe_load($TEXT)
        paths: *shipped-python
        severity: high
        message: This YAML loader can construct arbitrary Python objects.
      - kind: call
        callee: yaml\.(load|load_all|unsafe_load)
        without: Safe|BaseLoader
        unlessFile: ruamel
        paths: *shipped-python
        severity: high
        message: This YAML loader can construct arbitrary Python objects.
        fix: Use `yaml.safe_load`.
      - kind: call
        callee: (np|numpy)\.load
        with: allow_pickle\s*=\s*True
        paths: *shipped-python
        severity: high
        message: "`allow_pickle=True` lets the file run code."
        fix: Store plain arrays, and leave `allow_pickle` off.
      - kind: call
        callee: .*\.from_pretrained
        with: trust_remote_code\s*=\s*True
        paths: *library-python
        severity: medium
        message: "`trust_remote_code=True` runs the model repository's code whether or not the user agreed."
        fix: Pass on the user's own setting.

  - id: prevent-injection
    detectors:
      - kind: call
        callee: subprocess\.\w+
        with: ^(f["'].*\{|[^,]*(\.format\(|["'] [+%] )).*shell\s*=\s*True
        paths: *shipped-python
        severity: high
        message: A value is pasted into a shell command.
        fix: Pass the arguments as a list, without `shell=True`.
      - kind: call
        callee: os\.(system|popen)
        with: ^f["'].*\{|\.format\(|["'] [+%] \w
        paths: *shipped-python
        severity: high
        message: A value is pasted into a shell command.
        fix: Use `subprocess.run` with a list of arguments.
      - kind: call
        callee: eval|exec
        without: ^["'][^"']*["']$
        unless: nosec|noqa
        paths: *library-python
        severity: high
        message: Text is run as Python.
        fix: Parse it with `ast.literal_eval` or `json.loads`, or look the name up in a table.
      - kind: added-line
        pattern: (?i)\.execute\(f["']+\s*(select|insert|update|delete)\b.*(=|like) ?'?\{
        paths: *shipped-python
        severity: high
        message: A value is pasted into SQL.
        fix: Bind it as a parameter.

  - id: no-secrets
    detectors:
      - kind: added-line
        pattern: '\b(gh[pousr]_[A-Za-z0-9]{36}|hf_[A-Za-z0-9]{34}|AKIA[A-Z0-9]{16}|xox[bp]-[0-9]{10}-[\w-]{20,})\b'
        in: anywhere
        unless: (?i)example|xxxx|fake|dummy
        paths: ["!{test,tests,__tests__,fixtures}", "!*{.test,.spec,_test}.*"]
        severity: critical
        message: This has the shape of a live credential.
        fix: Revoke it, and read it from the environment.

  - id: make-configurable
    detectors:
      - kind: added-line
        pattern: '["''=\s]/(home|Users|mnt|scratch|data\d+)/[\w.-]+/'
        in: strings
        unless: (?i)/(home|users|mnt|scratch|data\d+)/(user|username|you|me|runner|ubuntu|node|app|foo|path|data|models?)/
        paths: ["*.{py,sh,js,ts,go,rs,yaml,yml}", "!{test,tests,__tests__}", "!*{.test,.spec,_test}.*", "!.*/**"]
        severity: medium
        message: This path exists on one person's machine.
        fix: Take it from an argument or the config.

  - id: bound-waits
    detectors:
      - kind: call
        callee: requests\.(get|post|put|patch|delete|head)|urllib\.request\.urlopen
        without: timeout|\*\*
        paths: *library-python
        severity: medium
        message: With no timeout, this call waits for ever on a server that stops answering.
        fix: Pass `timeout=`.

  - id: no-blocking-in-async
    detectors:
      - kind: call
        callee: time\.sleep|requests\.(get|post|put|patch|delete)|urllib\.request\.urlopen|subprocess\.(run|call|check_output|check_call)
        inside: ^async def
        notInside: ^def
        paths: *library-python
        severity: high
        message: This blocks the event loop, and with it every other request.
        fix: Await the asynchronous equivalent, or use `asyncio.to_thread`.
      - kind: syntax
        language: python
        rule:
          kind: call
          has: { field: function, regex: '^asyncio\.(create_task|ensure_future)$' }
          inside: { kind: expression_statement, regex: '\)$' }
        paths: *library-python
        severity: medium
        message: Nothing holds this task, so it can be collected before it ends, and its exception is lost. Keep it and await it.

  - id: no-shared-mutation
    detectors:
      - kind: syntax
        language: python
        rule:
          any: [{ kind: default_parameter }, { kind: typed_default_parameter }]
          has: { field: value, regex: '^(\[\]|\{\}|(set|list|dict)\(\))$' }
        paths: *shipped-python
        severity: low
        message: A mutable default is made once, and shared by every call. Default to `None`, and make the value in the function.

  - id: time-handling
    detectors:
      - kind: added-line
        pattern: \btime\.time\(\) - _?\w*(start|begin|t0)
        paths: *library-python
        severity: low
        message: A duration is taken from the wall clock, which can jump.
        fix: Use `time.monotonic()` or `time.perf_counter()`.
      - kind: call
        callee: datetime(\.datetime)?\.(utcnow|utcfromtimestamp)
        paths: ["*.py"]
        severity: low
        message: This gives a time with no zone, which later code takes for local time.
        fix: Pass `timezone.utc` to `datetime.now` or `datetime.fromtimestamp`.

  - id: track-todos
    detectors:
      - kind: added-line
        pattern: '(#|//|/\*) ?(TODO|FIXME|XXX)(:| [^(]|$)'
        in: comments
        unless: '#\d{2,}|https?://|[A-Z]{2,}-\d+'
        paths: &code ["*.{py,c,h,cc,cpp,hpp,cu,cuh,js,jsx,ts,tsx,go,rs,java,kt,rb,sh}"]
        severity: low
        message: This TODO has no owner and no issue.
        fix: Do it now, or link the issue that tracks it.

  - id: no-suppressed-lint
    detectors:
      - kind: added-line
        pattern: '# (noqa|ruff: noqa|type: ignore|mypy: ignore-errors)\s*$|// @ts-(ignore|nocheck)\s*$|eslint-disable(-next-line|-line)?\s*(\*/)?\s*$|//nolint\s*$'
        in: comments
        paths: *code
        severity: low
        message: This silences every warning, not just the one at hand, and gives no reason.
        fix: Fix the warning, or name its code and say why it is wrong here.

  - id: type-annotations
    detectors:
      - kind: added-line
        pattern: '\bas any\b|: any\b'
        unless: eslint-disable|biome-ignore
        paths: ["*.{ts,tsx}", "!{test,tests,__tests__}", "!*.{test,spec,d}.*"]
        severity: low
        message: "`any` switches type checking off for whatever it touches."
        fix: Name the type, or use `unknown` and narrow it.

  - id: imports-at-top
    detectors:
      - kind: added-line
        pattern: ^\s+(import (os|re|sys|json|time|math|copy|functools|itertools|inspect|logging|threading|asyncio|base64|io)|from (typing|collections|pathlib|dataclasses|functools|contextlib) import .*)$
        inside: ^(async )?def
        paths: *library-python
        severity: low
        message: A module of the standard library is imported inside a function, where it is neither optional nor circular.
        fix: Move the import to the top of the file.

  - id: detect-from-config
    detectors:
      - kind: added-line
        pattern: '["''][\w./-]+["''] (not )?in (str\()?[\w.]*\b_?(model_name|model_path|model_id|model_name_or_path|name_or_path|model)\)?\.lower\(\)'
        paths: *library-python
        severity: medium
        message: The model is recognised by its name, so a renamed or local copy behaves differently.
        fix: Decide from the model's config.

  - id: load-every-weight
    detectors:
      - kind: added-line
        pattern: ^\s*[\w.]+\.load_state_dict\(.*strict ?= ?False
        paths: *library-python
        severity: medium
        message: With `strict=False` and the result dropped, a missing weight keeps its random value and nothing says so.
        fix: Load strictly, or check the missing and unexpected keys that the call returns.

  - id: integer-overflow
    detectors:
      - kind: added-line
        pattern: \b(int|int32_t|uint32_t) (const )?\w*(offset|idx|index)\w* = [^;]*\b(blockIdx\.\w|token_idx|row) \* \w*(stride|hidden|size)
        unless: int64|size_t
        paths: ["*.{cu,cuh,hip}"]
        severity: medium
        message: An offset into a tensor is computed in 32 bits, which overflows past 2^31 elements.
        fix: Compute it in `int64_t`.

  - id: meaningful-assertions
    detectors:
      - kind: added-line
        pattern: ^\s*assert (True$|.* or True$)|\bexpect\(true\)\.toBe\(true\)
        paths: ["*.{py,js,jsx,ts,tsx}"]
        severity: medium
        message: This assertion cannot fail.
        fix: Assert the result that the code should give.

  - id: skip-unsupported-tests
    detectors:
      - kind: added-line
        pattern: ^\s*@pytest\.mark\.(skip|xfail)(\(\))?$
        paths: ["*.py"]
        severity: low
        message: The test is switched off everywhere, with no reason given.
        fix: Use `skipif` with the condition, or give the reason and its issue.

  - id: deterministic-tests
    detectors:
      - kind: call
        callee: time\.sleep
        with: ^[1-9][\d.]*$
        inside: ^(async )?def test_
        notInside: ^(while|for|def [^t])
        paths: ["test_*.py", "*_test.py"]
        severity: low
        message: A fixed sleep is too short on a slow machine, and wasted on a fast one.
        fix: Wait for the condition, with a deadline.

  - id: regression-test
    detectors:
      - kind: missing-change
        title: '\[(bug ?-?fix|bug|fix)\]|^fix(\(.*\))?:'
        paths: &product
          - "*.{py,c,cc,cpp,cu,cuh,js,jsx,ts,tsx,go,java,kt,rb}"
          - "!{test,tests,example,examples,benchmark,benchmarks,scripts,tools,docs,recipes,apps}"
          - "!.*/**"
          - "!{setup.py,*.config.*}"
        minLines: 5
        expect: &tests
          - "{test,tests,__tests__,spec,e2e,testing}"
          - "{test_*,*_test.*,*.test.*,*.spec.*,*Test.*,*Tests.*}"
        severity: low
        message: This fixes a bug, and touches no test.
        fix: Add a test that fails without the fix, or say in the description why none can.

  - id: add-tests
    detectors:
      - kind: missing-change
        paths: *product
        minLines: 80
        expect: *tests
        severity: medium
        message: The change adds a good deal of code, and touches no test.
        fix: Add a test of the new path, or say which existing one covers it.

  - id: benchmark-evidence
    detectors:
      - kind: missing-evidence
        title: '\bperf(ormance)?\b|speed ?up|\bfaster\b|\boptimi[sz]e|accelerat|reduce .*(latency|overhead)'
        paths: *product
        expect: '\d ?(ms|us|µs|s|sec|seconds|x|×|%|(tok(en)?s?|it|req|img)/s|tflops|[gm]i?b)([^a-z]|$)|\|\s*\d+\.\d+|(latency|throughput|rtf|ttft|tpot)\W.{0,40}\d|!\[|<img'
        severity: medium
        message: The title promises speed, and the description has no measurement.
        fix: Add before-and-after numbers, with the hardware and the command.

  - id: accuracy-evidence
    detectors:
      - kind: missing-evidence
        title: 'quant|\b(fp8|fp4|nvfp4|mxfp\d|int[48]|awq|gptq|w\da\d+|teacache|cache-dit)\b|\bfused?\b'
        paths: *product
        minLines: 30
        expect: 'accura|lm.?eval|gsm8k|mmlu|perplexity|\b(ppl|psnr|ssim|lpips|fid|wer|cer|mse|mae)\b|cosine|parity|allclose|bit.?(exact|wise|identical)|max.{0,10}(diff|err)|!\[|<img|<video|user-attachments'
        severity: medium
        message: The change can alter the model's output, and the description compares no outputs.
        fix: Add an accuracy result against the base branch, with the command.

  - id: show-it-works
    detectors:
      - kind: missing-evidence
        paths: *product
        minLines: 30
        expect: 'test|verif|validat|\bran\b|repro|benchmark|\bchecked\b|```|!\[|<img|user-attachments'
        severity: low
        message: The description does not say how the change was tested.
        fix: Add the commands that you ran, and what they gave.

  - id: update-docs
    detectors:
      - kind: missing-change
        added: '\.add_argument\(\s*["'']--'
        paths: *product
        expect: ["*.{md,mdx,rst}", "docs"]
        severity: question
        message: The change adds a command-line option, and touches no docs.
        fix: Document the option, unless the docs are generated from its help.

  - id: changelog-entry
    detectors:
      - kind: missing-change
        title: '^feat(\(.*\))?!?:|\[feat(ure)?\]'
        paths: *product
        expect:
          [
            "{CHANGELOG,CHANGES,NEWS,HISTORY,RELEASE}*",
            "{changelog*,changes,.changeset,news,newsfragments,release*notes*}",
          ]
        severity: question
        message: This adds a feature, and no changelog entry.

  - id: licence-header
    detectors:
      - kind: added-file
        paths: ["*.{py,c,h,cc,cpp,hpp,cu,cuh,js,ts,tsx,go,rs,java}", "!__init__.py"]
        lacks: (?i)spdx|copyright|licen[sc]e
        severity: low
        message: The new file has no licence header.
        fix: Copy the header from a file beside it.

  - id: no-stray-files
    detectors:
      - kind: added-file
        paths:
          - "{.DS_Store,Thumbs.db,nohup.out,__pycache__,.ipynb_checkpoints}"
          - "*.{pyc,orig,rej,swp,bak,log,nsys-rep}"
          - "!{test,tests,testdata,fixtures}"
        severity: medium
        message: This file is left over from someone's machine.
        fix: Remove it from the change, and add its pattern to `.gitignore`.

  - id: actionable-messages
    detectors:
      - kind: added-line
        pattern: ^\s*raise (ValueError|RuntimeError|TypeError|Exception)(\(\))?$
        paths: *library-python
        severity: low
        message: The error has no message.
        fix: Say which value is wrong, and what is allowed.
      - kind: added-line
        pattern: '^\s*raise \w+\("[^"{}]*[ :=''(]\{[a-z_][\w.]*(!r)?\}[^"]*"\)'
        paths: *shipped-python
        severity: medium
        message: The message has a `{placeholder}`, but is no f-string, so users see the braces and not the value.
        fix: Put an `f` before the string.

  - id: right-log-level
    detectors:
      - kind: call
        callee: logger\.(info|warning)
        inside: ^def forward(_cuda|_native)?\(
        notInside: (?i)^if .*(warn|logged|once|first|debug|verbose)|^except
        unless: (?i)warned|logged|_once
        paths: *library-python
        severity: low
        message: This can log on every forward pass.
        fix: Log it once, or at debug level.

  - id: compute-once
    detectors:
      - kind: call
        callee: os\.getenv|os\.environ\.get|re\.compile|inspect\.signature|importlib\.util\.find_spec
        inside: ^def forward(_cuda|_native)?\(
        paths: *library-python
        severity: low
        message: This gives the same answer every time, and runs in every forward pass.
        fix: Do it once, in the constructor or at import.

  - id: register-settings
    detectors:
      - kind: call
        callee: os\.getenv|os\.environ\.get
        with: ^["'](VLLM|SGLANG)_
        paths: ["*.py", "!{test,tests,examples,benchmarks,tools}", "!{envs,environ,setup,conftest}.py"]
        severity: question
        message: The project's own environment variable is read directly, and not through the module that declares them.
        fix: Declare it there with its default, and read it from there.

  - id: no-hardcoded-dtype
    detectors:
      - kind: added-line
        pattern: \.(half|bfloat16)\(\)
        unless: dtype (==|is|in) |#
        notInside: ^(el)?if .*(dtype|fp16|bf16|half)
        paths: *portable-python
        severity: medium
        message: The tensor is cast to one fixed half precision, whichever dtype the model was loaded in.
        fix: Cast to the model's dtype, or the input's.

  - id: justify-tolerance
    detectors:
      - kind: call
        callee: .*(assert_close|assert_allclose|allclose)
        with: '[ar]tol ?= ?(0\.[2-9]|[2-9]e-0?1\b|[1-9][\d.]*(,|$))'
        unless: "#"
        paths: ["*.py"]
        severity: question
        message: A tolerance this wide lets most wrong results pass, and no comment says why it is needed.
        fix: Tighten it, or say where the error comes from.
