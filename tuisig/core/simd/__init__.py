"""Private: bare pointers and vectors, for the kernels that a benchmark shows to need them."""
