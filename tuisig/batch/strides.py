"""The spacing of a series."""

MOST_POINTS = 200


def default_stride(steps: int) -> int:
    """The least power of two whose multiples up to `steps` are at most 200."""
    return 1 << (steps // MOST_POINTS).bit_length()
