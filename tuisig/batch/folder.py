"""A results folder: which one an experiment goes into, and who may write to it."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from tuisig.batch.locking import locked
from tuisig.batch.opening import STORE, open_for_writing, read_store, studies_in
from tuisig.batch.replacing import clear_partial_files, replacing
from tuisig.batch.shards import WHOLE, Shard
from tuisig.batch.store import Store
from tuisig.batch.study import EXPERIMENT, Study, continuing
from tuisig.errors import InputError
from tuisig.experiment.experiment import Experiment

EXPORTS = ("runs.csv", "series.csv", "summary.csv", "tests.csv", "fits.csv", "report.html", "figures")  # of any model


def _stem(experiment: Experiment) -> str:
    return re.sub(r"[^A-Za-z0-9_.-]+", "_", experiment.name)


def folder_name(experiment: Experiment) -> str:
    return f"{_stem(experiment)}-{experiment.fingerprint[:8]}"


def default_folder(experiment: Experiment, parent: Path = Path("results"), shard: Shard = WHOLE) -> Path:
    """The folder of this name that has these cases, or else the largest that they extend, or else a new one.

    So the hash in a folder's name is that of the experiment that began it.
    """
    suffix = "" if shard == WHOLE else f"-shard-{shard.number}-of-{shard.of}"
    extended = []
    for folder in sorted(parent.glob(f"{_stem(experiment)}-{'[0-9a-f]' * 8}{suffix}")):
        with suppress(InputError):
            if earlier := studies_in(folder):
                continued = continuing(experiment, earlier, folder)
                if earlier[-1].is_like(Study.of(continued)):
                    return folder
                if earlier[-1].is_extended_by(continued):
                    extended.append((len(earlier[-1].cases) * earlier[-1].runs, folder))
    return max(extended)[1] if extended else parent / f"{folder_name(experiment)}{suffix}"


def stored_experiment(folder: Path) -> Experiment:
    """The experiment whose runs a folder holds, to replay them."""
    with closing(read_store(folder)) as store:
        store.study.require_release(folder)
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
        tables = (f"{table.name}.csv" for table in experiment.cases[0].parameters.tables)
        copies = (file.copy_name for file in experiment.files.known.values())
        refuse_to_overwrite(folder, [*EXPORTS, *tables, EXPERIMENT, *copies])


def check_writable(folder: Path, experiment: Experiment) -> Experiment:
    """The experiment as it would carry on in a folder. It refuses one that it could not go into, and writes nothing."""
    _check_path(folder, experiment)
    return continuing(experiment, studies_in(folder), folder)


@dataclass
class Batch:
    experiment: Experiment  # under the folder's dynamics
    store: Store
    remarks: list[str]  # on what was done to the folder
    reused: int = 0  # runs that were there already
    ran: int = 0


@contextmanager
def claim(folder: Path, experiment: Experiment, shard: Shard = WHOLE) -> Iterator[Batch]:
    """The folder, for this process and this experiment alone."""
    _check_path(folder, experiment)
    with ExitStack() as stack:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            stack.enter_context(locked(folder))
        except PermissionError:  # such as another user's lock file in a shared folder
            raise _unwritable(folder) from None
        continued = continuing(experiment, studies_in(folder), folder)
        clear_partial_files(folder)
        store, remarks = open_for_writing(folder)
        stack.callback(store.close)
        for key in continued.written.keys() - experiment.written.keys():
            remarks.append(f"It goes on with {key}: {continued.written[key]}, as this folder began.")
        store.take_on(continued, shard)
        _write_copies(folder, store)
        yield Batch(continued, store, remarks)


def _write_copies(folder: Path, store: Store) -> None:
    for name, data in store.files().items():
        found = (folder / name).read_bytes() if (folder / name).exists() else None
        # A copy that the user has edited is theirs.
        if found != data and (found is None or found in store.editions(name)):
            with replacing(folder / name) as path:
                path.write_bytes(data)
