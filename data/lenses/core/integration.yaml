title: Integration and runtime
order: 30
asks:
  - Trace the way in from actual call sites, configuration and launchers. Is a new option wired all the way through?
  - Does every caller of a changed signature, return value, name or default still work, those outside the diff too?
  - Do all ranks and process groups enter the same collectives in the same order?
  - Does it hold with one device, with several, and with none?
