"""Keeps compiled kernels in a folder of tuisig's choosing."""

import os
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache

_CONFIG_LOCK = threading.Lock()


class _MendingCache(FunctionCache):
    """A file that a full disk or a crash has cut short costs one more compile, and nothing else."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            # Not `load_overload`, which first imports all that numba can compile, for a third of a second.
            return self._load_overload(signature, context)
        except Exception:  # unpickling can raise nearly anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, data: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, data)


def cache_in(folder: Path, compiled: Any) -> None:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    if os.access(folder, os.W_OK):
        with _CONFIG_LOCK:
            users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
            try:
                compiled._cache = _MendingCache(compiled.py_func)
            finally:
                numba.config.CACHE_DIR = users_folder
