"""An experiment's runs, with what is estimated and tested from them."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tuisig.analysis import statistics
from tuisig.analysis.comparing import COMPARISON_COLUMNS, Sample, comparisons
from tuisig.analysis.statistics import Estimate
from tuisig.analysis.stored import StoredRuns
from tuisig.analysis.tables import Slab, Table, array_of
from tuisig.batch.store import Store
from tuisig.core.arrays import Reals
from tuisig.core.case import Case
from tuisig.experiment.experiment import Experiment

CLOCKS = ("steps", "ostensions")  # they would have gone on growing in a run that max_steps cut off
MOST_BAND_POINTS = 400


class Band(NamedTuple):
    """The recorded runs' median and quartiles over time."""

    steps: Reals
    low: Reals
    median: Reals
    high: Reals


class Results(StoredRuns):
    def __init__(self, experiment: Experiment, store: Store) -> None:
        super().__init__(experiment, store)
        self._estimates: dict[int, dict[str, Estimate]] = {}

    @cached_property
    def summary(self) -> Table:
        """A row per case and column."""
        return Table.join(*self.summary_slabs())

    @cached_property
    def tests(self) -> Table:
        """A row per test of the columns under `compare`."""
        return Table.join(*self.test_slabs())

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

    def band(self, case: Case, measure: str) -> Band | None:
        """On the points of the longest run, which all others have too. A stopped run keeps its last value."""
        series = [(columns["step"], columns[measure]) for _, columns in self.trajectories(case)]
        if not series or np.isnan(series[0][1][-1]):
            return None
        steps = max((at for at, _ in series), key=lambda at: at[-1])
        steps = np.unique(np.append(steps[:: len(steps) // MOST_BAND_POINTS + 1], steps[-1]))
        values = [values[np.searchsorted(at, steps, side="right") - 1] for at, values in series]
        return Band(steps, *np.percentile(values, [25, 50, 75], axis=0))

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
