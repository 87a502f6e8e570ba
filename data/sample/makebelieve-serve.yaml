# Invented history of the engine's HTTP server, which does not exist either. README.md explains the format.

- pull: 11
  opened: 2025-01-20
  by: badger
  title: "[Diffusion] Add the image generation endpoint"
  files: [serve/diffusion/images.py, serve/protocol.py, docs/api.md]
  talk: |
    @ images.py:38 resolved outdated
    +    width, height = map(int, request.size.split("x"))
    +    assert width <= 4096 and height <= 4096
    lynx: An assert turns bad input into a 500. Please raise a `ValueError` so that the client gets a 400 with a useful message.
    badger: 👍
    @ protocol.py:21 resolved outdated
    +    steps: int = 30
    heron: Please validate this input. Nothing stops a client from asking for a negative number of steps, or a million.
    badger: Added bounds.
    @ images.py:52 resolved outdated
    +    print("request", request)
    owl: this puts whole prompts on stdout
    owl reviews: Could you add tests for the new endpoint?
    owl approves: LGTM

- pull: 14
  opened: 2025-02-24
  by: vole
  title: "[Diffusion] Stream previews while denoising"
  files: [serve/diffusion/previews.py, serve/protocol.py, docs/api.md]
  talk: |
    @ previews.py:33 resolved
    +        preview = self.tiny_vae.decode(latents)
    +        yield to_jpeg(preview)
    heron: previews leave the building too, no? so `stamp_provenance()` please
    vole: Done.
    @ previews.py:27 resolved outdated
    +        progress = 1 - scheduler.sigmas[step] / scheduler.sigmas[0]
    owl: starts at 40% for img2img
    vole: Fixed.
    wren says: How much latency do previews add? Please benchmark with and without them.
    heron approves:

- pull: 17
  opened: 2025-03-20
  by: otter
  title: "[Bugfix] Release the slot when a client disconnects"
  labels: [bug]
  files: [serve/queue.py, tests/test_queue.py]
  talk: |
    @ queue.py:74
    +            self.slots.release()
    lynx: Should this be in a `finally`? A cancelled task would leak the slot.
    otter: Yes, moved.
    lynx reviews: Please add a regression test for the disconnect.
    lynx approves:

- pull: 20
  opened: 2025-04-15
  by: shrew
  title: "[Diffusion] Accept uploaded adapters"
  files: [serve/diffusion/adapters.py, serve/protocol.py, docs/api.md]
  talk: |
    @ adapters.py:25 resolved outdated
    +    weights = torch.load(io.BytesIO(await upload.read()))
    lynx: This is remote code execution: `torch.load` unpickles the upload. Accept safetensors only.
    shrew: Yikes. Fixed.
    @ adapters.py:34 resolved outdated
    +    except Exception:
    +        return {"ok": False}
    heron: and how do we debug `{"ok": False}`? Please catch the specific errors
    shrew: should be ok now
    @ protocol.py:48 resolved outdated
    +    adapter_scale: float
    owl: NaN is a float too
    lynx blocks: Blocking on the pickle issue.
    lynx approves: Thanks for the quick fix.

- pull: 23
  opened: 2025-05-12
  by: newt
  title: "[TTS] Add the speech endpoint"
  files: [serve/speech.py, serve/protocol.py, docs/api.md]
  talk: |
    @ speech.py:29 resolved outdated
    +    voice = VOICES[request.voice]
    heron: An unknown voice raises `KeyError`. Please return an error message that lists the valid ones.
    newt: Good catch.
    moth reviews: Please document the endpoint, with a curl example.
    heron approves:

- pull: 26
  opened: 2025-06-09
  by: badger
  title: "[Perf] Batch diffusion requests of the same size"
  labels: [performance]
  files: [serve/diffusion/batcher.py, tests/test_batcher.py]
  talk: |
    @ batcher.py:41 resolved outdated
    +        key = (request.height // 8, request.width // 8)
    owl: the engine treats 1000 and 1007 as the same size, so the key should come from `snap_to_grid()`
    badger: hm, ok
    @ batcher.py:66 resolved outdated
    +        generator = torch.Generator().manual_seed(batch[0].seed)
    heron: everybody gets the first request's seed?
    badger: Fixed.
    @ batcher.py:58 resolved outdated
    +        await asyncio.sleep(0.025)
    moth: nit: magic number, please name it as a constant.
    wren reviews: Please share throughput and p99 latency benchmarks before and after.
    wren approves:

- pull: 29
  opened: 2025-07-07
  by: moth
  title: "[Misc] Bump the web framework"
  files: [pyproject.toml]
  talk: |
    lynx approves: +1

- pull: 32
  opened: 2025-07-28
  by: vole
  title: "[Bugfix] Fix the health check on diffusion workers"
  labels: [bug]
  files: [serve/diffusion/worker.py]
  talk: |
    @ worker.py:102 resolved outdated
    +        free, total = torch.cuda.mem_get_info()
    owl: This takes down the NPU workers. Please use `current_platform` instead of `torch.cuda`.
    vole: Done.
    @ worker.py:108 resolved outdated
    +        except Exception:
    +            return True
    lynx: so a dead worker is healthy
    vole: Fixed.
    heron says: Thanks for the fix. Can you add a test for the unhealthy case?
    owl approves:

- pull: 35
  opened: 2025-08-25
  by: otter
  title: "[Diffusion] Add the video endpoint"
  files: [serve/diffusion/videos.py, serve/protocol.py, docs/api.md]
  talk: |
    @ videos.py:22 resolved outdated
    +def parse_size(size):
    +    width, height = size.split("x")
    wren: deja vu, `images.py`
    otter: done
    @ videos.py:71 resolved
    +    thumbnail = to_jpeg(raw_frames[0])
    lynx: raw frame, untagged
    otter: ok, pushed
    @ protocol.py:60 resolved outdated
    +    frames: int = 49
    lynx: Please validate the upper bound of `frames`; one request could take all the memory.
    @ videos.py:40
    +async def create_video(request, engine):
    moth: nit: type hints, please.
    owl reviews: Please update the API docs with the new parameters.
    owl approves: Looks good.

- pull: 38
  opened: 2025-09-22
  by: shrew
  title: "[Distributed] Route requests across several nodes"
  files: [serve/distributed/router.py]
  talk: |
    @ router.py:19
    +NODES = os.environ["NODES"].split(",")
    owl: Please put this in the config instead of an environment variable.
    shrew: Fixed.
    heron reviews: Please add a test for a node that goes away.
    heron approves:

- pull: 41
  opened: 2025-10-14
  by: newt
  title: "[Diffusion] Rename the guidance parameter"
  files: [serve/diffusion/images.py, serve/protocol.py, docs/api.md]
  talk: |
    @ protocol.py:24 resolved outdated
    -    cfg: float = 5.0
    +    guidance_scale: float = 5.0
    owl: Existing clients still send `cfg`. Please keep it as a deprecated alias for backward compatibility.
    newt: ah right. changed
    @ images.py:15
    +LEGACY = os.environ.get("SERVE_LEGACY_NAMES") == "1"
    heron: Do we need an environment variable for this? A server config option would be easier to find.
    newt: Moved to the config.
    owl approves:

- pull: 44
  opened: 2025-11-10
  by: badger
  title: "[Bugfix] Fix the size of edited images"
  labels: [bug]
  files: [serve/diffusion/edits.py, tests/test_edits.py]
  talk: |
    @ edits.py:47 resolved outdated
    +    size = (upload.width // 16 * 16, upload.height // 16 * 16)
    lynx: 16 is wrong for Chimera. Why not `snap_to_grid()`?
    badger: 👍
    @ edits.py:49 resolved outdated
    +    print(size)
    heron: oops
    wren reviews: Could you add a regression test with a 1023px upload?
    lynx approves: LGTM

- pull: 47
  opened: 2025-12-08
  by: otter
  title: "[Quantization] Choose the precision per deployment"
  files: [serve/quantization.py, docs/deploy.md]
  talk: |
    @ quantization.py:18
    +    method = config.get("quantization", "none").lower()
    wren: What happens with an unknown method? Please fail at start-up with a clear error rather than falling back silently.
    otter: Done.
    wren approves:
