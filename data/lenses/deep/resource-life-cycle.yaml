title: Resource life cycle
modes: deep
order: 70
words: [acquire, release, open(, close(, cache, evict, pool, alloc, dispose, tempfile]
asks:
  - Can a handle, lock or allocation leak, above all on an error or a cancellation?
  - A cache with no size limit, or one that drops an entry which is still held.
