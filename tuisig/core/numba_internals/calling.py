"""Lets one kernel call another by its address, so that it need not be compiled anew for each."""

from typing import Any

from numba import types
from numba.extending import intrinsic


def native_address(compiled: Any, kinds: tuple[Any, ...]) -> int:
    """Of the function behind the wrapper that Python calls."""
    compiled.compile(kinds)
    result = compiled.overloads[kinds]
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))


@intrinsic
def call_kernel(_: Any, address: Any, first: Any, second: Any, third: Any) -> Any:
    """Calls a kernel that takes three whole numbers or addresses, and returns a bool."""
    kinds = (types.int64,) * 3

    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        convention = context.call_conv
        function = builder.inttoptr(values[0], convention.get_function_type(types.boolean, kinds).as_pointer())
        status, result = convention.call_function(builder, function, types.boolean, kinds, values[1:])
        with builder.if_then(status.is_error, likely=False):
            convention.return_status_propagate(builder, status)
        return result

    return types.boolean(types.int64, *kinds), build
