"""The runs of an experiment, read from its store a case at a time."""

import itertools
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tuisig.analysis.tables import Slab, Table
from tuisig.batch.store import Store
from tuisig.core.arrays import Reals
from tuisig.core.case import Case
from tuisig.core.values import inline
from tuisig.core.words import word_name
from tuisig.experiment.experiment import Experiment


class StoredRuns:
    """The runs that were in the store when this was made."""

    def __init__(self, experiment: Experiment, store: Store) -> None:
        self.experiment = experiment
        self.store = store
        self._stored = store.fact("measures")
        self._chunks = {
            case: sorted(
                (runs[: experiment.runs - runs.start] for runs in chunks if runs.start < experiment.runs),
                key=lambda runs: runs.start,
            )
            for case, chunks in store.stretches("chunks").items()
        }
        self._measures = [measure for measure in experiment.measures if measure.name in self._stored]
        # What each column of results is: real, count or flag.
        self.kinds: dict[str, str] = {
            "steps": "count",
            "converged": "flag",
            **{measure.name: measure.kind for measure in self._measures},
            **{criterion.name: "flag" for criterion in experiment.criteria},
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.experiment, self.store)

    @property
    def folder(self) -> Path | None:
        return self.store.path and self.store.path.parent

    @cached_property
    def runs(self) -> Table:
        """A row per run."""
        return Table.join(*self.run_slabs())

    @cached_property
    def series(self) -> Table:
        """A row per recorded point."""
        return Table.join(*self.series_slabs())

    @cached_property
    def languages(self) -> Table:
        """A row per agent of each recorded run."""
        return Table.join(*self.language_slabs())

    def finished_runs(self, case: Case | None = None) -> int:
        cases = self._chunks.values() if case is None else [self._chunks.get(case.index, [])]
        return sum(len(runs) for chunks in cases for runs in chunks)

    def outcomes(self, case: Case) -> dict[str, NDArray[Any]]:
        """`run` and each column of results."""
        chunks = self._chunks.get(case.index, [])
        rows = np.concatenate(
            [np.zeros((0, 2 + len(self._stored))), *(self.store.rows(case.index, runs) for runs in chunks)]
        )
        columns = {"run": np.fromiter(itertools.chain(*chunks), np.int64)}
        columns |= self._typed(case, ["steps", "converged"], rows)
        for criterion in self.experiment.criteria:
            columns[criterion.name] = criterion.holds(columns, case.parameters.at(case.parameters.max_steps))
        return columns

    def _typed(self, case: Case, first: list[str], rows: Reals) -> dict[str, NDArray[Any]]:
        columns: dict[str, NDArray[Any]] = {name: rows[:, i].astype(np.int64) for i, name in enumerate(first)}
        for measure in self._measures:
            values = rows[:, len(first) + self._stored.index(measure.name)]
            is_whole = measure.kind != "real" and measure.applies(case.parameters)
            columns[measure.name] = values.astype(np.int64) if is_whole else values
        return columns

    def _recorded(self, case: Case) -> Iterator[range]:
        return (runs for runs in self._chunks.get(case.index, []) if runs.start < self.experiment.setup.record_runs)

    def trajectories(self, case: Case) -> Iterator[tuple[int, dict[str, NDArray[Any]]]]:
        """Each recorded run with its `step` and measures."""
        for runs in self._recorded(case):
            for run, rows in zip(runs, self.store.series(case.index, runs, 1 + len(self._stored)), strict=True):
                yield run, self._typed(case, ["step"], rows)

    @cached_property
    def _case_names(self) -> list[str]:
        is_named = any(case.name for case in self.experiment.cases)
        return ["case", *["name"] * is_named, *self.experiment.varied_keys]

    def _about(self, case: Case) -> dict[str, Any]:
        varied = {key: inline(value) if isinstance(value, list | dict) else value for key, value in case.varied.items()}
        return {"case": case.index, "name": case.name, **varied}

    def run_slabs(self) -> tuple[list[str], Iterator[Slab]]:
        slabs = (self._about(case) | self.outcomes(case) for case in self.experiment.cases)
        return [*self._case_names, "run", *self.kinds], slabs

    def series_slabs(self) -> tuple[list[str], Iterator[Slab]]:
        names = ["run", "step", *(measure.name for measure in self._measures)]

        def slabs() -> Iterator[Slab]:
            for case in self.experiment.cases:
                runs = ({"run": run, **columns} for run, columns in self.trajectories(case))
                together = 1 if self.experiment.setup.record_every else 100
                while some := list(itertools.islice(runs, together)):
                    yield self._about(case) | Table.join(names, some)

        return [*self._case_names, *names], slabs()

    def language_slabs(self) -> tuple[list[str], Iterator[Slab]]:
        def slabs() -> Iterator[Slab]:
            for case in self.experiment.cases:
                agents = None
                for runs in self._recorded(case):
                    for run, words in zip(runs, self.store.languages(case.index, runs), strict=True):
                        if agents is None:
                            agents = np.array([*map(case.parameters.agent_name, range(len(words)))], object)
                        rows = list(map(tuple, words.tolist()))
                        spelt = {row: " ".join(map(word_name, row)) for row in set(rows)}
                        language = np.array([spelt[row] for row in rows], object)
                        yield self._about(case) | {"run": run, "agent": agents, "language": language}

        return [*self._case_names, "run", "agent", "language"], slabs()
