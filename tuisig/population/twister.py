"""The Mersenne Twister (Matsumoto and Nishimura 1998), which gives a kernel the numbers of Python's `random.Random`.

Only random networks use it. A seed must give the same network in every release, so nothing here may change.
"""

import random

import numpy as np

from tuisig.core.arrays import Array, Integers
from tuisig.core.compiling import inlined, subroutine

WORDS = 624


def seeded_twister(seed: int) -> Integers:
    """Its words, and then how many of them are used up."""
    return np.array(random.Random(seed).getstate()[1], np.int64)


@inlined
def next_uniform(twister: Array) -> float:
    """As `Random.random`."""
    high = _next_word(twister) >> 5
    low = _next_word(twister) >> 6
    return (high * 2**26 + low) / 2**53


@inlined
def next_below(twister: Array, count: int) -> int:
    """As `Random.randrange`, for a count below 2^32: takes as many bits as the count has, until they are below it."""
    spare_bits = 0
    while count << spare_bits < 2**31:
        spare_bits += 1
    number = count
    while number >= count:
        number = _next_word(twister) >> spare_bits
    return number


@inlined
def _next_word(twister: Array) -> int:
    if twister[WORDS] == WORDS:
        _twist(twister)
    word: int = twister[twister[WORDS]]
    twister[WORDS] += 1
    word ^= word >> 11
    word ^= (word << 7) & 0x9D2C5680
    word ^= (word << 15) & 0xEFC60000
    return word ^ (word >> 18)


@subroutine
def _twist(twister: Array) -> None:
    for i in range(WORDS):
        joined = (twister[i] & 0x80000000) | (twister[(i + 1) % WORDS] & 0x7FFFFFFF)
        twister[i] = twister[(i + 397) % WORDS] ^ (joined >> 1) ^ (0x9908B0DF if joined & 1 else 0)
    twister[WORDS] = 0
