title: Media contracts
order: 120
words:
  [modality, modalities, pixel_values, waveform, sample_rate, num_frames, latents, ndim, .dim(), PIL., video, audio]
asks:
  - Is the modality declared, or guessed from a tensor's rank or from a dimension of three?
  - Which valid input would such a guess misread (a video of three frames, a batch of one, audio with channels)?
  - Do layout, value range, frame rate and sample rate travel with the data?
