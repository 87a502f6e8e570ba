title: Media contracts
order: 120
words:
  [modality, modalities, pixel_values, waveform, sample_rate, num_frames, latents, ndim, .dim(), PIL., video, audio]
asks:
  - Does the code infer image, video or audio from a shape (the number of axes, an axis of size three) rather than a tag?
  - Which valid input would such a guess misread (a video of three frames, a batch of one, audio with channels)?
  - Do layout, value range, frame rate and sample rate travel with the data?
