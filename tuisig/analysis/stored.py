"""The runs of an experiment, read from its store a case at a time."""

import itertools
from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tuisig.analysis.tables import Slab, Table
from tuisig.batch.chunks import RUNS, SERIES
from tuisig.batch.holdings import Holding, holding
from tuisig.batch.store import Store
from tuisig.core.arrays import Columns, Integers
from tuisig.core.case import Case
from tuisig.core.values import inline
from tuisig.errors import InputError
from tuisig.experiment.experiment import Experiment
from tuisig.population.network_keys import Networked


class StoredRuns:
    """The runs that were in the store when this was made. Each of the model's tables is an attribute."""

    reused = 0  # of the runs, those that the batch found in its folder

    def __init__(self, experiment: Experiment, store: Store) -> None:
        self.experiment = experiment
        self.store = store
        self._chunks = {identity: list(chunks) for identity, chunks in store.chunks.items()}
        self._holdings: dict[int, Holding] = {}
        self._measures = list(experiment.measures)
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
    def table_names(self) -> list[str]:
        """Of the model's own tables, such as `languages`."""
        return list(dict.fromkeys(table.name for case in self.experiment.cases for table in case.parameters.tables))

    def __getattr__(self, name: str) -> Table:
        if "experiment" not in vars(self) or name not in self.table_names:
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}", name=name, obj=self)
        table = vars(self)[name] = Table.join(*self.table_slabs(name))
        return table

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.table_names]

    def network(self, case: int | str = 0, run: int = 0) -> Any:
        """A run's networkx graph at its end, with the agents' names as its nodes."""
        from tuisig.population import networks

        chosen = self.experiment.case(case)
        p = chosen.parameters.at(chosen.parameters.max_steps)
        if not isinstance(p, Networked):
            raise InputError(f"model: {p.model} has no network.")
        if not 0 <= run < self.experiment.runs or run != int(run):
            raise InputError(f"There is no run {run}; the runs are 0 to {self.experiment.runs - 1}.")
        return networks.graph_of(p, networks.build_links(p, chosen.stream, range(int(run), int(run) + 1)), 0)

    def _holding(self, case: Case) -> Holding:
        if case.index not in self._holdings:
            chunks = self._chunks.get(case.identity, [])
            self._holdings[case.index] = holding(self.store, chunks, case, self.experiment.setup)
        return self._holdings[case.index]

    def finished_runs(self, case: Case | None = None) -> int:
        return sum(len(self._holding(each).runs) for each in (self.experiment.cases if case is None else [case]))

    def outcomes(self, case: Case) -> dict[str, NDArray[Any]]:
        """`run` and each column of results."""
        held = self._holding(case)
        names = ["steps", "converged", *(measure.name for measure in case.measures)]
        stored = {name: np.full(len(held.runs), np.nan) for name in names}
        order = held.which.argsort(kind="stable")
        bounds = held.which[order].searchsorted(np.arange(len(held.chunks) + 1)).tolist()
        for chunk, (start, stop) in zip(held.chunks, itertools.pairwise(bounds), strict=True):
            rows, here = self.store.table(chunk, RUNS), order[start:stop]
            places = held.places[here]
            for name in stored.keys() & rows.keys():
                stored[name][here] = rows[name][places]
        columns = {"run": held.runs.copy(), **{name: stored[name].astype(np.int64) for name in names[:2]}}
        columns |= self._measured(stored, len(held.runs))
        for criterion in self.experiment.criteria:
            columns[criterion.name] = criterion.holds(columns, case.parameters.at(case.parameters.max_steps))
        return columns

    def _measured(self, stored: Columns, length: int) -> Columns:
        """Each of the experiment's measures. It is NaN where the case, or the release that made a run, lacks it."""
        columns = {}
        for measure in self._measures:
            values = stored[measure.name] if measure.name in stored else np.full(length, np.nan)
            is_whole = measure.kind != "real" and measure.name in stored and not np.isnan(values).any()
            columns[measure.name] = values.astype(np.int64) if is_whole else values
        return columns

    def _recorded(self, case: Case, table: str) -> Iterator[tuple[Integers, Integers, Columns]]:
        """The recorded runs in order, some at a time: their numbers, and their places in a stored table."""
        held = self._holding(case).below(self.experiment.setup.record_runs)

        @lru_cache(maxsize=4)  # in a batch that has grown, old and new runs alternate
        def read(chunk: int) -> Columns:
            return self.store.table(held.chunks[chunk], table)

        for chunk, stretch in held.groups():
            yield held.runs[stretch], held.places[stretch], read(chunk)

    def _series(self, case: Case) -> Iterator[tuple[Integers, Integers, Columns]]:
        """Some runs at a time: their numbers, how many points each has, and those points end to end."""
        for runs, places, stored in self._recorded(case, SERIES):
            starts = np.append(np.flatnonzero(stored["step"] == 0), len(stored["step"]))
            lengths = starts[places + 1] - starts[places]
            if len(places) < len(starts) - 1:
                points = np.concatenate([np.arange(starts[place], starts[place + 1]) for place in places])
                stored = {name: column[points] for name, column in stored.items()}
            yield runs, lengths, {"step": stored["step"], **self._measured(stored, len(stored["step"]))}

    def trajectories(self, case: Case) -> Iterator[tuple[int, dict[str, NDArray[Any]]]]:
        """Each recorded run with its `step` and measures."""
        for runs, lengths, columns in self._series(case):
            for run, (start, stop) in zip(runs, itertools.pairwise([0, *lengths.cumsum()]), strict=True):
                yield int(run), {name: column[start:stop] for name, column in columns.items()}

    @cached_property
    def _case_names(self) -> list[str]:
        named = ["name"] if any(case.name for case in self.experiment.cases) else []
        return ["case", *named, *self.experiment.varied_keys]

    def _about(self, case: Case) -> dict[str, Any]:
        varied = {key: inline(value) if isinstance(value, list | dict) else value for key, value in case.varied.items()}
        return {"case": case.index, "name": case.name, **varied}

    def run_slabs(self) -> tuple[list[str], Iterator[Slab]]:
        slabs = (self._about(case) | self.outcomes(case) for case in self.experiment.cases)
        return [*self._case_names, "run", *self.kinds], slabs

    def series_slabs(self) -> tuple[list[str], Iterator[Slab]]:
        slabs = (
            self._about(case) | {"run": runs.repeat(lengths), **columns}
            for case in self.experiment.cases
            for runs, lengths, columns in self._series(case)
        )
        return [*self._case_names, "run", "step", *(measure.name for measure in self._measures)], slabs

    def table_slabs(self, name: str) -> tuple[list[str], Iterator[Slab]]:
        """Of one of the model's tables."""
        # Cases and releases may differ in their columns, and the widest has them in their proper order.
        headings = dict.fromkeys(map(tuple, self._spelt(name, most_runs=1)))
        own = (column for heading in sorted(headings, key=len, reverse=True) for column in heading if column != "name")
        return list(dict.fromkeys([*self._case_names, "run", *own])), self._spelt(name)

    def _spelt(self, name: str, most_runs: int | None = None) -> Iterator[Slab]:
        for case in self.experiment.cases:
            about = self._about(case)
            for run, columns in self.recorded_rows(name, case, most_runs):
                yield about | {"run": run, **columns}

    def recorded_rows(self, name: str, case: Case, most_runs: int | None = None) -> Iterator[tuple[int, Columns]]:
        """Each recorded run of a case with its rows of one of the model's tables, or the first few of each chunk."""
        p = case.parameters
        for table in (table for table in p.tables if table.name == name):
            for runs, places, stored in self._recorded(case, name):
                for run, place in zip(runs[:most_runs].tolist(), places, strict=False):
                    if stored:
                        yield run, table.spell(p, {key: column[place] for key, column in stored.items()})
