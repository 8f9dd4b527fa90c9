"""All that tuisig changes about how numba compiles and caches. It holds for tuisig's own functions alone."""
