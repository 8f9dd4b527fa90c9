"""Fine drawing, with two dots across and four down in each cell."""

import numpy as np
from numpy.typing import NDArray

from tuisig.core.arrays import Integers, Reals

Dots = NDArray[np.bool_]  # [y, x]

BLANK = 0x2800
BITS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]])


def glyphs(dots: Dots) -> Integers:
    """For `Canvas.block`, with 0 for a cell that has no dot."""
    bits = np.einsum("ayxb,yb->ax", dots.reshape(len(dots) // 4, 4, -1, 2), BITS)
    return np.where(bits > 0, BLANK + bits, 0)


def spans(width: int, height: int, low: Reals, high: Reals) -> Dots:
    """For so many cells, with each column of dots filled between two shares of the height. NaN leaves it empty."""
    rows = np.arange(4 * height - 1, -1, -1)[:, None]
    lowest, highest = ((shares.clip(0, 1) * (4 * height - 1)).round() for shares in (low, high))
    dots = np.zeros((4 * height, 2 * width), np.bool_)
    dots[:, : len(low)] = (rows >= lowest) & (rows <= highest)
    return dots


def segments(width: int, height: int, starts: Reals, ends: Reals) -> Dots:
    """For so many cells, with straight lines between places that are [line, x and y] in cells."""
    starts, ends = starts * (2, 4), ends * (2, 4)
    lengths = abs(ends - starts).max(axis=1, initial=1).astype(np.int64) + 1
    line = np.repeat(np.arange(len(starts)), lengths)
    along = (np.arange(len(line)) - (lengths.cumsum() - lengths)[line]) / (lengths[line] - 1)
    x, y = (starts[line] + along[:, None] * (ends - starts)[line]).astype(np.int64).T
    dots = np.zeros((4 * height, 2 * width), np.bool_)
    dots[y.clip(0, 4 * height - 1), x.clip(0, 2 * width - 1)] = True
    return dots
