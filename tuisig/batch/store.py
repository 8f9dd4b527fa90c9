"""What results stream into, and what every table and figure is made from. Finished runs are only ever added."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from tuisig.batch.chunks import Chunk, Outcome, Unfinished
from tuisig.batch.database import Damaged, Database, Entry
from tuisig.batch.packing import packed, unpacked
from tuisig.batch.shards import WHOLE, Shard
from tuisig.batch.study import Study, experiment_in
from tuisig.core.arrays import Columns
from tuisig.experiment.experiment import Experiment
from tuisig.experiment.saving import experiment_files


class Stored(NamedTuple):
    chunk: Chunk
    entry: Entry  # with a blob for each table


class Store:
    def __init__(self, database: Database | None = None) -> None:
        """With no database, it is in memory."""
        self.database = database or Database()
        self.path = self.database.path

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.database,)

    def for_reading(self) -> "Store":
        """One that stays open after this one is closed."""
        return Store(Database(self.path)) if self.path else self

    def close(self) -> None:
        self.database.close()

    def commit(self) -> None:
        self.database.commit()

    def _entries(self, table: str) -> list[Entry]:
        return self.database.entries(table) if self.database.format else []

    def check(self) -> None:
        """Reads all results, and raises `Damaged` unless they are as they were written."""
        self.database.check_pages()
        finished = (stored.entry for chunks in self.chunks.values() for stored in chunks)
        for entry in *self._studies, *finished:
            self.database.check_blobs(entry)
        self._entries("checkpoints")

    @cached_property
    def _studies(self) -> list[Entry]:
        return self._entries("studies")

    @property
    def is_empty(self) -> bool:
        return not self._studies

    @property
    def study(self) -> Study:
        """The experiment that it was last given."""
        return Study.from_json(self._studies[-1].facts)

    def files(self) -> dict[str, bytes]:
        """`experiment.yaml` and the files that it names."""
        blobs = {} if self.is_empty else self.database.blobs(self._studies[-1])
        return {name: bytes(data) for name, data in blobs.items()}

    def editions(self, name: str) -> Iterator[bytes]:
        """All that one of those files has ever held."""
        return (self.database.blob(entry, name) for entry in self._studies if name in entry.blobs)

    def experiment(self) -> Experiment:
        study = self.study
        return experiment_in(self.files(), study.name, study.kept)

    def take_on(self, experiment: Experiment, shard: Shard = WHOLE) -> None:
        study = Study.of(experiment, shard)
        versions = ", ".join(f"{package} {number}" for package, number in study.versions.items())
        self.add_study(study, experiment_files(experiment, [versions]))

    def add_study(self, study: Study, files: Mapping[str, bytes]) -> None:
        if not self.is_empty and (study, files) == (self.study, self.files()):
            return
        earlier = self._studies
        if not self.database.format:
            self.database.create()
        earlier.append(self.database.add("studies", json.loads(json.dumps(vars(study))), files))
        self.commit()

    @cached_property
    def chunks(self) -> dict[str, list[Stored]]:
        """By identity, the finished runs in the order in which they came."""
        found = defaultdict(list)
        for entry in self._entries("chunks"):
            chunk = Chunk.from_json(entry.facts)
            found[chunk.identity].append(Stored(chunk, entry))
        return found

    @cached_property
    def checkpoints(self) -> dict[Chunk, Entry]:
        return {Chunk.from_json(entry.facts): entry for entry in self._entries("checkpoints")}

    def add(self, chunk: Chunk, outcome: Outcome) -> None:
        """All of an outcome or none of it, even under Ctrl-C. It is on disk after the next `commit`."""
        try:
            self.drop_checkpoint(chunk)
            if isinstance(outcome, Unfinished):
                self.checkpoints[chunk] = self.database.add("checkpoints", chunk._asdict(), outcome.checkpoint)
            else:
                self.add_packed(chunk, {name: packed(columns) for name, columns in outcome.tables.items()})
        except BaseException:
            self.database.rollback()
            for name in "chunks", "checkpoints":
                vars(self).pop(name, None)
            raise

    def add_packed(self, chunk: Chunk, tables: Mapping[str, bytes]) -> None:
        earlier = self.chunks[chunk.identity]
        earlier.append(Stored(chunk, self.database.add("chunks", chunk._asdict(), tables)))

    def table(self, stored: Stored, name: str) -> Columns:
        """It has no columns if the release that made the runs had no such table."""
        return unpacked(self.database.blob(stored.entry, name)) if name in stored.entry.blobs else {}

    def checkpoint(self, chunk: Chunk) -> dict[str, bytes] | None:
        """None if it is damaged, so that its runs start again."""
        try:
            return self.database.blobs(self.checkpoints[chunk])
        except Damaged:
            return None

    def drop_checkpoint(self, chunk: Chunk) -> None:
        if chunk in self.checkpoints:
            self.database.remove("checkpoints", self.checkpoints.pop(chunk))
