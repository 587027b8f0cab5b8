"""The numba kernels. They are imported only by the process that compiles them: see `native.machine.kernel`."""
