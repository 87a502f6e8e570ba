title: Shutdown
modes: deep
order: 60
words: [shutdown, drain, teardown, SIGTERM, SIGINT, atexit, cancel, terminate, graceful]
asks:
  - Requests that are still accepted once the stop has begun.
  - Teardown in an order that closes something still in use.
  - A join or wait that has no timeout.
