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
  - Does every valid request field (token ids, multimodal data, extras) survive from the entry point to the engine and back?
  - Is an unsupported field refused, rather than dropped?
