title: Performance
order: 50
asks:
  - Is this a hot path? If it is not, small costs are not findings.
  - Does it add device syncs, copies, allocations, communication, or work that grows faster than its input?
  - What happens to peak memory, start-up time and compile time?
  - >-
    Where the author claims speed, is there a like-for-like measurement (model, hardware, parallelism, shapes)? You
    cannot measure, so name the added work and how often it runs, give no figure, and ask where the effect is unclear.
