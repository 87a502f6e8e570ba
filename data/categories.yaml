# A pull is in a category when its title, a label or enough of its changed files say so (docs/skills.md).
# Tags, labels and words match in any letter case, and ignore punctuation. The config adds categories in this form.

new-model:
  title: new model
  aliases: [model, models, new models, new model support, model support]
  tags: [model, models, new model]
  labels: [new-model]
  words: [new model, model support, add model]

bugfix:
  title: bug fix
  aliases: [bug, bugs, bugfixes, fix, fixes]
  tags: [bugfix, bug, fix, fixbug, hotfix]
  labels: [bug, bugfix, "type: bug", kind/bug]
  words: [fix, fixes, fixed, bugfix, hotfix, regression, crash]

performance:
  title: performance
  aliases: [perf, optimization, optimisation, speed]
  tags: [perf, performance, optimization]
  labels: [performance, perf, kernel optimization]
  words:
    [
      perf,
      performance,
      optimize,
      optimise,
      optimized,
      optimization,
      speed up,
      speedup,
      faster,
      accelerate,
      latency,
      throughput,
      overhead,
      fuse,
      tuned,
      tuning,
    ]

diffusion:
  title: diffusion
  aliases: [image, image gen, image generation, video, video gen, video generation, dit]
  paths: ["**/diffusion/**", "**/diffusers/**"]
  tags: [diffusion, image, imagegen, video, videogen]
  labels: [diffusion, diffusion-x2iat-test, diffusion-x2v-test]
  words: [diffusion, diffusers, dit, imagegen, text-to-image, text-to-video, image-to-video, qwen-image, teacache, sdxl]

tts-audio:
  title: TTS and audio
  aliases: [tts, audio, speech, text to speech, tts and audio, audio/tts]
  paths: ["**/*{tts,audio,speech,voice,voxcpm,whisper}*", "**/*{tts,audio,speech,voice,voxcpm,whisper}*/**"]
  tags: [tts, audio, speech, asr]
  labels: [tts, tts-test, audio]
  words: [tts, audio, speech, asr, vocoder, whisper, transcription]

quantization:
  title: quantization
  aliases: [quant, quantisation, quantized]
  paths: ["**/quantization/**", "**/kernels/linear/**", "**/*quant*"]
  tags: [quantization, quant]
  labels: [quantization, quant]
  words:
    [
      quant,
      quantization,
      quantized,
      quantize,
      dequant,
      dequantize,
      awq,
      gptq,
      gguf,
      marlin,
      machete,
      bitsandbytes,
      modelopt,
      compressed-tensors,
      fp8,
      fp4,
      nvfp4,
      mxfp4,
      mxfp8,
      int8,
      int4,
      w8a8,
      w4a16,
      w4a8,
      w4a4,
      w8a16,
    ]

distributed:
  title: distributed
  aliases: [parallel, parallelism, multi-gpu, dist]
  paths: ["**/distributed/**", "**/attention/parallel/**", "**/v1/executor/**"]
  tags: [distributed, kv connector, p/d, pd, ep, dp, tp]
  labels: [distributed, kv-connector]
  words:
    [
      distributed,
      tensor parallel,
      pipeline parallel,
      data parallel,
      expert parallel,
      sequence parallel,
      context parallel,
      parallelism,
      allreduce,
      all2all,
      alltoall,
      allgather,
      reduce-scatter,
      nccl,
      deepep,
      eplb,
      multi-node,
      disaggregated,
      disaggregation,
      tp,
      dp,
      ep,
      dcp,
    ]
