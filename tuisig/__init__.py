"""Simulate how language emerges: signaling games and the Evolutionary Language Game."""

import importlib
from typing import TYPE_CHECKING, Any

from tuisig.errors import InputError, TuisigError

if TYPE_CHECKING:
    from tuisig.api import Experiment, Results, load, merge, read, run, simulate

__all__ = ["Experiment", "InputError", "Results", "TuisigError", "load", "merge", "read", "run", "simulate"]


def __getattr__(name: str) -> Any:
    """Imports the interface on first use, so that `tuisig --help` does not wait for it."""
    if name not in __all__:
        raise AttributeError(f"module 'tuisig' has no attribute {name!r}")
    return getattr(importlib.import_module("tuisig.api"), name)


def __dir__() -> list[str]:
    return __all__
