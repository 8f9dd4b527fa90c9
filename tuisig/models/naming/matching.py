"""Looks for a word in a whole chunk of an inventory with one vector instruction, which LLVM does not find by itself."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from tuisig.core.compiling import inlined
from tuisig.core.simd.spans import Span, address_of
from tuisig.models.naming.layout import CHUNK


@inlined
def holds(inventory: Span, size: int, word: int) -> int:
    """1 or 0. It never leaves early, since the processor could not foresee where."""
    matches, start = 0, 0
    while size - start > CHUNK:
        matches |= _places_of(address_of(inventory + start), word)
        start += CHUNK
    matches |= _places_of(address_of(inventory + start), word) & ((1 << (size - start)) - 1)
    return int(matches != 0)


@intrinsic  # type: ignore[untyped-decorator]
def _places_of(_: Any, address: Any, word: Any) -> Any:
    """A bit for each place of a chunk, which is set where the word is."""

    def build(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        number = ir.IntType(32)
        chunk = ir.VectorType(number, CHUNK)
        words = builder.load(builder.inttoptr(arguments[0], chunk.as_pointer()), align=4)
        first = builder.insert_element(chunk(None), builder.trunc(arguments[1], number), number(0))
        is_match = builder.icmp_signed("==", words, builder.shuffle_vector(first, first, chunk([0] * CHUNK)))
        return builder.zext(builder.bitcast(is_match, ir.IntType(CHUNK)), ir.IntType(64))

    return types.int64(types.int64, types.int64), build
