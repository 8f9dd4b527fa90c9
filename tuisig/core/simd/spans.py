"""Arrays as kernels see them: a bare address with an item type.

A NumPy array in numba carries its shape and strides along, and tests each index for a minus sign.
A span does neither. `span[i]` is an item, and `span + i` is the span that starts there.
With TUISIG_CHECK_BOUNDS=1 it also carries where its array starts and ends, and an item outside raises IndexError.
"""

import hashlib
import operator
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_getattr_generic
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model

from tuisig.core.cache import CHECKS_BOUNDS

Span: TypeAlias = Any

_INTEGER = ir.IntType(64)


class SpanType(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Span({dtype})")

    @property
    def mangling_args(self) -> tuple[str, tuple[()]]:
        """In full, a record's fields would make each function's name many kilobytes long."""
        return f"Span{hashlib.sha256(self.name.encode()).hexdigest()[:16]}", ()


@register_model(SpanType)
class _SpanModel(models.PrimitiveModel):
    def __init__(self, manager: Any, span: SpanType) -> None:
        pointer = manager.lookup(span.dtype).get_data_type().as_pointer()
        super().__init__(
            manager, span, ir.LiteralStructType([pointer, _INTEGER, _INTEGER]) if CHECKS_BOUNDS else pointer
        )


def new_span(builder: Any, pointer: Any, items: Any) -> Any:
    if not CHECKS_BOUNDS:
        return pointer
    bounds = (builder.ptrtoint(end, _INTEGER) for end in (pointer, builder.gep(pointer, [items])))
    return cgutils.make_anonymous_struct(builder, [pointer, *bounds])


def _pointer(builder: Any, span: Any) -> Any:
    return builder.extract_value(span, 0) if CHECKS_BOUNDS else span


def _moved(builder: Any, span: Any, pointer: Any) -> Any:
    """A span within the same array."""
    if not CHECKS_BOUNDS:
        return pointer
    return cgutils.make_anonymous_struct(builder, [pointer, *cgutils.unpack_tuple(builder, span, 3)[1:]])


def recast(builder: Any, span: Any, item: Any) -> Any:
    """The same memory, with items of another LLVM type."""
    return _moved(builder, span, builder.bitcast(_pointer(builder, span), item.as_pointer()))


def _item(context: Any, builder: Any, span: Any, index: Any) -> Any:
    pointer = builder.gep(_pointer(builder, span), [index], inbounds=not CHECKS_BOUNDS)
    if CHECKS_BOUNDS:
        _, start, end = cgutils.unpack_tuple(builder, span, 3)
        first, after = (builder.ptrtoint(builder.gep(pointer, [_INTEGER(i)]), _INTEGER) for i in (0, 1))
        with builder.if_then(builder.or_(builder.icmp_signed("<", first, start), builder.icmp_signed(">", after, end))):
            context.call_conv.return_user_exc(builder, IndexError, ("a kernel reached outside an array",))
    return pointer


@infer_getattr
class _Columns(AttributeTemplate):
    """In a span of one record whose fields are arrays, `span.field` is a span of that field."""

    key = SpanType

    def generic_resolve(self, table: SpanType, field: str) -> SpanType:
        return SpanType(table.dtype.typeof(field).dtype)


@lower_getattr_generic(SpanType)
def _column(context: Any, builder: Any, table: SpanType, span: Any, field: str) -> Any:
    column = table.dtype.typeof(field)
    item = context.get_data_type(column.dtype)
    pointer = cgutils.get_record_member(builder, _pointer(builder, span), table.dtype.offset(field), item)
    return new_span(builder, pointer, _INTEGER(column.nitems))


@intrinsic
def prefetch(_: Any, items: Any) -> Any:
    """Asks for the span's first cache line ahead of its use."""

    def build(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        flag = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, flag, flag, flag])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        pointer = builder.bitcast(_pointer(builder, arguments[0]), cgutils.voidptr_t)
        builder.call(function, [pointer, flag(0), flag(3), flag(1)])

    return types.none(items), build


@intrinsic
def address_of(_: Any, items: Any) -> Any:
    return types.int64(items), lambda c, builder, _, values: builder.ptrtoint(_pointer(builder, values[0]), _INTEGER)


@intrinsic
def array_at(_: Any, address: Any, length: Any) -> Any:
    """A NumPy array of float64 that owns no memory."""
    kind = types.float64[::1]

    def build(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        array, size = context.make_array(kind)(context, builder), _INTEGER(8)
        data = builder.inttoptr(arguments[0], ir.DoubleType().as_pointer())
        context.populate_array(array, data=data, shape=[arguments[1]], strides=[size], itemsize=size, meminfo=None)
        return array._getvalue()

    return kind(types.int64, types.int64), build


@intrinsic
def call_at(_: Any, address: Any, pointer: Any, number: Any) -> Any:
    """Calls the C function `int64 f(void *, int64)` at an address."""

    def build(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        function = builder.inttoptr(arguments[0], ir.FunctionType(_INTEGER, [cgutils.voidptr_t, _INTEGER]).as_pointer())
        return builder.call(function, [builder.inttoptr(arguments[1], cgutils.voidptr_t), arguments[2]])

    return types.int64(types.int64, types.int64, types.int64), build


def _define(operation: Any, signature: Any, build: Any, *value: Any) -> None:
    @infer_global(operation)
    class _Typing(AbstractTemplate):
        def generic(self, arguments: Any, _: Any) -> Any:
            matches = isinstance(arguments[0], SpanType) and isinstance(arguments[1], types.Integer)
            return signature(arguments[0]) if matches else None

    @lower_builtin(operation, SpanType, types.Integer, *value)
    def _lower(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
        return build(context, builder, call.args[0].dtype, *arguments)


def _add(context: Any, builder: Any, kind: Any, span: Any, index: Any) -> Any:
    return _moved(builder, span, builder.gep(_pointer(builder, span), [index], inbounds=not CHECKS_BOUNDS))


def _get(context: Any, builder: Any, kind: Any, span: Any, index: Any) -> Any:
    return context.unpack_value(builder, kind, _item(context, builder, span, index))


def _set(context: Any, builder: Any, kind: Any, span: Any, index: Any, value: Any) -> None:
    context.pack_value(builder, kind, value, _item(context, builder, span, index))


_define(operator.add, lambda span: span(span, types.int64), _add)
_define(operator.getitem, lambda span: span.dtype(span, types.int64), _get)
_define(operator.setitem, lambda span: types.none(span, types.int64, span.dtype), _set, types.Any)
