title: Unsafe code and foreign calls
modes: deep
order: 30
words: [unsafe, extern "C", ctypes, cffi, pybind, data_ptr, reinterpret_cast, memcpy, malloc, from_raw, __global__]
asks:
  - Call sites that do not meet a documented precondition.
  - Follow each buffer's ownership and lifetime, and look for use after its owner has let go.
