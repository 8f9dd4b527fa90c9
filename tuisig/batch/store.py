"""The SQLite file that results stream into, and that every table and figure is made from."""

import json
import sqlite3
import tempfile
import weakref
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from tuisig.batch.chunks import Finished, Task, Unfinished
from tuisig.core.arrays import Integers, Reals
from tuisig.core.cache import engine_revision
from tuisig.errors import InputError
from tuisig.experiment.experiment import Experiment
from tuisig.experiment.loading import load
from tuisig.experiment.saving import experiment_files

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"tsig")
PART_BYTES = 10**8  # SQLite takes no blob over 1 GB

# Blobs are little-endian matrices by row: float64 with the columns that `facts` lists, and int64 for languages.
SCHEMA = f"""
BEGIN;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE facts (name TEXT PRIMARY KEY, json TEXT NOT NULL);
CREATE TABLE files (name TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE chunks (case_ INT, first INT, count INT, rows BLOB, UNIQUE (case_, first));
CREATE TABLE records (case_ INT, run INT, series BLOB, states INT, languages BLOB, UNIQUE (case_, run));
CREATE TABLE checkpoints (case_ INT, first INT, count INT, part INT, data BLOB, UNIQUE (case_, first, part));
"""


class Store:
    """It keeps SQLite's rollback journal, since the write-ahead log fails on network file systems."""

    def __init__(self, path: Path | None = None) -> None:
        """Opens or makes a file; with no path, a store in memory."""
        self.path = path
        self._db = sqlite3.connect(path or ":memory:", timeout=60, check_same_thread=False)
        self.close = weakref.finalize(self, self._db.close)  # results in a notebook are never closed by hand
        try:
            application, form = (self._one(f"PRAGMA {name}") for name in ("application_id", "user_version"))
            self.is_empty = not self._one("SELECT count(*) FROM sqlite_schema")
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError:
            application, self.is_empty = None, False
        if not self.is_empty and application != APPLICATION_ID:
            raise InputError(f"{path} is not a tuisig store, or it is damaged.")
        if not self.is_empty and form > FORMAT:
            raise InputError(f"{path} has format {form}, from a newer tuisig. Upgrade to open it.")

    def __getstate__(self) -> bytes:
        return self._db.serialize()

    def __setstate__(self, contents: bytes) -> None:
        """A pickled store comes back in memory, since its folder may be on another machine."""
        Store.__init__(self)
        self._db.deserialize(contents)
        self.is_empty = False

    def _one(self, query: str, *values: Any) -> Any:
        return self._db.execute(query, values).fetchone()[0]

    def fact(self, name: str) -> Any:
        return json.loads(self._one("SELECT json FROM facts WHERE name = ?", name))

    def files(self) -> dict[str, bytes]:
        return {} if self.is_empty else dict(self._db.execute("SELECT name, data FROM files"))

    def experiment(self) -> Experiment:
        with tempfile.TemporaryDirectory() as folder:
            for name, data in self.files().items():
                Path(folder, Path(name).name).write_bytes(data)
            return replace(load(Path(folder, "experiment.yaml")), name=self.fact("name"))

    def refuse_other(self, experiment: Experiment) -> None:
        if self.is_empty:
            return
        if self.fact("revision") != engine_revision():
            raise InputError(
                f"{self.path} was made by engine revision {self.fact('revision')}, and this is {engine_revision()}. "
                "Choose another folder with --out; `tuisig report` still reads this one."
            )
        if self.fact("fingerprint") != experiment.fingerprint:
            raise InputError(f"{self.path} holds another experiment. Choose another folder with --out.")

    def take_on(self, experiment: Experiment) -> None:
        """Starts an experiment, or carries the same one on with its latest runs, notes and criteria."""
        self.refuse_other(experiment)
        if self.is_empty:
            self._db.executescript(SCHEMA)
            facts = {
                "name": experiment.name,
                "fingerprint": experiment.fingerprint,
                "revision": engine_revision(),
                "versions": {package: version(package) for package in ("tuisig", "numba", "numpy", "networkx")},
                "measures": [measure.name for measure in experiment.cases[0].parameters.all_measures],
            }
            self._db.executemany("INSERT INTO facts VALUES (?, ?)", ((k, json.dumps(v)) for k, v in facts.items()))
        versions = ", ".join(f"{package} {number}" for package, number in self.fact("versions").items())
        files = experiment_files(experiment, [versions, f"engine revision {engine_revision()}"])
        self._db.executemany("REPLACE INTO files VALUES (?, ?)", files.items())
        self._db.execute("DELETE FROM checkpoints WHERE first + count > ?", (experiment.runs,))
        self.commit()
        self.is_empty = False

    def add(self, task: Task, outcome: Finished | Unfinished) -> None:
        """All of an outcome or none of it, even under Ctrl-C. It is on disk after the next `commit`."""
        key = task.case.index, task.runs.start
        try:
            self._db.execute("DELETE FROM checkpoints WHERE case_ = ? AND first = ?", key)
            if isinstance(outcome, Unfinished):
                data = memoryview(outcome.checkpoint)
                for start in range(0, len(data), PART_BYTES):
                    part = (*key, len(task.runs), start, data[start : start + PART_BYTES])
                    self._db.execute("INSERT INTO checkpoints VALUES (?, ?, ?, ?, ?)", part)
                return
            rows = outcome.rows.astype("<f8").tobytes()
            self._db.execute("INSERT INTO chunks VALUES (?, ?, ?, ?)", (*key, len(task.runs), rows))
            for run, series, languages in zip(task.runs, outcome.series, outcome.languages, strict=False):
                blobs = series.astype("<f8").tobytes(), languages.shape[1], languages.astype("<i8").tobytes()
                self._db.execute("INSERT INTO records VALUES (?, ?, ?, ?, ?)", (task.case.index, run, *blobs))
        except BaseException:
            self._db.rollback()
            raise

    def commit(self) -> None:
        self._db.commit()

    def stretches(self, table: str) -> dict[int, list[range]]:
        """By case, the runs in `chunks` or in `checkpoints`."""
        found = defaultdict(list)
        for case, first, count in self._db.execute(f"SELECT DISTINCT case_, first, count FROM {table}"):
            found[case].append(range(first, first + count))
        return found

    def checkpoint(self, case: int, runs: range) -> bytes:
        query = "SELECT data FROM checkpoints WHERE case_ = ? AND first = ? ORDER BY part"
        return b"".join(data for (data,) in self._db.execute(query, (case, runs.start)))

    def rows(self, case: int, runs: range) -> Reals:
        """A chunk's rows, from its start."""
        count, data = self._db.execute(
            "SELECT count, rows FROM chunks WHERE case_ = ? AND first = ?", (case, runs.start)
        ).fetchone()
        return np.frombuffer(data, "<f8").reshape(count, -1)[: len(runs)]

    def series(self, case: int, runs: range, columns: int) -> Iterator[Reals]:
        for run in runs:
            data = self._one("SELECT series FROM records WHERE case_ = ? AND run = ?", case, run)
            yield np.frombuffer(data, "<f8").reshape(-1, columns)

    def languages(self, case: int, runs: range) -> Iterator[Integers]:
        for run in runs:
            query = "SELECT states, languages FROM records WHERE case_ = ? AND run = ?"
            states, data = self._db.execute(query, (case, run)).fetchone()
            yield np.frombuffer(data, "<i8").reshape(-1, states)
