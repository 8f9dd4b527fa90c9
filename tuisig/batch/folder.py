"""A results folder: who may write to it, and how its files are replaced."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from tuisig.batch.store import Store
from tuisig.core.cache import engine_revision
from tuisig.errors import InputError
from tuisig.experiment.experiment import Experiment
from tuisig.experiment.saving import experiment_files

STORE = "results.sqlite"
EXPORTS = ("runs.csv", "series.csv", "languages.csv", "summary.csv", "tests.csv", "report.html", "figures")
PARTIAL = ".tuisig-partial"


def folder_name(experiment: Experiment) -> str:
    digest = hashlib.sha256(f"{experiment.fingerprint} {engine_revision()}".encode()).hexdigest()
    return f"{re.sub(r'[^A-Za-z0-9_.-]+', '_', experiment.name)}-{digest[:8]}"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` only once it is whole."""
    partial = path.with_name(f".{path.name}.{os.getpid()}{PARTIAL}")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def read_store(folder: Path) -> Store:
    store = Store(folder / STORE) if (folder / STORE).is_file() else None
    if store is None or store.is_empty:
        raise InputError(f"{folder} is not a results folder: it has no {STORE} with an experiment in it.")
    return store


def stored_experiment(folder: Path) -> Experiment:
    """The experiment whose runs a folder holds, to replay them."""
    with closing(read_store(folder)) as store:
        return store.experiment()


def refuse_to_overwrite(folder: Path, names: list[str]) -> None:
    for name in names:
        if os.path.lexists(folder / name):
            raise InputError(f"{folder / name} would be overwritten. Choose another folder with --out.")


def _unwritable(folder: Path, cause: str = "permission denied") -> InputError:
    return InputError(f"Cannot write to the folder {folder}: {cause}.")


def _check_path(folder: Path, experiment: Experiment) -> None:
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    if not nearest.is_dir():
        raise _unwritable(folder, "a file is in the way")
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise _unwritable(folder)
    if not (folder / STORE).exists():
        refuse_to_overwrite(folder, [*EXPORTS, *experiment_files(experiment)])


def check_writable(folder: Path, experiment: Experiment) -> None:
    """Refuses a folder that this experiment could not go into, and writes nothing."""
    _check_path(folder, experiment)
    if (folder / STORE).exists():
        with closing(Store(folder / STORE)) as store:
            store.refuse_other(experiment)


@contextmanager
def claim(folder: Path, experiment: Experiment) -> Iterator[Store]:
    """The folder's store, for this process and this experiment alone."""
    _check_path(folder, experiment)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # The system drops this lock when its process dies.
        lock = FileLock(folder / ".lock", timeout=0).acquire()
    except Timeout:
        raise InputError(f"Another tuisig is writing to {folder}. `tuisig report` shows how far it is.") from None
    except PermissionError:  # such as another user's lock file in a shared folder
        raise _unwritable(folder) from None
    with lock, closing(Store(folder / STORE)) as store:
        before = store.files()
        store.take_on(experiment)
        _clear_partial_files(folder)
        for name, data in store.files().items():
            # A copy that the user has edited is theirs.
            if not (folder / name).exists() or (folder / name).read_bytes() == before.get(name):
                with replacing(folder / name) as path:
                    path.write_bytes(data)
        yield store


def _clear_partial_files(folder: Path) -> None:
    for path in (*folder.glob(f".*{PARTIAL}"), *folder.glob(f"figures/.*{PARTIAL}")):
        with suppress(OSError):
            path.unlink()
