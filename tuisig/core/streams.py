"""Random numbers from SplitMix64 (Steele, Lea and Flood 2014).

Its numbers are a function of a key and a position. So a run's numbers depend on its step alone, and
can be made many at a time, whatever the slices, blocks and threads that it is run in.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from tuisig.core.arrays import Array, Integers
from tuisig.core.compiling import kernel

GOLDEN = 0x9E3779B97F4A7C15 - 2**64  # the step between positions; keys are int64, and wrap around


def build_bits(builder: Any, key: Any, position: Any) -> Any:
    """Works alike on one integer and on a vector of them."""
    constant = position.type
    bits = builder.add(key, builder.mul(position, constant(GOLDEN)))
    for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB):
        bits = builder.mul(builder.xor(bits, builder.lshr(bits, constant(shift))), constant(factor))
    return builder.xor(bits, builder.lshr(bits, constant(31)))


def build_uniform(builder: Any, bits: Any, real: Any) -> Any:
    """The top 52 bits as the middle of an interval, so that neither 0 nor 1 comes up."""
    one_to_two = builder.or_(builder.lshr(bits, bits.type(12)), bits.type(0x3FF0000000000000))
    return builder.fsub(builder.bitcast(one_to_two, real), real(1 - 2.0**-53))


@intrinsic
def random_bits(_: Any, key: Any, position: Any) -> Any:
    """64 of them. They also serve as the key of a child stream, and as a hash of the two arguments."""
    return types.int64(types.int64, types.int64), lambda c, builder, _, values: build_bits(builder, *values)


@intrinsic
def uniform(_: Any, key: Any, position: Any) -> Any:
    """A number between 0 and 1."""

    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return build_uniform(builder, build_bits(builder, *values), ir.DoubleType())

    return types.float64(types.int64, types.int64), build


def run_keys(stream: int, runs: range) -> Integers:
    """The key of each run's own stream."""
    keys = np.zeros(len(runs), np.int64)
    _fill_keys(keys, (stream + 2**63) % 2**64 - 2**63, runs.start)  # as an int64
    return keys


@kernel
def _fill_keys(keys: Array, stream: int, first: int) -> None:
    for run in range(len(keys)):
        keys[run] = random_bits(stream, first + run)
