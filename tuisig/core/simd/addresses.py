"""Hands a kernel a named tuple of arrays as one pointer, to a table of their addresses.

In the kernel each field is a span. Passed one by one, two dozen arrays would take longer to hand over than a short
call takes to run, and half of the time to compile.
"""

import hashlib
from collections.abc import Collection
from functools import cache
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core.imputils import lower_getattr_generic
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import NativeValue, intrinsic, models, register_model, unbox

from tuisig.core.simd.spans import SpanType, new_span

_INTEGER = ir.IntType(64)


class Addresses:
    """The table has a row for each of `parts`, in which the arrays named in `divided` are their equal parts."""

    def __init__(self, arrays: Any, parts: int = 1, divided: Collection[str] = ()) -> None:
        assert all(array.flags.c_contiguous for array in arrays)
        self.arrays = arrays  # so that they live as long as the table
        self._numba_type_ = _type_of(arrays._fields, tuple(array.dtype for array in arrays))
        self._table = np.empty((parts, len(arrays), 2), np.int64)
        self._table[..., 0] = [array.ctypes.data for array in arrays]
        self._table[..., 1] = [array.size for array in arrays]
        if parts > 1:
            fields = [arrays._fields.index(name) for name in divided]
            self._table[:, fields, 1] //= parts
            self._table[:, fields, 0] += np.outer(range(parts), [arrays[field].nbytes // parts for field in fields])
        self.address: int = self._table.ctypes.data


class _AddressesType(types.Type):
    def __init__(self, fields: dict[str, Any]) -> None:
        self.fields = fields
        super().__init__(f"Addresses{hashlib.sha256(str(fields).encode()).hexdigest()[:16]}")


@cache
def _type_of(names: tuple[str, ...], dtypes: tuple[Any, ...]) -> _AddressesType:
    return _AddressesType(dict(zip(names, map(numba.from_dtype, dtypes), strict=True)))


@register_model(_AddressesType)
class _AddressesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, table: _AddressesType) -> None:
        super().__init__(manager, table, _INTEGER.as_pointer())


@unbox(_AddressesType)
def _unbox(_: Any, addresses: Any, c: Any) -> Any:
    number = c.pyapi.object_getattr_string(addresses, "address")
    pointer = c.builder.inttoptr(c.pyapi.long_as_longlong(number), _INTEGER.as_pointer())
    c.pyapi.decref(number)
    return NativeValue(pointer)


def _entry(builder: Any, table: _AddressesType, row: Any, field: str, column: int, kind: Any) -> Any:
    place = builder.gep(row, [_INTEGER(2 * list(table.fields).index(field) + column)], inbounds=True)
    entry = builder.load(builder.bitcast(place, kind.as_pointer()))
    entry.set_metadata("invariant.load", builder.module.add_metadata([]))  # no kernel writes to the table
    return entry


@infer_getattr
class _Fields(AttributeTemplate):
    key = _AddressesType

    def generic_resolve(self, table: _AddressesType, field: str) -> SpanType:
        return SpanType(table.fields[field])


@lower_getattr_generic(_AddressesType)
def _field(context: Any, builder: Any, table: _AddressesType, row: Any, field: str) -> Any:
    pointer = _entry(builder, table, row, field, 0, context.get_data_type(table.fields[field]).as_pointer())
    return new_span(builder, pointer, _entry(builder, table, row, field, 1, _INTEGER))


@intrinsic(prefer_literal=True)
def length_of(_: Any, table: Any, field: Any) -> Any:
    """The number of items in the field of that name."""
    return types.int64(table, field), lambda c, b, _, v: _entry(b, table, v[0], field.literal_value, 1, _INTEGER)


@intrinsic
def part_of(_: Any, table: Any, part: Any) -> Any:
    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.gep(values[0], [builder.mul(values[1], _INTEGER(2 * len(table.fields)))])

    return table(table, types.int64), build
