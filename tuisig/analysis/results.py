"""An experiment's runs, with what is estimated and tested from them."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from tuisig.analysis import statistics
from tuisig.analysis.bands import Band, band_of
from tuisig.analysis.comparing import Comparison, Sample, comparisons
from tuisig.analysis.findings import findings
from tuisig.analysis.methods import methods
from tuisig.analysis.statistics import Column, Estimate, Point
from tuisig.analysis.stored import StoredRuns
from tuisig.analysis.tables import Slab, Table, array_of
from tuisig.analysis.trends import FIT_COLUMNS, Trends, find_trends
from tuisig.batch.store import Store
from tuisig.core.case import Case
from tuisig.core.parameters import Measure
from tuisig.experiment.experiment import Experiment

if TYPE_CHECKING:
    from matplotlib.figure import Figure

__all__ = ["Band", "Results"]

MOST_KEPT_RUNS = 250_000
STEPS = Measure("steps", "The length of a run.", "count", is_clock=True)
CONVERGED = Measure("converged", "Whether the stop rule fired before max_steps.", "flag", lambda p: (0, 1))


class Results(StoredRuns):
    def __init__(self, experiment: Experiment, store: Store) -> None:
        super().__init__(experiment, store)
        self._outcomes: dict[int, dict[str, NDArray[Any]]] = {}
        self._estimates: dict[int, dict[str, Estimate]] = {}
        self._has_stop = experiment.has_stop

    @cached_property
    def summary(self) -> Table:
        """A row per case and column."""
        return Table.join(*self.summary_slabs())

    @cached_property
    def tests(self) -> Table:
        """A row per test of the columns under `compare`."""
        return Table.join(*self.test_slabs())

    @cached_property
    def fits(self) -> Table:
        """A row per exponent, threshold and influence."""
        return Table.join(*self.fit_slabs())

    @cached_property
    def findings(self) -> list[str]:
        """The sentences that the report opens with."""
        return findings(self)

    @cached_property
    def methods(self) -> str:
        """The paragraph that it ends with."""
        return methods(self)

    @property
    def figures(self) -> list[str]:
        """The names of the report's figures."""
        from tuisig.analysis.figures import catalogue

        return list(catalogue(self))

    def figure(self, name: str, column: str = "") -> "Figure":
        """A figure of the report, drawn afresh: by its name, or the first of a kind, for a column if one is given."""
        from tuisig.analysis.figures import editable_figure

        return editable_figure(self, f"{name}-{column}" if column else name)

    @cached_property
    def measures(self) -> dict[str, Measure]:
        """What each column of results is."""
        experiment = self.experiment
        criteria = (Measure(each.name, str(each), "flag", lambda p: (0, 1)) for each in experiment.criteria)
        known = {measure.name: measure for measure in (STEPS, CONVERGED, *experiment.measures, *criteria)}
        return {name: known[name] for name in self.kinds}

    @cached_property
    def key_columns(self) -> list[str]:
        """The columns that the experiment is about, most telling first."""
        experiment = self.experiment
        stop = ["converged", "steps"] if experiment.has_stop else []
        criteria = [criterion.name for criterion in experiment.criteria]
        columns = [*stop[:1], *experiment.setup.compare, *criteria, *stop, *self._own_measures, self.headline]
        return [column for column in dict.fromkeys(columns) if column in self.kinds]

    @cached_property
    def headline(self) -> str:
        """The measure to follow over time."""
        followable = [m.name for m in self.experiment.measures if m.kind != "flag" and not m.is_clock]
        compared = (name for name in self.experiment.setup.compare if name in followable and name in self.kinds)
        return next(compared, self.experiment.cases[0].parameters.headline)

    @property
    def traced(self) -> list[str]:
        """The measures that the report follows over time."""
        declared = [name for name, measure in self.measures.items() if measure.is_traced]
        return list(dict.fromkeys([self.headline, *declared]))

    @property
    def _own_measures(self) -> list[str]:
        """Those that the experiment brings, as a file or with its groups. Whoever asks for one wants to see it."""
        schema = self.experiment.cases[0].model.parameters
        declared = {measure.name for measure in schema.all_measures}
        return [m.name for m in self.experiment.measures if m.name not in declared and m.name in self.kinds]

    def is_time(self, column: str) -> bool:
        """Whether a column tells how long runs took to converge, which `max_steps` may cut off."""
        return self.measures[column].is_clock and self._has_stop

    def outcomes(self, case: Case) -> dict[str, NDArray[Any]]:
        """Kept where that takes little memory, since with many small cases the reading is what takes the time."""
        if len(self.experiment.cases) * self.experiment.runs > MOST_KEPT_RUNS:
            return super().outcomes(case)
        if case.index not in self._outcomes:
            self._outcomes[case.index] = super().outcomes(case)
        return self._outcomes[case.index]

    def estimates(self, case: Case) -> dict[str, Estimate]:
        """For each column of results."""
        if case.index not in self._estimates:
            outcomes = self.outcomes(case)
            columns = [
                Column(measure.kind == "flag", self.cap(case, name, outcomes), measure.limits(case.parameters))
                for name, measure in self.measures.items()
            ]
            values = [outcomes[name] for name in self.measures]
            self._estimates[case.index] = dict(zip(self.measures, statistics.estimates(values, columns), strict=True))
        return self._estimates[case.index]

    def cap(self, case: Case, column: str, outcomes: dict[str, NDArray[Any]]) -> float:
        """The least value that a clock had in a run that `max_steps` cut off; infinite if there is none."""
        if not self.measures[column].is_clock or case.parameters.stop == "never":
            return math.inf
        return float(np.fmin.reduce(outcomes[column][outcomes["converged"] == 0].astype(float), initial=math.inf))

    def typical(self, case: Case, column: str) -> Point:
        """The median of a time, since a few capped runs leave it as it is, and otherwise the mean or share."""
        estimate = Estimate(0) if self._lacks_stop_for(case, column) else self.estimates(case)[column]
        return estimate.of_median if self.is_time(column) else estimate.of_mean

    def _lacks_stop_for(self, case: Case, column: str) -> bool:
        """Beside cases that can converge, one with no stop rule says nothing about whether or when."""
        return self._has_stop and case.parameters.stop == "never" and (column == "converged" or self.is_time(column))

    def band(self, case: Case, measure: str) -> Band | None:
        return band_of([(columns["step"], columns[measure]) for _, columns in self.trajectories(case)])

    @cached_property
    def comparisons(self) -> list[Comparison]:
        compared = (column for column in self.experiment.setup.compare if column in self.kinds)
        return [row for name in compared for row in comparisons(name, list(self._samples(name)), self.is_time(name))]

    def _samples(self, column: str) -> Iterator[Sample]:
        for case in self.experiment.cases:
            outcomes = self.outcomes(case)
            is_known = np.isfinite(outcomes[column])
            if is_known.any() and case.index not in self.experiment.copies and not self._lacks_stop_for(case, column):
                # With no stop rule, `steps` tells only the cap.
                is_all_cap = column == "steps" and case.parameters.stop == "never"
                cap = case.parameters.max_steps if is_all_cap else self.cap(case, column, outcomes)
                yield Sample(case, outcomes["run"][is_known], outcomes[column][is_known].astype(float), cap)

    @cached_property
    def trends(self) -> Trends:
        return find_trends(self)

    def summary_slabs(self) -> tuple[list[str], Iterator[Slab]]:
        names = array_of(list(self.kinds))

        def slab(case: Case) -> Slab:
            table = np.array(list(self.estimates(case).values())).T
            columns = dict(zip(Estimate._fields, table, strict=True))
            for field in "count", "mean_is_lower_bound", "median_is_lower_bound":
                columns[field] = columns[field].astype(np.int64)
            return self._about(case) | {"column": names, **columns}

        return [*self._case_names, "column", *Estimate._fields], map(slab, self.experiment.cases)

    def test_slabs(self) -> tuple[list[str], Iterator[Slab]]:
        return list(Comparison._fields), (row._asdict() for row in self.comparisons)

    def fit_slabs(self) -> tuple[list[str], Iterator[Slab]]:
        return list(FIT_COLUMNS), self.trends.rows()

    def __repr__(self) -> str:
        return f"<Results of {self.experiment.title!r}: {self.finished_runs():,} runs>"

    def _repr_html_(self) -> str:
        return self.summary._repr_html_()
