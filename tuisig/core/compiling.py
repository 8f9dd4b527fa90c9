"""The ways to mark a function for compiling. All of them release the GIL and allocate nothing."""

import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from llvmlite import binding

from tuisig.core.cache import CHECKS_BOUNDS, cache_root, source_hash
from tuisig.core.numba_internals.caching import cache_in
from tuisig.core.numba_internals.calling import native_address
from tuisig.core.numba_internals.pipeline import KernelCompiler, Part, PartCompiler

F = TypeVar("F", bound=Callable[..., Any])

# With no allocation there is no need for reference counts (`_nrt`), which would cost more than a play.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_OPTIONS |= {"boundscheck": CHECKS_BOUNDS}


def inlined(function: F) -> F:
    """A part of a kernel that is compiled into each of its callers."""
    return _part(function, forceinline=True)


def subroutine(function: F) -> F:
    """A part of a kernel that is too large to copy into its callers."""
    return _part(function, forceinline=False)


def rare(function: F) -> F:
    """A part of a kernel that is seldom called, so that its callers should spend nothing on preparing for it."""
    vars(function)["llvm_attributes"] = "cold", "noinline"
    return _part(function, forceinline=False)


def _part(function: F, forceinline: bool) -> F:
    all_options = {"nopython": True, "forceinline": forceinline, **_OPTIONS}
    return cast(F, Part(function, targetoptions=all_options, pipeline_class=PartCompiler))


def kernel(function: F) -> F:
    """An entry point from Python, cached on disk where there is a folder to write to."""
    # A cache index of its own for each closure: numba's is not safe for two processes adding different entries.
    function.__qualname__ += "".join(f"_{cell.cell_contents}" for cell in function.__closure__ or ())
    compiled = numba.njit(pipeline_class=KernelCompiler, **_OPTIONS)(function)
    processor = numba.config.CPU_NAME or binding.get_host_cpu_name()
    name = f"{source_hash(Path(inspect.getfile(function)))}-{processor}{'-checked' if CHECKS_BOUNDS else ''}"
    cache_in(cache_root() / name, compiled)
    return cast(F, compiled)


def entry_of(compiled: Any, *arguments: Any) -> int:
    """The address at which `call_kernel` finds a kernel that takes such arguments."""
    return _entry(compiled, tuple(getattr(value, "_numba_type_", numba.int64) for value in arguments))


_entry = cache(native_address)
