"""Named arrays as one blob: a line of JSON with each one's name, type and shape, and then their bytes by row."""

import json
import math

import numpy as np

from tuisig.core.arrays import Columns


def packed(columns: Columns) -> bytes:
    head = json.dumps([(name, array.dtype.str, array.shape) for name, array in columns.items()]).encode() + b"\n"
    parts = [head, *(array.tobytes() for array in columns.values())]
    return b"".join(part.ljust(_aligned(len(part)), b"\0") for part in parts)


def unpacked(blob: bytes) -> Columns:
    columns, end = {}, blob.index(b"\n") + 1
    for name, dtype, shape in json.loads(blob[:end]):
        start = _aligned(end)
        array = np.frombuffer(blob, dtype, math.prod(shape), start)
        columns[name], end = array.reshape(shape), start + array.nbytes
    return columns


def _aligned(size: int) -> int:
    return size + -size % 8
