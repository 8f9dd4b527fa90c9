"""Opens a folder's store in whatever state it is: of an older format, or damaged."""

import itertools
import os
import shutil
from contextlib import closing, suppress
from pathlib import Path

from tuisig.batch import format1
from tuisig.batch.database import FORMAT, Damaged, Database
from tuisig.batch.replacing import replacing
from tuisig.batch.store import Store
from tuisig.batch.study import EXPERIMENT, Study
from tuisig.errors import InputError
from tuisig.experiment.loading import load

STORE = "results.sqlite"


def _has_our_experiment(folder: Path) -> bool:
    return (folder / EXPERIMENT).is_file() and (folder / EXPERIMENT).read_bytes().startswith(b"# tuisig ")


def _checked(path: Path) -> Store:
    """It changes no file. An older format is converted in memory."""
    database = Database(path)
    if database.format != 1:
        store = Store(database)
        store.check()
        return store
    with closing(database):
        database.check_pages()
        store = Store()
        format1.convert(database, store)
    store.path = path
    return store


def read_store(folder: Path) -> Store:
    try:
        store = _checked(folder / STORE) if (folder / STORE).is_file() else Store()
    except Damaged as error:
        studies_in(folder)  # it may be no store at all
        raise Damaged(
            f"{error} No file was changed. To keep the runs that are whole and do the others again, repeat the "
            f"batch's command, or run: tuisig batch {folder / EXPERIMENT} --out {folder}"
        ) from None
    if store.is_empty:
        raise InputError(f"{folder} is not a results folder: it has no {STORE} with an experiment in it.")
    return store


def studies_in(folder: Path) -> list[Study]:
    """The experiments that a folder has been given, as far as that can still be told."""
    if not (folder / STORE).is_file():
        return []
    is_ours = False
    with suppress(Damaged), closing(Database(folder / STORE)) as database:
        is_ours = True
        if database.format == 1:
            return [format1.study_in(database)[0]]
        entries = list(database.surviving_entries("studies")) if database.format else []
        if entries:
            return [Study.from_json(entry.facts) for entry in entries]
    if _has_our_experiment(folder):
        return [Study.of(load(folder / EXPERIMENT))]
    if not is_ours:
        raise InputError(f"{folder / STORE} is not a tuisig store, or it is damaged.")
    return []


def usable_runs(folder: Path) -> Store:
    """What a batch would find to carry on with. It changes no file."""
    try:
        return _checked(folder / STORE) if (folder / STORE).is_file() else Store()
    except Damaged:
        store = Store()
        _salvage(folder / STORE, store)
        return store


def open_for_writing(folder: Path) -> tuple[Store, list[str]]:
    """Under the folder's lock. It also returns remarks on what had to be done first.

    A store is converted or mended in a new file, which takes its place only once it is whole.
    """
    path = folder / STORE
    try:
        store = Store(Database(path, writable=True))  # which undoes a commit that was cut off
        try:
            if store.database.format in (0, FORMAT):
                store.check()
                return store, []
            store.database.check_pages()
            with replacing(path) as partial, closing(Store(Database(partial, writable=True))) as converted:
                format1.convert(store.database, converted)
                store.close()
        except BaseException:
            store.close()
            raise
        remark = f"{path} now has format {FORMAT}, which tuisig 0.1.0 cannot open."
    except Damaged:
        remark = f"{path} was damaged. The runs that were whole are kept, and the old file is now {_mend(path).name}."
    return Store(Database(path, writable=True)), [remark]


def _mend(path: Path) -> Path:
    names = (path.with_name(f"damaged-{number}.sqlite") for number in itertools.count(1))
    aside = next(name for name in names if not os.path.lexists(name))
    with replacing(path) as partial, closing(Store(Database(partial, writable=True))) as mended:
        _salvage(path, mended)
        with replacing(aside) as copy:
            shutil.copyfile(path, copy)
        Path(f"{path}-journal").unlink(missing_ok=True)  # it must never be played back into the new file
    return aside


def _salvage(path: Path, store: Store) -> None:
    """Copies all results that are whole. Runs that were under way start again."""
    with suppress(Damaged), closing(Database(path)) as old:
        if old.format == 1:
            old.use_copy()  # SQLite would fill up a last page that is cut short with zeros
            format1.convert(old, store, is_salvage=True)
            return
        store.database.create()
        for table in "studies", "chunks":
            for entry in old.surviving_entries(table):
                with suppress(Damaged):
                    store.database.add(table, entry.facts, old.blobs(entry))
    store.commit()
