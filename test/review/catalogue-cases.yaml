# What the detectors of data/catalogue/detectors.yaml must (`fires`) and must not (`spares`) find, by check.
# A case is the text of a new file engine/core.py, or has `path`, `code`, `title`, `description` and `also` (other files).

remove-leftovers:
  fires:
    - print(shape)
    - breakpoint()
    - "# self.cache = build(size)"
    - { path: src/view.ts, code: console.log(state); }
    - { path: src/view.test.ts, code: 'it.only("draws", run);' }
  spares:
    - print(message, file=sys.stderr)
    - "def print_report():\n    print(rows)"
    - "print(1)\nif __name__ == '__main__':\n    run()"
    - "# return early when the queue is empty"
    - "# Usage:\n# from engine import core"
    - { path: examples/demo.py, code: print(shape) }
    - { path: scripts/build.js, code: console.log(state); }
no-swallowed-errors:
  fires:
    - "try:\n    run()\nexcept Exception:\n    pass"
    - "try:\n    run()\nexcept Exception: pass"
    - "try:\n    run()\nexcept:\n    log()"
    - { path: src/view.ts, code: "try { run(); } catch (error) {}" }
    - { path: src/view.js, code: "try {\n  run();\n} catch {\n}" }
    - { path: src/View.java, code: "try {\n  run();\n} catch (Exception e) {\n}" }
    - "try:\n    self.part = load()\nexcept Exception:\n    self.part = None"
    - "def read():\n    try:\n        return load()\n    except Exception as error:\n        return {}"
    - "try:\n    import hub\n    path = hub.get()\n    return read(path)\nexcept Exception:\n    return {}"
    - "try:\n    import a\nexcept ImportError:\n  def b():\n    try:\n        c()\n    except Exception:\n        return ''"
  spares:
    - "try:\n    handle.close()\nexcept Exception:\n    pass"
    - "try:\n    import extra\nexcept Exception:\n    extra = None"
    - "try:\n    run()\nexcept Exception:\n    log()\n    part = None"
    - { path: src/view.js, code: "try {\n  run();\n} catch {\n  // It is only a cache.\n}" }
    - "try:\n    run()\nexcept KeyError:\n    pass"
    - "try:\n    run()\nexcept Exception:\n    logger.exception('failed')"
    - "try:\n    run()\nexcept Exception:\n    # Best effort.\n    pass"
    - "try:\n    run()\nexcept:\n    undo()\n    raise"
    - "def close(self):\n    try:\n        run()\n    except Exception:\n        pass"
raise-not-assert:
  fires: [assert False, assert request.height <= 2048, 'assert mode in MODES, "Unsupported mode"']
  spares: [assert request.pending >= 0, assert cache is not None, { path: tests/test_core.py, code: assert False }]
platform-interface:
  fires: [x = x.cuda(), 'x = zeros(3, device="cuda:0")', torch.cuda.empty_cache()]
  spares:
    - 'if device.type == "cuda": run()'
    - "if platform.is_cuda():\n    a()\n    b()\n    c()\n    torch.cuda.empty_cache()"
    - { path: engine/platforms/nvidia.py, code: x = x.cuda() }
no-host-sync:
  fires:
    - "for t in timesteps:\n    scale = t.item()"
    - "def forward(\n    self,\n):\n    longest = lengths.max().item()"
  spares:
    ["for t in timesteps:\n    step(t)\nscale = t.item()", "def __init__(self):\n    longest = lengths.max().item()"]
seeded-generation:
  fires: [torch.manual_seed(seed), "def prepare_latents():\n    return torch.randn(shape)"]
  spares:
    - generator.manual_seed(seed)
    - "def prepare_latents():\n    return torch.randn(\n        shape, generator=generator)"
    - "def __init__(self):\n    self.bias = torch.randn(3)"
safe-deserialization:
  fires:
    - pickle.loads(frame)
    - yaml.load(text)
    - "import numpy as np\nnp.load(path, allow_pickle=True)"
    - AutoModel.from_pretrained(name, trust_remote_code=True)
  spares:
    - pickle.loads(pickle.dumps(state))
    - yaml.load(text, Loader=yaml.SafeLoader)
    - np.load(path)
    - AutoModel.from_pretrained(name, trust_remote_code=trusted)
prevent-injection:
  fires:
    - subprocess.run(f"ffmpeg -i {name}", shell=True)
    - os.system("rm " + name)
    - eval(text)
    - cursor.execute(f"SELECT * FROM jobs WHERE id = {job}")
  spares:
    - subprocess.run("ls | wc", shell=True)
    - os.system("clear")
    - model.eval()
    - cursor.execute(f"SELECT * FROM {table} WHERE id = ?", job)
no-secrets:
  fires: [key = "TOKEN"]
  spares: [key = os.getenv("HF_KEY"), 'key = "TOKEN"  # an example']
make-configurable:
  fires: [model = "/home/wren/models/tiny"]
  spares: [model = "/home/user/models/tiny", "# see /home/wren/models/tiny"]
bound-waits:
  fires: [requests.get(url)]
  spares: ["requests.get(\n    url,\n    timeout=5,\n)", self.requests.get(key)]
no-blocking-in-async:
  fires: ["async def serve():\n    time.sleep(1)", asyncio.create_task(work())]
  spares:
    - "async def serve():\n    def wait():\n        time.sleep(1)"
    - task = asyncio.create_task(work())
    - "tasks = [\n    asyncio.create_task(work()),\n]"
no-shared-mutation:
  fires: ["def run(\n    name,\n    extra: dict = {},\n): pass"]
  spares: ["def run(extra=None): pass", "run(extra={})"]
time-handling:
  fires: [elapsed = time.time() - start, now = datetime.utcnow()]
  spares: [created = time.time(), now = datetime.now(UTC)]
track-todos:
  fires: ["# TODO: shard this", { path: csrc/scale.cu, code: // FIXME overflow }]
  spares: ["# TODO(wren): shard this", "# TODO: shard this, see #1234", 'label = "# TODO: x"']
no-suppressed-lint:
  fires: ["x = f()  # type: ignore", { path: src/view.ts, code: // @ts-ignore }]
  spares: ["x = f()  # type: ignore[arg-type]", "import x  # noqa: F401"]
type-annotations:
  fires: [{ path: src/view.ts, code: const x = y as any; }]
  spares: [{ path: src/view.ts, code: "const x = y; // as any other" }]
imports-at-top:
  fires: ["def run():\n    import json"]
  spares: [import json, "def run():\n    import flash_attn"]
detect-from-config:
  fires: ['if "turbo" in self.model_path.lower(): pass']
  spares: ['if "turbo" in header.lower(): pass']
load-every-weight:
  fires: ["model.load_state_dict(state, strict=False)"]
  spares: ["missing, extra = model.load_state_dict(state, strict=False)", "zip(a, b, strict=False)"]
integer-overflow:
  fires: [{ path: csrc/scale.cu, code: const int offset = blockIdx.x * hidden_size; }]
  spares:
    - { path: csrc/scale.cu, code: const int64_t offset = blockIdx.x * hidden_size; }
    - { path: csrc/scale.cu, code: int idx = blockIdx.x * blockDim.x + threadIdx.x; }
meaningful-assertions:
  fires: [assert ready or True]
  spares: [assert ready is True]
skip-unsupported-tests:
  fires: ["@pytest.mark.skip"]
  spares: ['@pytest.mark.skip(reason="needs two devices")']
deterministic-tests:
  fires: [{ path: test_core.py, code: "def test_start():\n    time.sleep(5)" }]
  spares: [{ path: test_core.py, code: "def test_start():\n    while not ready():\n        time.sleep(1)" }]
regression-test:
  fires: [{ title: "[Bugfix] Keep the last frame", code: LONG }, { title: "fix(core): keep it", code: LONG }]
  spares:
    - { title: "[Bugfix] Keep the last frame", code: LONG, also: tests/test_core.py }
    - { title: "[Bugfix] Mend a typo", code: x = 1 }
    - { title: Add a prefix cache, code: LONG }
add-tests:
  fires: [LONG]
  spares: [x = 1, { code: LONG, also: engine/core_test.py }, { path: examples/demo.py, code: LONG }]
benchmark-evidence:
  fires:
    - { title: "[Perf] Fuse the norm", description: "" }
    - { title: Speed up decode, description: "Much quicker.\n<!-- such as 10 ms -->\n- [ ] Gains 5%" }
  spares:
    - { title: "[Perf] Fuse the norm", description: From 41 ms to 33 ms a step. }
    - { title: "[Perf] Fuse the norm" }
    - { title: Perform the check earlier, description: "" }
accuracy-evidence:
  fires: [{ title: Add FP8 weights, code: LONG, description: "## Accuracy\nHalves the memory." }]
  spares: [{ title: Add FP8 weights, code: LONG, description: GSM8K is unchanged. }]
show-it-works:
  fires: [{ code: LONG, description: "Adds a cache.\n## Test plan\n" }]
  spares: [{ code: LONG, description: Tested on two devices. }]
update-docs:
  fires: ["parser.add_argument(\n    '--tiles', type=int)"]
  spares: [{ code: parser.add_argument('--tiles'), also: docs/cli.md }]
changelog-entry:
  fires: [{ title: "feat: add tiles" }]
  spares: [{ title: "feat: add tiles", also: CHANGELOG.md }, { title: "chore: tidy" }]
licence-header:
  fires: [x = 1]
  spares: ["# SPDX-License-Identifier: MIT\nx = 1", { path: engine/__init__.py }]
no-stray-files:
  fires: [{ path: engine/core.py.orig }, { path: engine/__pycache__/core.txt }]
  spares: [{ path: tests/server.log }, { path: engine/log.py }]
actionable-messages:
  fires: [raise ValueError, 'raise ValueError("Unknown mode {mode}")']
  spares:
    [raise NotImplementedError, 'raise ValueError(f"Unknown mode {mode}")', 'raise ValueError("Mode {m}".format(m=m))']
right-log-level:
  fires: ["def forward(self):\n    logger.info('running')"]
  spares: ["def forward(self):\n    logger.info_once('running')", "def load(self):\n    logger.info('loading')"]
compute-once:
  fires: ["def forward(self):\n    fast = os.getenv('FAST')"]
  spares: ["def __init__(self):\n    fast = os.getenv('FAST')"]
register-settings:
  fires: [os.getenv("VLLM_TILES")]
  spares: [os.getenv("HOME"), { path: engine/envs.py, code: os.getenv("VLLM_TILES") }]
no-hardcoded-dtype:
  fires: [x = x.half()]
  spares: [x = x.to(self.dtype), "if dtype == torch.float16:\n    x = x.half()"]
justify-tolerance:
  fires: ["torch.testing.assert_close(a, b, atol=0.5)"]
  spares:
    ["torch.testing.assert_close(a, b, atol=1e-3, rtol=0.02)", "# Four-bit weights.\nassert_close(a, b, atol=0.5)"]
