title: Concurrency
modes: deep
order: 20
words:
  [thread, mutex, lock(, _lock, .lock, atomic, await, async, semaphore, condvar, notify, spawn, go func, synchronized]
asks:
  - Memory ordering too weak for what another thread then reads, and shared state changed with no lock.
  - A lock held across an await or a blocking call, and locks taken in different orders.
  - Work on the wrong thread, such as blocking the event loop.
  - Lost wake-ups.
