"""The unit of work: some runs of one case, and what comes of them."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from tuisig.core.arrays import Columns, Integers
from tuisig.core.case import Case

RUNS, SERIES = "runs", "series"  # the tables that every model has


class Chunk(NamedTuple):
    """Some runs of one case, with all that decides what is stored of them."""

    identity: str
    max_steps: int
    is_recorded: bool
    record_every: int | None
    stretches: tuple[tuple[int, int], ...]  # of runs, as the start and stop of a range

    @classmethod
    def from_json(cls, facts: dict[str, Any]) -> "Chunk":
        return cls(**facts)._replace(stretches=tuple(map(tuple, facts["stretches"])))

    @property
    def runs(self) -> Integers:
        return np.concatenate([np.arange(*stretch) for stretch in self.stretches])

    @property
    def size(self) -> int:
        return sum(stop - start for start, stop in self.stretches)

    @property
    def span(self) -> range:
        return range(self.stretches[0][0], self.stretches[-1][1])


@dataclass
class Task:
    case: Case
    chunk: Chunk
    checkpoint: dict[str, bytes] | None = None


@dataclass(frozen=True)
class Finished:
    # A column of `runs` is [run], one of `series` has the runs' points end to end, and all others are [run, row, ...].
    tables: dict[str, Columns]
    seconds: float | None  # that it took, unless it began at a checkpoint


@dataclass(frozen=True)
class Unfinished:
    checkpoint: dict[str, bytes]
    progress: float  # in runs


Outcome = Finished | Unfinished
