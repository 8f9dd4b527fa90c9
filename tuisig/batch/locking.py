"""Keeps a second process from writing to a folder, also on file systems that have no locks."""

import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, SoftFileLock, Timeout

from tuisig.errors import InputError

LOCK = ".lock"
MARKER = ".writing"  # stands in for the lock, by being there


def has_locks(folder: Path) -> bool:
    """Some cluster file systems are mounted without them."""
    if sys.platform == "win32":
        return True
    import fcntl

    # Not on the store: closing a file drops all the locks that this process has on it.
    for path in folder / LOCK, folder / "experiment.yaml":
        try:
            with path.open("rb") as file:
                fcntl.lockf(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
                fcntl.flock(file, fcntl.LOCK_UN)
        except OSError as error:
            if error.errno in (errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP):
                return False
    return True


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    (folder / LOCK).open("ab").close()
    lock: FileLock | SoftFileLock
    if has_locks(folder):
        lock, hint = FileLock(folder / LOCK), ""  # the system drops it when its process dies
    else:
        lock = SoftFileLock(folder / MARKER)
        hint = f" This file system has no locks, so if that tuisig was killed, delete {folder / MARKER}."
    try:
        held = lock.acquire(timeout=0.1)
    except Timeout:
        raise InputError(f"Another tuisig is writing to {folder}. `tuisig report` shows how far it is.{hint}") from None
    with held:
        yield
