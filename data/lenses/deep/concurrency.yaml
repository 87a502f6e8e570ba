title: Concurrency
modes: deep
order: 20
words:
  [thread, mutex, lock(, _lock, .lock, atomic, await, async, semaphore, condvar, notify, spawn, go func, synchronized]
asks:
  - Memory ordering too weak for what another thread then reads, and shared state changed with no lock.
  - Awaiting or blocking while holding a lock, and locks taken in different orders.
  - Code that runs on a thread where it must not, such as blocking the event loop.
  - A signal that can arrive before its waiter listens.
