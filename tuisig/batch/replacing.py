"""Replaces a file all at once, so that a kill leaves the old one or the new one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PARTIAL = ".tuisig-partial"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` only once it is whole."""
    partial = path.with_name(f".{path.name}.{os.getpid()}{PARTIAL}")
    try:
        yield partial
        partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()


def clear_partial_files(folder: Path) -> None:
    for path in (*folder.glob(f".*{PARTIAL}*"), *folder.glob(f"figures/.*{PARTIAL}")):
        with suppress(OSError):
            path.unlink()
