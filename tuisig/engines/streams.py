"""Random numbers from SplitMix64 (Steele, Lea and Flood 2014).

Its numbers are a function of a key and a position. So a run's numbers depend on its step alone, and
can be made many at a time, whatever the slices, blocks and threads that it is run in.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from tuisig.engines.vectors import VectorType, broadcast

GOLDEN = 0x9E3779B97F4A7C15 - 2**64  # the step between positions; keys are int64, and wrap around
_WORD = ir.IntType(64)


def _scramble(builder: Any, key: Any, position: Any) -> Any:
    """Works alike on one word and on a vector of them."""
    constant = position.type
    word = builder.add(key, builder.mul(position, constant(GOLDEN)))
    for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB):
        word = builder.mul(builder.xor(word, builder.lshr(word, constant(shift))), constant(factor))
    return builder.xor(word, builder.lshr(word, constant(31)))


def _to_uniform(builder: Any, word: Any, real: Any) -> Any:
    """The top 52 bits as the middle of an interval, so that neither 0 nor 1 comes up."""
    one_to_two = builder.or_(builder.lshr(word, word.type(12)), word.type(0x3FF0000000000000))
    return builder.fsub(builder.bitcast(one_to_two, real), real(1 - 2.0**-53))


@intrinsic
def word(_: Any, key: Any, position: Any) -> Any:
    """64 random bits. They also serve as the key of a child stream, and as a hash of the two arguments."""
    return types.int64(types.int64, types.int64), lambda c, builder, _, values: _scramble(builder, *values)


@intrinsic
def uniform(_: Any, key: Any, position: Any) -> Any:
    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return _to_uniform(builder, _scramble(builder, *values), ir.DoubleType())

    return types.float64(types.int64, types.int64), build


@intrinsic
def uniforms(_: Any, key: Any) -> Any:
    """The stream's first eight, as a vector."""
    vector = VectorType(8)

    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        positions = ir.VectorType(_WORD, 8)(list(range(8)))
        return _to_uniform(builder, _scramble(builder, broadcast(builder, values[0], 8), positions), vector.ir)

    return vector(types.int64), build
