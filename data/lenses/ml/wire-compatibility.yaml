title: Wire compatibility
order: 110
words:
  [
    token_ids,
    tokenIds,
    input_ids,
    multi_modal,
    multimodal,
    mm_data,
    sampling_params,
    SamplingParams,
    extra_body,
    extra_args,
    msgspec,
    msgpack,
  ]
asks:
  - Follow a request to the engine and back. Is anything lost on the way, such as token ids, media or extra arguments?
  - Does a field that cannot be honoured give an error, or vanish?
