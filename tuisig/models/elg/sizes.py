"""How large a run's arrays are. The parameters need to know this without loading the compiler."""

import math

WIDTH = 8  # numbers in a vector
MOST_TEACHERS = 1000
MOST_WAITING_ROWS = 64  # to be sampled, when a lesson turns to its next teacher


def vectors_for(numbers: int) -> int:
    return math.ceil(numbers / WIDTH)


def slot_size(objects: int, signals: int) -> int:
    """The numbers of one language: its rows, its column factors and its row factors."""
    return WIDTH * ((objects + 1) * vectors_for(signals) + vectors_for(objects))
