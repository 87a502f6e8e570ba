# Invented history of an engine that does not exist. README.md explains the format.

- pull: 101
  opened: 2025-01-06
  by: otter
  title: "[Model] Add the Mirage text-to-image pipeline"
  labels: [new-model, diffusion]
  files: [diffusion/models/mirage/pipeline.py, diffusion/models/mirage/loader.py, diffusion/registry.py, docs/supported_models.md]
  talk: |
    greeter[bot] says: Welcome! Please add tests and update the documentation before asking for a review.
    @ pipeline.py:64 resolved outdated
    +    def prepare_latents(self, request):
    +        height = request.height // 8
    +        width = request.width // 8
    owl: hm, did you try a 1000px request? It dies in the first block, the patch size matters too. `snap_to_grid()` is for this
    otter: Done, thanks.
    @ loader.py:22 resolved outdated
    +def load_vae(path):
    +    state = torch.load(path)
    lynx: `torch.load` without `weights_only=True` unpickles whatever is in the checkpoint. Please pass it, or load safetensors.
    otter: Good catch, switched to safetensors.
    @ pipeline.py:131 resolved
    +        images = self.vae.decode(latents)
    +        return to_pil(images)
    heron: Decoded images have to go through `stamp_provenance()` before we return them, or they leave without the origin tag.
    otter: Added.
    owl blocks: Thanks for the port! Please add Mirage to the supported models table in the docs, and post sample images next to the reference implementation with the same seed.
    otter says: Both are in the description now.
    owl approves: LGTM

- pull: 104
  opened: 2025-01-14
  by: badger
  title: "[Bugfix] Fix an off-by-one in the Euler scheduler"
  labels: [bug]
  files: [diffusion/schedulers/euler.py, tests/diffusion/test_schedulers.py]
  talk: |
    @ euler.py:48 resolved outdated
    =    def step(self, noise, i, latents):
    -        sigma = self.sigmas[i + 1]
    +        sigma = self.sigmas[i]
    heron: Use `sigma_at(i)` rather than indexing `sigmas`. With img2img the schedule starts part of the way in, and only the helper knows the offset.
    badger: Fixed.
    @ euler.py:55 resolved outdated
    +        print("sigma", sigma)
    moth: leftover? if not:
      ```suggestion
              logger.debug("sigma", sigma)
      ```
    badger: Applied.
    lynx blocks: Could you add a regression test that fails without this fix?
    badger says: Added one for the last step.
    lynx approves:

- pull: 107
  opened: 2025-01-22
  by: newt
  title: "[Perf] Skip blocks whose input barely changed"
  labels: [performance]
  files: [diffusion/cache/block_cache.py, diffusion/config.py]
  talk: |
    @ block_cache.py:71 resolved outdated
    +        for block in self.blocks:
    +            drift = (hidden - previous).abs().mean().item()
    wren: `.item()` forces a GPU sync for every block of every step. Can the comparison stay on the device?
    newt: Yes, moved it out of the loop.
    @ block_cache.py:72 resolved outdated
    +            if drift < 0.037:
    owl: 0.037?
    newt: Done.
    wren reviews: Nice idea. Please share benchmark numbers before and after: latency and peak memory at 1024x1024.
    owl says: Caching changes the output, so please post before and after images with the same seed.
    newt says: Posted both.
    wren approves: Thanks, looks good.

- pull: 109
  opened: 2025-01-29
  by: moth
  title: "[Doc] Correct the install command"
  files: [README.md]
  talk: |
    owl approves: LGTM

- pull: 112
  opened: 2025-02-04
  by: vole
  title: "[Model] Add Phantasm image-to-video"
  labels: [new-model]
  files: [diffusion/models/phantasm/pipeline.py, diffusion/models/phantasm/blocks.py, diffusion/registry.py, docs/supported_models.md]
  talk: |
    @ pipeline.py:40 resolved outdated
    +        self.transformer = PhantasmTransformer(config)
    +        self.transformer.to("cuda")
    lynx: the NPU folks will not enjoy this one. `current_platform`
    vole: Updated.
    @ pipeline.py:97 resolved outdated
    +        noise = torch.randn(shape, device="cuda")
    lynx: ditto
    @ pipeline.py:88 resolved outdated
    +        rows, cols = image.height // 16, image.width // 16
    heron: we have a helper for that, grep for snap_to_grid
    vole: done
    @ blocks.py:19 resolved
    +class TimestepEmbedding(nn.Module):
    +    def __init__(self, dim):
    owl: isn't this the one from `layers/embeddings.py` with the arguments swapped?
    vole: You're right, reused it.
    owl reviews: Mostly fine, left a couple of things. Sorry for the wait, I was travelling. Oh and please add it to the supported models doc
    heron approves: Great work!

- pull: 115
  opened: 2025-02-12
  by: otter
  title: "[Diffusion] Load LoRA adapters at run time"
  files: [diffusion/lora/manager.py, diffusion/lora/merge.py, tests/diffusion/test_lora.py]
  talk: |
    @ manager.py:58 resolved outdated
    +    def add_adapter(self, path):
    +        weights = torch.load(path, map_location="cpu")
    heron: Adapters come from users, and `torch.load` will run arbitrary code from a pickle. This needs `weights_only=True`.
      ```suggestion
              weights = torch.load(path, map_location="cpu", weights_only=True)
      ```
    otter: Applied.
    @ manager.py:66 resolved outdated
    +        try:
    +            self.merge(weights)
    +        except Exception:
    +            pass
    owl: yikes. If this throws halfway we are left with a half-merged adapter and no error. Please don't swallow it
    otter: Fixed.
    @ merge.py:12
    +def merge_into(module, down, up, alpha):
    moth: nit: add type hints to this function.
    lint[bot] says: 3 files checked. Consider adding a docstring to every public function.
    owl approves:

- pull: 118
  opened: 2025-02-20
  by: badger
  title: "[Quantization] FP8 weights for the text encoder"
  files: [quantization/fp8.py, quantization/config.py]
  talk: |
    @ fp8.py:44 resolved outdated
    +    scale = weight.abs().max() / 448
    wren: 448 is the e4m3 max I assume?
    badger: ok, pushed
    @ config.py:30 resolved outdated
    +        assert method in ("fp8", "int8")
    lynx: This is user input, so raise a `ValueError` instead of asserting.
    badger: Changed.
    wren reviews: Can you report accuracy results against the unquantized model?
    wren approves: Thanks.

- pull: 121
  opened: 2025-02-27
  by: newt
  title: "[Diffusion] Add the Heun scheduler"
  files: [diffusion/schedulers/heun.py, tests/diffusion/test_schedulers.py]
  talk: |
    @ heun.py:39 resolved outdated
    +    def step(self, noise, i, latents):
    +        sigma, after = self.sigmas[i], self.sigmas[i + 1]
    owl: this is wrong when strength < 1, see what I did to Euler in January
    newt: Fixed.
    @ heun.py:46 resolved outdated
    +        derivative = (latents - denoised) / sigma
    wren: `HeunScheduler` ends on a sigma of exactly zero, so the last step always divides by zero. Fall back to Euler there.
    newt: Good point, fixed.
    @ heun.py:18
    +class HeunScheduler(Scheduler):
    moth: two evaluations per step, right? took me a while
    newt: Added.
    owl approves: Looks good to me.

- pull: 124
  opened: 2025-03-07
  by: vole
  title: "[Bugfix] Fix black frames from the tiled VAE"
  labels: [bug]
  files: [diffusion/vae/tiling.py, tests/diffusion/test_tiling.py]
  talk: |
    @ tiling.py:83 resolved outdated
    +        blended = (left * weight + right * (1 - weight)).half()
    wren: `TiledDecoder` keeps its overlap buffer in fp16, so any sum over more than two tiles can overflow. Please do the blend in float32.
    vole: ah right. changed
    @ tiling.py:90 resolved outdated
    +        # blended = torch.nan_to_num(blended)
    moth: rm
    @ tiling.py:102 resolved
    +        return stitch(tiles)
    lynx: early return, so no tag on these. Needs `stamp_provenance()`
    vole: Oops, fixed.
    heron reviews: Thanks for tracking this down. Please add a test that reproduces the black frames so it doesn't come back.
    heron approves:

- pull: 127
  opened: 2025-03-17
  by: otter
  title: "[Distributed] Sequence parallel attention for video"
  files: [diffusion/distributed/ring.py, diffusion/distributed/groups.py]
  talk: |
    @ groups.py:27 resolved outdated
    +    torch.cuda.set_device(rank)
    heron: not everyone has CUDA :)
    otter: 👍
    @ ring.py:52 resolved outdated
    +    assert tokens % world_size == 0
    owl: 49 frames on 4 ranks hits this, and a bare assert tells the user nothing. Raise a `ValueError`?
    otter: Done.
    @ ring.py:75
    +    chunk = int(os.environ.get("RING_CHUNK", "4"))
    lynx: Could this be a config option instead of an environment variable?
    otter: I'd rather keep it as is; it is only for our own debugging and I don't want to support it.
    wren says: Do you have latency numbers for 1, 2 and 4 GPUs? Please add the benchmark results to the description.
    wren approves: Scales well, thanks.

- pull: 130
  opened: 2025-03-25
  by: shrew
  title: "[TTS] Add the Murmur vocoder"
  files: [audio/murmur/vocoder.py, audio/murmur/resample.py]
  talk: |
    @ resample.py:14 resolved outdated
    +    return resample(wave, 24000)
    heron: Please don't hard-code the sample rate; read it from the model config.
    shrew: should be ok now
    @ vocoder.py:61
    +    def forward(self, mel):
    moth: Can you add a unit test for an empty input?
    heron approves:

- pull: 133
  opened: 2025-04-02
  by: badger
  title: "[Model] Support Reverie inpainting"
  labels: [new-model]
  files: [diffusion/models/reverie/pipeline.py, diffusion/models/reverie/masks.py, diffusion/registry.py, docs/supported_models.md]
  talk: |
    @ masks.py:21 resolved outdated
    +def shrink_mask(mask):
    +    return resize(mask, (mask.height // 8, mask.width // 8))
    lynx: mask and latents end up a row apart for some heights. `snap_to_grid()` should sort it out
    badger: Yes, done.
    @ pipeline.py:110 resolved outdated
    +        torch.manual_seed(request.seed)
    +        noise = torch.randn_like(latents)
    owl: ouch, global seed. what happens to the other requests in the batch?
    badger: Fixed.
    @ pipeline.py:118 resolved outdated
    +            known = original + noise * self.scheduler.sigmas[step]
    heron: s/sigmas[step]/sigma_at(step)/, inpainting never starts at 0
    badger: Good catch.
    heron reviews: Could you attach example outputs compared with the reference implementation, same seed and prompt?
    moth says: The docs need an entry for this in the supported models list. Can you add it?
    owl approves: LGTM, thanks!

- pull: 136
  opened: 2025-04-10
  by: newt
  title: "[Perf] Batch the two guidance passes"
  labels: [performance]
  files: [diffusion/guidance.py, diffusion/denoise.py]
  talk: |
    @ denoise.py:58 resolved outdated
    =        for step in steps:
    +            if scale.cpu().item() > 1:
    wren: sync on every step
    newt: Hoisted.
    @ guidance.py:9 resolved outdated
    +import numpy as np
    moth: nit: unused import, please remove.
    lynx reviews: What does this do to peak memory? Please post before and after benchmarks for latency and VRAM.
    newt says: /ci run
    wren approves:

- pull: 139
  opened: 2025-04-18
  by: shrew
  state: closed
  title: "[Diffusion] Rewrite every pipeline as a graph"
  files: [diffusion/graph.py, diffusion/denoise.py, diffusion/models/mirage/pipeline.py]
  talk: |
    owl blocks: This is too large to review. Please open a design proposal first, and split the change into smaller PRs.
    shrew says: Understood, closing for now.

- pull: 142
  opened: 2025-04-28
  by: vole
  title: "[Diffusion] Offload idle modules to the CPU"
  files: [diffusion/offload.py, diffusion/config.py, tests/diffusion/test_offload.py]
  talk: |
    @ offload.py:35 resolved outdated
    +        module.to("cpu")
    +        torch.cuda.empty_cache()
    lynx: Please go through `current_platform`, same story as in Phantasm.
    vole: hm, ok
    @ offload.py:41 resolved outdated
    +        print(f"offloaded {name}")
    owl: logger
      ```suggestion
              logger.debug(f"offloaded {name}")
      ```
    @ config.py:77 resolved outdated
    -    low_memory: bool = False
    +    offload: str = "none"
    heron: Removing `low_memory` breaks existing configs. Keep it for backward compatibility, with a deprecation warning.
    vole: Restored it as an alias.
    wren says: Please measure the latency cost and the memory saved, and share the numbers.
    heron approves:

- pull: 145
  opened: 2025-05-06
  by: otter
  title: "[Bugfix] Fix the crash on an empty negative prompt"
  labels: [bug]
  files: [diffusion/prompts.py, tests/diffusion/test_prompts.py]
  talk: |
    @ prompts.py:47 resolved outdated
    +        try:
    +            negative = self.encode(request.negative_prompt)
    +        except Exception:
    +            negative = None
    lynx: this also eats OOMs. I'd just check for the empty string instead of catching everything
    otter: Agreed, changed.
    owl reviews: Concept is fine. Needs a test, and a rebase once 142 is in.
    owl approves: Thanks!

- pull: 148
  opened: 2025-05-15
  by: shrew
  title: "[Model] Add the Figment upscaler"
  labels: [new-model]
  files: [diffusion/models/figment/pipeline.py, diffusion/models/figment/loader.py, diffusion/registry.py, docs/supported_models.md]
  talk: |
    @ loader.py:17 resolved outdated
    +    checkpoint = torch.load(download(url))
    owl: We shouldn't unpickle a downloaded file. Please use safetensors, or `torch.load` with `weights_only=True`.
    shrew: Done.
    @ pipeline.py:92 resolved
    +        return [to_pil(tile) for tile in upscaled]
    heron: the tag doesn't survive upscaling btw
    shrew: Didn't know that, added.
    @ pipeline.py:30 resolved outdated
    +    def encode_prompt(self, prompt):
    +        tokens = self.tokenizer(prompt, padding="max_length")
    lynx: third copy of this now. Could we move it to a shared helper? Fine as a follow-up
    shrew: Moved.
    @ pipeline.py:55 resolved outdated
    +        assert factor in (2, 4)
    moth: Should this be a `ValueError`? Oh, the config class validates it already, never mind.
    lynx approves: Nice.

- pull: 151
  opened: 2025-05-23
  by: badger
  title: "[Misc] Move the diffusion constants into one module"
  files: [diffusion/constants.py, diffusion/config.py]
  talk: |
    badger says: cc @pretend_owl PTAL
    owl approves: LGTM

- pull: 154
  opened: 2025-06-03
  by: newt
  title: "[Quantization] INT8 attention in the diffusion transformer"
  files: [diffusion/quantization/int8_attention.py, diffusion/quantization/calibrate.py]
  talk: |
    @ calibrate.py:63 resolved outdated
    +        for batch in batches:
    +            peaks.append(batch.abs().max().item())
    owl: Can we avoid the `.item()`? It syncs the GPU for each batch.
    newt: Calibration runs once, offline, and takes four seconds.
    owl: Ah, you're right.
    @ int8_attention.py:28
    +    scores = scores * 0.0884
    heron: 1/sqrt(128)? breaks for any other head size
    newt: done
    heron reviews: Please show before and after images for a few fixed seeds so that we can judge the quality loss.
    wren reviews: And a benchmark, please. How much does latency improve over bf16?
    wren approves:

- pull: 157
  opened: 2025-06-12
  by: vole
  title: "[Diffusion] Add depth control"
  files: [diffusion/control/depth.py, diffusion/denoise.py]
  talk: |
    @ depth.py:44 resolved outdated
    +        hint = resize(hint, (height - height % 8, width - width % 8))
    owl: Please call `snap_to_grid(height, width)` instead of rounding image sizes by hand.
      ```suggestion
              hint = resize(hint, snap_to_grid(height, width))
      ```
    vole: Applied.
    @ depth.py:23 resolved outdated
    +        self.estimator = DepthEstimator().cuda()
    wren: `.cuda()` :(
    vole: Fixed.
    @ depth.py:50
    +    def scale_for(self, step, start, end):
    moth: is `end` inclusive?
    lynx blocks: There are no tests for this feature. Please add at least one end-to-end test with a tiny model.
    lynx approves: Thanks for adding it.

- pull: 160
  opened: 2025-06-20
  by: shrew
  title: "[Bugfix] Fix a deadlock when a worker exits"
  labels: [bug]
  files: [distributed/executor.py]
  talk: |
    @ executor.py:140 resolved outdated
    +            except:
    +                break
    heron: Please avoid the bare except, and log the error before leaving the loop.
    shrew: ok, pushed
    heron reviews: Can you add a regression test that kills a worker?
    heron approves:

- pull: 163
  opened: 2025-07-01
  by: otter
  title: "[Model] Add Mirage Turbo"
  labels: [new-model]
  files: [diffusion/models/mirage/turbo.py, diffusion/registry.py, docs/supported_models.md]
  talk: |
    @ turbo.py:15 resolved outdated
    +class MirageTurboPipeline(Pipeline):
    +    def prepare_latents(self, request):
    heron: I diffed this against `MiragePipeline` and about six lines differ. Could it subclass that and reuse the existing code?
    otter: Done, it is 40 lines now.
    @ turbo.py:52 resolved outdated
    +        latents = noise * scheduler.sigmas[0]
    lynx: Should be `sigma_at(0)`, otherwise img2img gets the full noise.
    otter: Fixed.
    @ turbo.py:58
    +        noise = torch.randn(latents.shape)
    wren: generator?
    otter: Fixed.
    owl reviews: Please update the documentation: the supported models table should mention the 4-step default.
    owl approves:

- pull: 166
  opened: 2025-07-10
  by: badger
  title: "[Perf] Compile the diffusion transformer"
  labels: [performance]
  files: [diffusion/compile.py, diffusion/denoise.py]
  talk: |
    @ compile.py:31 resolved outdated
    +    try:
    +        return torch.compile(model)
    +    except Exception:
    +        return model
    wren: This swallows the exception silently, so nobody will know that they run uncompiled. Catch the specific error and log a warning.
    badger: ah right. changed
    @ compile.py:12 resolved outdated
    +MODE = os.getenv("MAKEBELIEVE_COMPILE", "default")
    owl: not a fan of yet another environment variable, but I won't block on it
    badger: 👍
    owl says: Thanks! Could you post benchmark results with and without it, including the warm-up time?
    wren approves: Numbers look good.

- pull: 169
  opened: 2025-07-21
  by: newt
  title: "[Bugfix] Fix washed-out colours at high guidance"
  labels: [bug]
  files: [diffusion/guidance.py, tests/diffusion/test_guidance.py]
  talk: |
    @ guidance.py:36 resolved outdated
    +    ratio = conditional.std() / guided.std()
    heron: std in bf16 is mostly rounding noise at this size
    newt: Done.
    @ guidance.py:37
    +    return guided * (0.7 * ratio + 0.3)
    moth: Could 0.7 be a named constant rather than a magic number?
    newt: I disagree, it is the value from the method's definition and is used once. I'd keep it inline.
    lynx reviews: Please add before and after images with the same seed, and a test that covers the rescale.
    lynx approves:

- pull: 172
  opened: 2025-07-30
  by: shrew
  title: "[Quantization] Load 4-bit checkpoints"
  files: [quantization/int4.py, tests/quantization/test_int4.py]
  talk: |
    @ int4.py:26
    +def unpack(packed, group):
    moth: Please add a comment explaining the packing order.
    shrew: Added.
    wren reviews: Please share accuracy results for at least one model.
    wren approves: LGTM

- pull: 175
  opened: 2025-08-08
  by: vole
  title: "[Model] Add the Chimera text-to-video pipeline"
  labels: [new-model]
  files: [diffusion/models/chimera/pipeline.py, diffusion/models/chimera/rope.py, diffusion/registry.py, docs/supported_models.md]
  talk: |
    @ pipeline.py:73 resolved outdated
    +        shape = (frames, request.height // 32, request.width // 32)
    wren: 32 is only true of this one VAE. Use `snap_to_grid()`, it reads the factor from the config
    vole: should be ok now
    @ pipeline.py:150 resolved
    +        return encode_mp4(frames)
    owl: legal will ask about this one. frames need `stamp_provenance()` as well
    vole: Added.
    @ rope.py:8 resolved outdated
    +def rotate(x, freqs):
    owl: ~~We already have this in `layers/rotary.py`.~~ Edit: ignore my comment, that one is 2D only.
    @ pipeline.py:121 resolved outdated
    +            print(step, latents.mean())
    lynx:
      ```suggestion
                  logger.debug(step, latents.mean())
      ```
    assistant[bot] reviews: This pull request adds a pipeline. Consider adding error handling, tests and type hints.
    heron reviews: Can you post a sample video next to the reference output, generated with the same seed?
    owl approves:

- pull: 178
  opened: 2025-08-19
  by: otter
  title: "[Distributed] Run the two guidance branches on separate ranks"
  files: [diffusion/distributed/guidance_parallel.py, diffusion/denoise.py]
  talk: |
    @ guidance_parallel.py:33 resolved outdated
    +    assert world_size == 2, "bad world size"
    heron: "bad world size" won't help anyone. Which flag do they change?
    otter: Good catch.
    @ guidance_parallel.py:49 resolved outdated
    +    torch.manual_seed(seed + rank)
    lynx: `GuidanceGroup` broadcasts only the latents, so each rank draws its own noise unless it has the request's generator. Please don't touch the global seed.
    otter: Fixed.
    owl reviews: Please add a test that compares the two-rank output with the single-GPU output.
    owl approves: LGTM

- pull: 181
  opened: 2025-08-28
  by: badger
  title: "[Diffusion] Add textual inversion"
  files: [diffusion/embeddings.py, diffusion/prompts.py]
  talk: |
    @ embeddings.py:19 resolved outdated
    +def read_embedding(path):
    +    return torch.load(path)["vectors"]
    wren: people download these from forums...
      ```suggestion
          return torch.load(path, weights_only=True)["vectors"]
      ```
    badger: hm, ok
    @ embeddings.py:30
    +def inject(tokenizer, encoder, embedding):
    heron: types
    @ prompts.py:80 resolved outdated
    +    def _old_encode(self, prompt):
    owl: still used?
    badger: Deleted.
    heron approves:

- pull: 184
  opened: 2025-09-09
  by: newt
  title: "[Perf] Stop early when the latents converge"
  labels: [performance]
  files: [diffusion/denoise.py, diffusion/config.py]
  talk: |
    @ denoise.py:88
    +            if (latents - previous).norm().item() < tolerance:
    lynx: Can we avoid the `.item()` here? It adds a host sync to every step.
    newt: This is intentional: the loop has to know on the host whether to stop, and it only checks every fifth step.
    @ denoise.py:84 resolved outdated
    +            tolerance = scheduler.sigmas[step] * config.early_stop
    wren: the usual: `sigma_at`
    newt: Done.
    heron says: Please post latency benchmarks, plus before and after images at the same seed, before we merge this.
    heron approves: Convincing, thanks.

- pull: 187
  opened: 2025-09-18
  by: shrew
  title: "[TTS] Stream speech in chunks"
  files: [audio/streaming.py, tests/audio/test_streaming.py]
  talk: |
    @ streaming.py:42 resolved outdated
    +        print("chunk", index)
    moth:
      ```suggestion
              logger.debug("chunk", index)
      ```
    shrew: done
    wren reviews: Could you share the time to first chunk before and after?
    wren approves:

- pull: 190
  opened: 2025-09-30
  by: vole
  title: "[Bugfix] Fix outpainting on non-square canvases"
  labels: [bug]
  files: [diffusion/models/reverie/masks.py, tests/diffusion/test_masks.py]
  talk: |
    @ masks.py:58 resolved outdated
    +    width = (canvas.width + 7) // 8
    heron: rounding by hand is how we got this bug in the first place
    vole: Fair, switched.
    moth reviews: Please cover the non-square case with a regression test.
    heron approves: Thank you!

- pull: 193
  opened: 2025-10-10
  by: otter
  title: "[Model] Add the Wisp image editor"
  labels: [new-model]
  files: [diffusion/models/wisp/pipeline.py, diffusion/models/wisp/loader.py, diffusion/registry.py, docs/supported_models.md]
  talk: |
    @ loader.py:29 resolved outdated
    +    projector = torch.load(folder / "projector.pt", weights_only=False)
    lynx: Why `weights_only=False`? That lets a checkpoint run code when it is loaded. Please convert it to safetensors.
    otter: Converted.
    @ pipeline.py:66 resolved outdated
    +        with torch.autocast("cuda"):
    heron: `self.device.type`
    otter: ok, pushed
    @ pipeline.py:140 resolved
    +        return paste(original, edited, mask)
    wren: does an edit count as generated? I think it does, so call `stamp_provenance()` after the paste
    otter: Fixed.
    lynx says: Please document the model in the supported models page, with an example command.
    lynx approves:

- pull: 196
  opened: 2025-10-22
  by: badger
  title: "[Diffusion] Shift the noise schedule by resolution"
  files: [diffusion/schedulers/flow.py, tests/diffusion/test_schedulers.py]
  talk: |
    @ flow.py:61 resolved outdated
    +        delta = self.sigmas[i + 1] - self.sigmas[i]
    owl: `sigma_at()` already applies the shift, so please use it instead of indexing the table.
    badger: ah right. changed
    @ flow.py:24 resolved outdated
    -    def __init__(self, steps, shift=1.0):
    +    def __init__(self, steps, base_shift, max_shift):
    lynx: This is a breaking change for anyone who passes `shift`. Can we keep the old argument working and deprecate it?
    badger: Yes, done.
    @ flow.py:40
    +def shift_for(tokens):
    heron: where is this from? the paper has a different one
    owl reviews: This changes the default output. Could you share before and after samples with a fixed seed?
    owl approves:

- pull: 199
  opened: 2025-11-04
  by: newt
  title: "[Perf] Fuse the QKV projections"
  labels: [performance]
  files: [diffusion/layers/attention.py, tests/diffusion/test_attention.py]
  talk: |
    @ attention.py:95 resolved outdated
    +        longest = lengths.max().item()
    heron: Please avoid `.item()` in the forward pass. It syncs with the GPU and breaks graph capture.
    newt: Now precomputed.
    @ attention.py:70 resolved outdated
    +        # self.to_q = nn.Linear(dim, dim)
    +        # self.to_k = nn.Linear(dim, dim)
    lynx: git remembers
    wren reviews: numbers?
    wren approves: Nice speed-up.

- pull: 202
  opened: 2025-11-17
  by: shrew
  title: "[CI] Cache the wheels"
  files: [.ci/pipeline.yaml]
  talk: |
    merger[bot] says: This pull request has merge conflicts. Please rebase it.
    moth approves:

- pull: 205
  opened: 2025-12-01
  by: vole
  state: open
  title: "[Model] Add the Nimbus text-to-image pipeline"
  labels: [new-model]
  files: [diffusion/models/nimbus/pipeline.py, diffusion/registry.py]
  talk: |
    @ pipeline.py:51
    +        height = request.height // 8
    owl: Please use `snap_to_grid()` here.

- pull: 208
  opened: 2025-11-06
  by: shrew
  title: "[Diffusion] Tidy the prompt weighting parser"
  files: [diffusion/prompts.py]
  talk: |
    @ prompts.py:112
    +    for part in re.split(r"[()]", prompt):
    heron: I keep meaning to write a real parser for this
    shrew: Be my guest :)
    @ prompts.py:118
    +        weight = 1.1 ** depth
    owl: why 1.1 and not 1.05
    shrew: Every other tool uses 1.1, and people paste prompts between them. I'd rather keep it.
    owl: sigh. fair enough
    @ prompts.py:131
    +    return chunks or [("", 1.0)]
    lynx: cute
    @ prompts.py:140 resolved outdated
    +    # weigths are relative
    moth: s/weigths/weights/
    vole says: Any update on this? I need it for my fork.
    shrew says: CI failure looks unrelated, retrying.
    heron approves: ship it

- pull: 211
  opened: 2025-11-12
  by: otter
  title: "[Diffusion] Cache the text embeddings"
  files: [diffusion/cache/text_cache.py, diffusion/prompts.py]
  talk: |
    @ text_cache.py:27 resolved outdated
    +        key = hash(prompt)
    wren: Careful. `LoraManager` patches the text encoder in place, so one prompt has different embeddings after every adapter swap. We got bitten in the spring.
    otter: Oh no. Added the adapter set to the key.
    @ text_cache.py:9
    +class TextCache(OrderedDict):
    lynx: I'd have used `functools.lru_cache`, but whatever you prefer
    otter: That can't be cleared per model, so no.
    @ text_cache.py:44
    +        self.popitem(last=False)
    heron: thread safety?
    heron: never mind, it all runs on the engine loop
    moth says: Does this work on Windows?
    owl approves: Not my area, but wren is happy.

- pull: 214
  opened: 2025-11-20
  by: vole
  title: "[Bugfix] Fix the seam in panoramas"
  labels: [bug]
  files: [diffusion/vae/tiling.py]
  talk: |
    @ tiling.py:61
    +    left = torch.roll(left, overlap, dims=-1)
    heron: I don't follow this at all
    vole: The last tile wraps around to the first. I can draw it if that helps.
    heron: no, got it now
    @ tiling.py:66
    +    overlap = min(overlap, width // 4)
    owl: unrelated, but can we talk about the tile sizes at the next meeting
    shrew says: +1, hit this yesterday
    lynx says: can you rebase? sorry, my refactor landed first
    lynx approves:
