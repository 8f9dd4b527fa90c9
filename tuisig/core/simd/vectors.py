"""Short vectors of float64 for numba, as portable LLVM vectors.

They add, multiply and compare lane by lane, with each other and with numbers. LLVM maps them to AVX-512,
AVX2, NEON or plain registers; the order of every sum is fixed here, so the bits are the same on all.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model

from tuisig.core.simd.spans import SpanType, recast
from tuisig.core.streams import build_bits, build_uniform

Vector: TypeAlias = Any

_INDEX = ir.IntType(32)


class VectorType(types.Type):
    """Numbers, or with `is_mask` the outcome of a comparison."""

    def __init__(self, width: int, is_mask: bool = False) -> None:
        self.width = width
        self.ir = ir.VectorType(ir.IntType(1) if is_mask else ir.DoubleType(), width)
        super().__init__(f"{'Mask' if is_mask else 'Vector'}{width}")


@register_model(VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: VectorType) -> None:
        super().__init__(manager, vector, vector.ir)


def _shuffle(builder: Any, one: Any, other: Any, lanes: Any) -> Any:
    lanes = list(lanes)
    return builder.shuffle_vector(one, other, ir.VectorType(_INDEX, len(lanes))(lanes))


def broadcast(builder: Any, value: Any, width: int) -> Any:
    vector = builder.insert_element(ir.VectorType(value.type, width)(ir.Undefined), value, _INDEX(0))
    return _shuffle(builder, vector, vector, [0] * width)


def _lowering(build: Callable[..., Any], width: int) -> Callable[..., Any]:
    """Calls `build(builder, *vectors)`, with any plain number spread over all lanes."""

    def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
        def as_vector(value: Any, kind: Any) -> Any:
            if isinstance(kind, VectorType):
                return value
            return broadcast(builder, context.cast(builder, value, kind, types.float64), width)

        return build(builder, *map(as_vector, values, call.args))

    return lower


def _width(kinds: Any) -> int:
    return next((kind.width for kind in kinds if isinstance(kind, VectorType)), 0)


def _define(operation: Any, build: Callable[..., Any], gives_mask: bool = False) -> None:
    @infer_global(operation)
    class _Typing(AbstractTemplate):
        def generic(self, kinds: Any, _: Any) -> Any:
            return VectorType(_width(kinds), gives_mask)(*map(types.unliteral, kinds)) if _width(kinds) else None

    for kinds in (VectorType, VectorType), (VectorType, types.Number), (types.Number, VectorType):
        lower_builtin(operation, *kinds)(lambda c, b, call, v: _lowering(build, _width(call.args))(c, b, call, v))


for _operation, _build in {"add": "fadd", "iadd": "fadd", "sub": "fsub", "mul": "fmul", "truediv": "fdiv"}.items():
    _define(getattr(operator, _operation), getattr(ir.IRBuilder, _build))
for _operation, _sign in {"lt": "<", "le": "<=", "eq": "==", "ne": "!=", "gt": ">", "ge": ">="}.items():
    _define(getattr(operator, _operation), lambda b, x, y, sign=_sign: b.fcmp_ordered(sign, x, y), True)
_define(operator.and_, ir.IRBuilder.and_, True)
_define(operator.or_, ir.IRBuilder.or_, True)


@intrinsic(prefer_literal=True)
def as_vectors(_: Any, numbers: Any, width: Any) -> Any:
    """A span of numbers as a span of vectors. It must start at a multiple of the width."""
    vector = VectorType(width.literal_value)
    return SpanType(vector)(numbers, width), lambda c, b, _, v: recast(b, v[0], vector.ir)


@intrinsic
def like(_: Any, numbers: Any, vectors: Any) -> Any:
    """The same, as wide as another span's vectors."""
    return vectors(numbers, vectors), lambda c, b, _, v: recast(b, v[0], vectors.dtype.ir)


@intrinsic
def as_numbers(_: Any, vectors: Any) -> Any:
    return SpanType(types.float64)(vectors), lambda c, b, _, v: recast(b, v[0], ir.DoubleType())


@intrinsic
def width_of(_: Any, vectors: Any) -> Any:
    return types.int64(vectors), lambda *_: ir.IntType(64)(vectors.dtype.width)


@intrinsic
def lane_numbers(_: Any, vectors: Any) -> Any:
    """0, 1, 2 and so on, as wide as a span's vectors."""
    return vectors.dtype(vectors), lambda *_: vectors.dtype.ir([float(i) for i in range(vectors.dtype.width)])


def _lanes(vectors: Any, sign: str) -> Any:
    width = vectors.dtype.width

    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        lanes = ir.VectorType(ir.IntType(64), width)(list(range(width)))
        return builder.icmp_signed(sign, lanes, broadcast(builder, values[1], width))

    return VectorType(width, True)(vectors, types.int64), build


@intrinsic
def lane_at(_: Any, vectors: Any, lane: Any) -> Any:
    return _lanes(vectors, "==")


@intrinsic
def lanes_below(_: Any, vectors: Any, lane: Any) -> Any:
    return _lanes(vectors, "<")


@intrinsic
def zero(_: Any, vectors: Any) -> Any:
    return vectors.dtype(vectors), lambda *_: vectors.dtype.ir(None)


@intrinsic
def where(_: Any, mask: Any, chosen: Any, otherwise: Any) -> Any:
    return VectorType(mask.width)(mask, chosen, otherwise), _lowering(ir.IRBuilder.select, mask.width)


def _larger(builder: Any, one: Any, other: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", one, other), one, other)


@intrinsic
def maximum(_: Any, one: Any, other: Any) -> Any:
    return one(one, other), _lowering(_larger, one.width)


def _fold(vector: Any, combine: Callable[..., Any]) -> Any:
    def build(builder: Any, value: Any) -> Any:
        while (half := value.type.count // 2) > 0:
            low, high = (_shuffle(builder, value, value, range(start, start + half)) for start in (0, half))
            value = combine(builder, low, high)
        return builder.extract_element(value, _INDEX(0))

    return types.float64(vector), _lowering(build, vector.width)


@intrinsic
def total(_: Any, vector: Any) -> Any:
    return _fold(vector, ir.IRBuilder.fadd)


@intrinsic
def largest(_: Any, vector: Any) -> Any:
    return _fold(vector, _larger)


@intrinsic
def last(_: Any, vector: Any) -> Any:
    return types.float64(vector), lambda c, b, _, v: b.extract_element(v[0], _INDEX(vector.width - 1))


@intrinsic
def running_sums(_: Any, vector: Any) -> Any:
    """Sklansky's scan. Whatever the rounding, its sums never fall, and a 0 repeats the sum before it."""
    width = vector.width

    def build(builder: Any, sums: Any) -> Any:
        for size in (2**level for level in range(width.bit_length() - 1)):
            carried = (lane // size * size - 1 if lane & size else width for lane in range(width))
            sums = builder.fadd(sums, _shuffle(builder, sums, vector.ir(None), carried))
        return sums

    return vector(vector), _lowering(build, width)


@intrinsic
def shifted(_: Any, vector: Any, first: Any) -> Any:
    """`first`, then all lanes but the last."""
    lanes = [vector.width, *range(vector.width - 1)]
    return vector(vector, first), _lowering(lambda b, v, f: _shuffle(b, v, f, lanes), vector.width)


def _of_bits(mask: Any, build: Callable[..., Any]) -> Any:
    def lower(builder: Any, value: Any) -> Any:
        return build(builder, builder.zext(builder.bitcast(value, ir.IntType(mask.width)), ir.IntType(64)))

    return types.int64(mask), _lowering(lower, mask.width)


@intrinsic
def as_bits(_: Any, mask: Any) -> Any:
    return _of_bits(mask, lambda builder, bits: bits)


@intrinsic
def count_bits(_: Any, bits: Any) -> Any:
    return types.int64(types.int64), lambda c, builder, _, values: builder.ctpop(values[0])


@intrinsic
def count(_: Any, mask: Any) -> Any:
    return _of_bits(mask, ir.IRBuilder.ctpop)


@intrinsic
def first(_: Any, mask: Any) -> Any:
    """The first lane that is set; 64 if there is none."""
    return _of_bits(mask, lambda builder, bits: builder.cttz(bits, cgutils.false_bit))


@intrinsic
def uniforms(_: Any, key: Any) -> Any:
    """A stream's first eight uniform numbers."""
    vector = VectorType(8)

    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        positions = ir.VectorType(ir.IntType(64), 8)(list(range(8)))
        return build_uniform(builder, build_bits(builder, broadcast(builder, values[0], 8), positions), vector.ir)

    return vector(types.int64), build
