"""Arrays as kernels see them: a bare address with an item type.

A NumPy array in numba carries its shape and strides along, and tests each index for a minus sign.
A span does neither. `span[i]` is an item, and `span + i` is the span that starts there.
"""

import operator
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_getattr_generic
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model

Span: TypeAlias = Any


class SpanType(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Span({dtype})")


@register_model(SpanType)
class _SpanModel(models.PrimitiveModel):
    def __init__(self, manager: Any, span: SpanType) -> None:
        super().__init__(manager, span, manager.lookup(span.dtype).get_data_type().as_pointer())


@intrinsic
def spans(_: Any, arrays: Any) -> Any:
    """A named tuple of arrays as the same tuple of spans."""
    result = types.BaseTuple.from_types([SpanType(array.dtype) for array in arrays], arrays.instance_class)

    def build(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        values = zip(arrays, cgutils.unpack_tuple(builder, arguments[0]), strict=True)
        return context.make_tuple(builder, result, [context.make_array(t)(context, builder, v).data for t, v in values])

    return result(arrays), build


@infer_getattr
class _Columns(AttributeTemplate):
    """In a span of one record whose fields are arrays, `span.field` is a span of that field."""

    key = SpanType

    def generic_resolve(self, table: SpanType, field: str) -> SpanType:
        return SpanType(table.dtype.typeof(field).dtype)


@lower_getattr_generic(SpanType)
def _column(context: Any, builder: Any, table: SpanType, address: Any, field: str) -> Any:
    item = context.get_data_type(table.dtype.typeof(field).dtype)
    return cgutils.get_record_member(builder, address, table.dtype.offset(field), item)


@intrinsic
def prefetch(_: Any, items: Any) -> Any:
    """Asks for the span's first cache line ahead of its use."""

    def build(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        word = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [builder.bitcast(arguments[0], cgutils.voidptr_t), word(0), word(3), word(1)])

    return types.none(items), build


def _define(operation: Any, signature: Any, build: Any, *value: Any) -> None:
    @infer_global(operation)
    class _Typing(AbstractTemplate):
        def generic(self, arguments: Any, _: Any) -> Any:
            matches = isinstance(arguments[0], SpanType) and isinstance(arguments[1], types.Integer)
            return signature(arguments[0]) if matches else None

    @lower_builtin(operation, SpanType, types.Integer, *value)
    def _lower(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
        address = builder.gep(arguments[0], [arguments[1]], inbounds=True)
        return build(context, builder, call.args[0].dtype, address, *arguments[2:])


_define(operator.add, lambda s: s(s, types.int64), lambda context, builder, item, address: address)
_define(
    operator.getitem,
    lambda s: s.dtype(s, types.int64),
    lambda context, builder, item, address: context.unpack_value(builder, item, address),
)
_define(
    operator.setitem,
    lambda s: types.none(s, types.int64, s.dtype),
    lambda context, builder, item, address, value: context.pack_value(builder, item, value, address),
    types.Any,
)
