title: Unsafe code and foreign calls
modes: deep
order: 30
words: [unsafe, extern "C", ctypes, cffi, pybind, data_ptr, reinterpret_cast, memcpy, malloc, from_raw, __global__]
asks:
  - Stated invariants that a caller breaks.
  - Who owns each buffer, and until when? Look for use after the owner has let go.
