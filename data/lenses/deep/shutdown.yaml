title: Shutdown
modes: deep
order: 60
words: [shutdown, drain, teardown, SIGTERM, SIGINT, atexit, cancel, terminate, graceful]
asks:
  - New work admitted while draining.
  - Teardown in an order that closes something still in use.
  - Waits with no bound.
