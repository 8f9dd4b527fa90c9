"""The kinds of array that models keep their state in."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

Reals = NDArray[np.float64]
Integers = NDArray[np.int64]
Columns = dict[str, NDArray[Any]]  # a table, by the names of its columns

# As a kernel sees them. Writing to a field of a record writes to the array that it is an item of.
Array: TypeAlias = Any
Record: TypeAlias = Any

CACHE_LINE = 64


def zeros(count: int, dtype: DTypeLike = np.float64) -> NDArray[Any]:
    """Starts on a cache line, as vectors must."""
    size = count * np.dtype(dtype).itemsize
    memory = np.zeros(size + CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % CACHE_LINE
    return memory[start : start + size].view(dtype)


def record(**fields: Any) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)
