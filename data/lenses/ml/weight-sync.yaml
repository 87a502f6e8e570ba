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
  - Follow a weight from the exporter to its layer, fused, sharded or transposed. Do its key, shape and scale still fit?
  - Is a missing or unexpected weight an error, or skipped in silence?
  - Counting the tensors that loaded is not enough. Does anything compare values or outputs?
