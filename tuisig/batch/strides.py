"""The spacing of a series: evenly in time, and at its start also evenly in log time."""

import numpy as np

from tuisig.core.arrays import Integers

MOST_POINTS = 200  # on the stride


def default_stride(steps: int) -> int:
    """The least power of two whose multiples up to `steps` are at most 200."""
    return 1 << (steps // MOST_POINTS).bit_length()


def early_stride(step: int) -> int:
    """Early points have at most three significant binary digits: 0 to 8, 10, 12, 14, 16, 20, 24 and so on."""
    return 1 << max(step.bit_length() - 3, 0)


def is_kept(step: int, stride: int) -> bool:
    """Whether a default series with this stride has a point at a step."""
    return step % min(stride, early_stride(step)) == 0


def next_point(step: int, stride: int) -> int:
    """The first such point after a step."""
    gap = min(stride, early_stride(step))
    return step - step % gap + gap


EARLY_POINTS: Integers = np.array([0, 1, 2, 3, *(digits << shift for shift in range(50) for digits in (4, 5, 6, 7))])


def series_steps(end: int, every: int | None) -> Integers:
    """The points of a run that ended after so many steps."""
    stride = every or default_stride(end)
    # From four strides on, all early points lie on the stride.
    early = EARLY_POINTS[: 0 if every else EARLY_POINTS.searchsorted(min(4 * stride, end))]
    return np.concatenate([early, np.arange(0 if every else 4 * stride, end, stride), [end]])
