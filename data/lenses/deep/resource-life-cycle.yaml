title: Resource life cycle
modes: deep
order: 70
words: [acquire, release, open(, close(, cache, evict, pool, alloc, dispose, tempfile]
asks:
  - Is every acquire released on every path, errors and cancellation included?
  - Caches that grow without bound, or evict what is in use.
