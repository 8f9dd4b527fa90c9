"""How kernels are compiled and cached."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from llvmlite import binding

from tuisig.engines.revision import cache_root, engine_revision

F = TypeVar("F", bound=Callable[..., Any])

# Kernels allocate nothing, so they need no reference counts (`_nrt`), which would cost more than a play.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_CONFIG_LOCK = threading.Lock()

# The kernels' loops mostly turn one to five times. Unrolled for long trips, they run and compile slower.
binding.set_option("tuisig", "-unroll-runtime=false")


def inlined(function: F) -> F:
    """A part of a kernel that is compiled into each of its callers."""
    return cast(F, numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function))


def subroutine(function: F) -> F:
    """A part of a kernel that is too large or too rare to copy into its callers."""
    return cast(F, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def kernel(function: F) -> F:
    """An entry point from Python, cached on disk where there is a folder to write to."""
    # A cache index of its own for each closure: numba's is not safe for two processes adding different entries.
    function.__qualname__ += "".join(f"_{cell.cell_contents}" for cell in function.__closure__ or ())
    folder = _cache_folder()
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    with _CONFIG_LOCK:
        users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            return cast(F, numba.njit(cache=os.access(folder, os.W_OK), **_OPTIONS)(function))
        finally:
            numba.config.CACHE_DIR = users_folder


def _cache_folder() -> Path:
    """Numba does not notice when a callee in another file changes, so each revision has its own folder."""
    return cache_root() / f"{engine_revision()}-{numba.config.CPU_NAME or binding.get_host_cpu_name()}"
