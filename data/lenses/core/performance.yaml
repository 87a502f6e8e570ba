title: Performance
order: 50
asks:
  - Is this a hot path? If it is not, small costs are not findings.
  - Does it add device syncs, copies, allocations, communication, or work that grows faster than its input?
  - What happens to peak memory, start-up time and compile time?
  - >-
    A claim of speed needs a like-for-like measurement (model, hardware, parallelism, shapes), not a reading of the
    code. That holds for your own claims as well.
