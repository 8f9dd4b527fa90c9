"""The unit of work: some runs of one case, and what comes of them."""

from dataclasses import dataclass

from tuisig.core.arrays import Integers, Reals
from tuisig.core.case import Case


@dataclass(frozen=True)
class Task:
    case: Case
    runs: range
    recorded: bool
    record_every: int | None
    revision: str
    checkpoint: bytes | None = None


@dataclass(frozen=True)
class Finished:
    rows: Reals  # [run, steps and converged and then each measure]
    series: list[Reals]  # by run, if recorded: [point, step and then each measure]
    languages: list[Integers]  # likewise: [agent, state or object]
    seconds: float


@dataclass(frozen=True)
class Unfinished:
    checkpoint: bytes
    progress: float  # in runs
