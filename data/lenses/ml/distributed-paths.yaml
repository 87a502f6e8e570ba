title: Distributed paths
order: 130
words:
  [
    world_size,
    local_rank,
    get_rank,
    tp_rank,
    dp_rank,
    all_reduce,
    all_gather,
    reduce_scatter,
    process_group,
    torch.distributed,
    DistributedSampler,
    _parallel,
    fsdp,
    device_mesh,
  ]
asks:
  - Reading an option is not honouring it. What shows that ranks get the right work, in order, with the loss scaled rightly?
  - Is the result the same on one rank and on several, also when the samples or tokens do not divide evenly?
