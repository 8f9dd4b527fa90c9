"""Counting for measures."""

import math

from tuisig.core.arrays import Array
from tuisig.core.compiling import inlined
from tuisig.core.streams import random_bits


def table_size(items: int) -> int:
    """Buckets for a hash table of so many items: a power of two, and never more than half full."""
    return 1 << (2 * items).bit_length()


@inlined
def bucket(table: Array, size: int, item: int) -> int:
    """Where a nonzero item is in a hash table, or the empty bucket where it belongs."""
    place: int = random_bits(item, 0) & (size - 1)
    while table[place] != 0 and table[place] != item:
        place = (place + 1) & (size - 1)
    return place


@inlined
def is_new(table: Array, size: int, item: int) -> bool:
    """Adds a hash to a table, and tells whether it was missing."""
    place = bucket(table, size, item | 1)
    missing: bool = table[place] == 0
    table[place] = item | 1
    return missing


@inlined
def clear(items: Array, size: int) -> None:
    for i in range(size):
        items[i] = 0


@inlined
def surprise(probability: float) -> float:
    """One term of an entropy, in bits."""
    return -probability * math.log2(probability) if 0 < probability < 1 else 0.0
