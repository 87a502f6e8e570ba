title: Weight sync
order: 140
words:
  [
    state_dict,
    load_weights,
    update_weights,
    weight_loader,
    named_parameters,
    safetensors,
    weight_scale,
    lora_,
    sync_weights,
  ]
asks:
  - Are names, shapes and scales right at every step from export to use, fused, sharded and transposed weights included?
  - Is a missing or unexpected weight an error, or skipped in silence?
  - A matching tensor count proves nothing about values. Does anything compare values or outputs?
