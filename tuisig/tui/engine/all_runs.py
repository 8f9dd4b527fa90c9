"""Runs a whole experiment in the background, and sums up the cases that are on screen."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from numpy.typing import NDArray

from tuisig.analysis.results import Band, Results
from tuisig.analysis.statistics import Estimate
from tuisig.batch import workers
from tuisig.batch.runner import Progress, Runner
from tuisig.batch.store import Store
from tuisig.experiment.experiment import Experiment
from tuisig.experiment.loading import load
from tuisig.replication.claims import published_means
from tuisig.tui.engine.thread import explain

FEWEST_RUNS = 20  # per case, if the experiment asks for only one
REPORT_SECONDS = 0.15


class CaseView(NamedTuple):
    estimates: dict[str, Estimate]
    outcomes: dict[str, NDArray[Any]]
    band: Band | None


@dataclass(frozen=True)
class Overview:
    done: int = 0
    columns: list[str] = field(default_factory=list)  # outcomes to choose from
    kinds: dict[str, str] = field(default_factory=dict)
    headline: str = ""
    cases: dict[int, CaseView] = field(default_factory=dict)
    published: dict[tuple[int, str], float] = field(default_factory=dict)
    error: str = ""


class _Closed(Exception):
    pass


class AllRuns:
    """It works only while the screen asks for some cases, and keeps what it has done in between."""

    def __init__(self, experiment: Experiment) -> None:
        self.source = experiment
        self.experiment = load(experiment, runs=FEWEST_RUNS) if experiment.runs == 1 else experiment
        self.overview = Overview()
        self.cursor = (0, 0)  # the case and the run that were last chosen
        self._wanted = range(0)
        self._deliver: Callable[[], bool] = lambda: True
        self._asked = threading.Event()
        self._thread: threading.Thread | None = None
        self._due = 0.0

    def show(self, cases: range, deliver: Callable[[], bool]) -> None:
        self._wanted, self._deliver, self._due = cases, deliver, 0.0
        self._asked.set()
        if self._thread is None:
            self._thread = threading.Thread(target=self._serve, name="all runs", daemon=True)
            self._thread.start()

    def rest(self) -> None:
        self._wanted = range(0)

    def close(self) -> None:
        self._wanted, self._thread = range(0), None
        self._asked.set()

    def _serve(self) -> None:
        try:
            store = Store()
            store.take_on(self.experiment)
            self._published = published_means(self.experiment)
            while self._asked.wait() and self._thread:
                self._asked.clear()
                self._run(store)
        except Exception as error:
            self.overview = Overview(error=explain(error))
            self._deliver()

    def _run(self, store: Store) -> None:
        def watch(progress: Progress) -> None:
            if not self._wanted:
                raise _Closed
            if time.monotonic() >= self._due or progress.done == progress.total:
                started = time.monotonic()
                self._sum_up(Results(self.experiment, store))
                self._due = time.monotonic() + max(REPORT_SECONDS, 3 * (time.monotonic() - started))

        try:
            with workers.threads(workers.available_cores()) as pool:
                Runner(self.experiment, store, pool).run(watch)
        except _Closed:
            pass

    def _sum_up(self, results: Results) -> None:
        cases = {}
        for case in (self.experiment.cases[index] for index in self._wanted):
            known = self.overview.cases.get(case.index)
            if known and len(known.outcomes["run"]) == results.finished_runs(case):
                cases[case.index] = known
            else:
                cases[case.index] = CaseView(
                    results.estimates(case), results.outcomes(case), results.band(case, results.headline)
                )
        marked = [column for _, column in self._published]
        flags = [name for name, kind in results.kinds.items() if kind == "flag" and name != "converged"]
        telling = sorted(results.key_columns, key=lambda name: name == "converged")  # mostly, all runs have
        columns = list(dict.fromkeys([*marked[:1], *telling, *marked, *flags]))
        self.overview = Overview(
            results.finished_runs(), columns, results.kinds, results.headline, cases, self._published
        )
        self._deliver()
