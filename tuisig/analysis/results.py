"""The tables of an experiment, made from its store a case at a time."""

import itertools
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tuisig.analysis import statistics
from tuisig.analysis.comparing import COMPARISON_COLUMNS, Sample, comparisons
from tuisig.analysis.statistics import Estimate
from tuisig.analysis.tables import Slab, Table, array_of
from tuisig.batch.store import Store
from tuisig.engines.snapshots import Reals
from tuisig.engines.words import word_name
from tuisig.experiment.document import inline
from tuisig.experiment.experiment import Case, Experiment

CLOCKS = ("steps", "ostensions")  # they would have gone on growing in a run that max_steps cut off
MOST_BAND_POINTS = 400


class Band(NamedTuple):
    """The recorded runs' median and quartiles over time."""

    steps: Reals
    low: Reals
    median: Reals
    high: Reals


class Results:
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
        self._estimates: dict[int, dict[str, Estimate]] = {}
        # What each column of results is: real, count or flag.
        self.kinds: dict[str, str] = {
            "steps": "count",
            "converged": "flag",
            **{measure.name: measure.kind for measure in self._measures},
            **{criterion.name: "flag" for criterion in experiment.criteria},
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return Results, (self.experiment, self.store)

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

    @cached_property
    def summary(self) -> Table:
        """A row per case and column."""
        return Table.join(*self.summary_slabs())

    @cached_property
    def tests(self) -> Table:
        """A row per test of the columns under `compare`."""
        return Table.join(*self.test_slabs())

    def finished_runs(self, case: Case | None = None) -> int:
        cases = self._chunks.values() if case is None else [self._chunks.get(case.index, [])]
        return sum(len(runs) for chunks in cases for runs in chunks)

    @property
    def key_columns(self) -> list[str]:
        """The columns that the experiment is about, most telling first."""
        experiment = self.experiment
        stop = ["converged", "steps"] if experiment.has_stop else []
        criteria = [criterion.name for criterion in experiment.criteria]
        return list(dict.fromkeys([*stop[:1], *experiment.setup.compare, *criteria, *stop, self.headline]))

    @property
    def headline(self) -> str:
        """The measure to follow over time."""
        compared = (name for name in self.experiment.setup.compare if name not in CLOCKS)
        traced = [measure.name for measure in self._measures if measure.kind != "flag"]
        return next((name for name in compared if name in traced), self.experiment.cases[0].parameters.headline)

    def outcomes(self, case: Case) -> dict[str, NDArray[Any]]:
        """`run` and each column of results."""
        chunks = self._chunks.get(case.index, [])
        rows = np.concatenate(
            [np.zeros((0, 2 + len(self._stored))), *(self.store.rows(case.index, runs) for runs in chunks)]
        )
        columns = {"run": np.fromiter(itertools.chain(*chunks), np.int64)}
        columns |= self._typed(case, ["steps", "converged"], rows)
        for criterion in self.experiment.criteria:
            tested = columns[criterion.column]
            holds = criterion.holds(tested).astype(np.int64)
            columns[criterion.name] = np.where(np.isnan(tested), np.nan, holds) if np.isnan(tested).any() else holds
        return columns

    def _typed(self, case: Case, first: list[str], rows: Reals) -> dict[str, NDArray[Any]]:
        columns: dict[str, NDArray[Any]] = {name: rows[:, i].astype(np.int64) for i, name in enumerate(first)}
        for measure in self._measures:
            values = rows[:, len(first) + self._stored.index(measure.name)]
            is_whole = measure.kind != "real" and measure.applies(case.parameters)
            columns[measure.name] = values.astype(np.int64) if is_whole else values
        return columns

    def estimates(self, case: Case) -> dict[str, Estimate]:
        """For each column of results."""
        if case.index not in self._estimates:
            columns = self.outcomes(case)
            capped = (columns["converged"] == 0) & (case.parameters.stop != "never")
            self._estimates[case.index] = {
                name: statistics.estimate(
                    columns[name], kind == "flag", columns[name][capped] if name in CLOCKS else None
                )
                for name, kind in self.kinds.items()
            }
        return self._estimates[case.index]

    def _recorded(self, case: Case) -> Iterator[range]:
        return (runs for runs in self._chunks.get(case.index, []) if runs.start < self.experiment.setup.record_runs)

    def trajectories(self, case: Case) -> Iterator[tuple[int, dict[str, NDArray[Any]]]]:
        """Each recorded run with its `step` and measures."""
        for runs in self._recorded(case):
            for run, rows in zip(runs, self.store.series(case.index, runs, 1 + len(self._stored)), strict=True):
                yield run, self._typed(case, ["step"], rows)

    def band(self, case: Case, measure: str) -> Band | None:
        """On the points of the longest run, which all others have too. A stopped run keeps its last value."""
        series = [(columns["step"], columns[measure]) for _, columns in self.trajectories(case)]
        if not series or np.isnan(series[0][1][-1]):
            return None
        steps = max((at for at, _ in series), key=lambda at: at[-1])
        steps = np.unique(np.append(steps[:: len(steps) // MOST_BAND_POINTS + 1], steps[-1]))
        values = [values[np.searchsorted(at, steps, side="right") - 1] for at, values in series]
        return Band(steps, *np.percentile(values, [25, 50, 75], axis=0))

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

    def summary_slabs(self) -> tuple[list[str], Iterator[Slab]]:
        def slab(case: Case) -> Slab:
            fields = zip(Estimate._fields, zip(*self.estimates(case).values(), strict=True), strict=True)
            columns = {field: np.array(values) + 0 for field, values in fields}
            return self._about(case) | {"column": array_of(list(self.kinds)), **columns}

        return [*self._case_names, "column", *Estimate._fields], map(slab, self.experiment.cases)

    def test_slabs(self) -> tuple[list[str], Iterator[Slab]]:
        compared = self.experiment.setup.compare
        rows = ({"column": name, **row} for name in compared for row in comparisons(list(self._samples(name))))
        return ["column", *COMPARISON_COLUMNS], rows

    def _samples(self, column: str) -> Iterator[Sample]:
        for case in self.experiment.cases:
            columns = self.outcomes(case)
            if case.index not in self.experiment.copies and len(columns[column]) and not np.isnan(columns[column][0]):
                is_cut_off = column in CLOCKS and case.parameters.stop != "never"
                capped = int((columns["converged"] == 0).sum()) * is_cut_off
                yield Sample(case, columns["run"], columns[column].astype(float), capped)

    def __repr__(self) -> str:
        return f"<Results of {self.experiment.title!r}: {self.finished_runs():,} runs>"

    def _repr_html_(self) -> str:
        return self.summary._repr_html_()
