"""Cuts the runs that are still to do into tasks. Results do not depend on the cuts."""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from tuisig.batch import costs
from tuisig.batch.chunks import Task
from tuisig.core.cache import engine_revision
from tuisig.core.case import Case
from tuisig.experiment.experiment import Experiment

TASK_SECONDS = 0.25
TASK_BYTES = 8 * 10**6  # a task should stay in the processor's cache
MOST_TASK_BYTES = 100 * 10**6
MOST_TASK_RUNS = 1024


@dataclass
class _Backlog:
    case: Case
    gaps: deque[range]
    run_seconds: float
    most_runs: int = MOST_TASK_RUNS


class Plan:
    """Takes the cases in turn, so that all of them fill up together."""

    def __init__(self, experiment: Experiment, taken: Mapping[int, Iterable[range]]) -> None:
        self.setup = experiment.setup
        self._backlogs = [
            _Backlog(case, _gaps(taken.get(case.index, ()), experiment.runs), costs.run_seconds(case))
            for case in experiment.cases
        ]
        self._waiting = deque(backlog for backlog in self._backlogs if backlog.gaps)
        self._runs_left = sum(len(gap) for backlog in self._backlogs for gap in backlog.gaps)

    def task(self, case: Case, runs: range, checkpoint: bytes | None = None) -> Task:
        recorded = runs.start < self.setup.record_runs
        return Task(case, runs, recorded, self.setup.record_every, engine_revision(), checkpoint)

    def next_task(self, workers: int) -> Task | None:
        if not self._waiting:
            return None
        backlog = self._waiting.popleft()
        gap = backlog.gaps.popleft()
        recorded = gap.start < self.setup.record_runs
        runs = gap[
            : min(self._size(backlog, recorded, workers), self.setup.record_runs - gap.start if recorded else len(gap))
        ]
        if len(runs) < len(gap):
            backlog.gaps.appendleft(gap[len(runs) :])
        if backlog.gaps:
            self._waiting.append(backlog)
        self._runs_left -= len(runs)
        return self.task(backlog.case, runs)

    def learn(self, task: Task, seconds: float) -> None:
        """A few short runs may have been luck, so tasks grow by steps."""
        backlog = self._backlogs[task.case.index]
        backlog.run_seconds = max(seconds / len(task.runs), 1e-7)
        backlog.most_runs = min(MOST_TASK_RUNS, max(16, 4 * len(task.runs)))

    def _size(self, backlog: _Backlog, recorded: bool, workers: int) -> int:
        run_bytes = costs.run_bytes(backlog.case, self.setup.record_every, recorded)
        lanes = backlog.case.parameters.side_by_side
        # Tasks shrink towards the end, so that all workers finish together.
        share = self._runs_left if workers == 1 else self._runs_left // (2 * workers)
        size = int(min(TASK_SECONDS / backlog.run_seconds, TASK_BYTES // run_bytes, backlog.most_runs, share))
        fewest = min(lanes, MOST_TASK_BYTES // run_bytes, -(-self._runs_left // workers) if share < 2 else lanes)
        return max(1, fewest, size // lanes * lanes)


def _gaps(taken: Iterable[range], runs: int) -> deque[range]:
    gaps: deque[range] = deque()
    start = 0
    for stretch in [*sorted(taken, key=lambda stretch: stretch.start), range(runs, runs)]:
        if start < min(stretch.start, runs):
            gaps.append(range(start, min(stretch.start, runs)))
        start = max(start, stretch.stop)
    return gaps
