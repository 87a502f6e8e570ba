title: Performance
order: 50
asks:
  - How often does this code run? Small costs off the hot path are not findings.
  - Does it add device syncs, copies, allocations, communication, or work that grows faster than its input?
  - What happens to peak memory, start-up time and compile time?
  - >-
    Where the author claims speed, were before and after run on equal hardware, inputs, model and parallelism? You
    cannot measure, so name the added work and how often it runs, give no figure, and ask where the effect is unclear.
