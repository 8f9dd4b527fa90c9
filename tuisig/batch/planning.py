"""Cuts the runs that are still to do into tasks. Results do not depend on the cuts."""

import math
from collections import Counter, deque
from dataclasses import dataclass

import numpy as np

from tuisig.batch import costs
from tuisig.batch.chunks import Chunk, Task
from tuisig.batch.holdings import holding
from tuisig.batch.shards import WHOLE, Shard
from tuisig.batch.store import Store
from tuisig.core.arrays import Integers
from tuisig.core.case import Case
from tuisig.experiment.experiment import Experiment

TASK_SECONDS = 0.25
TASK_BYTES = 8 * 10**6  # a task should stay in the processor's cache
MOST_TASK_BYTES = 100 * 10**6
MOST_TASK_RUNS = 1024
RECORDED_LANES = 8  # where Python takes each point of a series, that costs the same for few runs as for many


@dataclass
class _Backlog:
    case: Case
    gaps: deque[range]
    run_seconds: float
    timed_runs: int = 0  # in the task that `run_seconds` is from


class Plan:
    """Takes the cases in turn, so that all of them fill up together. It changes nothing in the store."""

    def __init__(self, experiment: Experiment, store: Store, shard: Shard = WHOLE) -> None:
        self.setup, self.store = experiment.setup, store
        # A case that repeats another is not run, but counts whenever that one does.
        self.repeats = Counter(experiment.copies.get(case.index, case.index) for case in experiment.cases)
        self.total = self.stored = 0  # runs
        self.missing: dict[int, int] = {}  # runs, by case
        self.outdated: list[Chunk] = []  # checkpoints of runs that have finished by another way
        self._begun: deque[Task] = deque()
        self._backlogs: dict[int, _Backlog] = {}
        for index, repeats in self.repeats.items():
            wanted = shard.runs(experiment.cases[index], experiment.runs)
            self.missing[index] = self._plan_case(experiment.cases[index], wanted)
            self.total += repeats * len(wanted)
            self.stored += repeats * (len(wanted) - self.missing[index])
        self._waiting = deque(backlog for backlog in self._backlogs.values() if backlog.gaps)
        self._runs_left = sum(len(gap) for backlog in self._waiting for gap in backlog.gaps)

    def _plan_case(self, case: Case, wanted: range) -> int:
        """Returns the number of runs that the store lacks."""
        taken = holding(self.store, self.store.chunks.get(case.identity, []), case, self.setup).runs
        taken = taken[taken.searchsorted(wanted.start) : taken.searchsorted(wanted.stop)]
        missing = len(wanted) - len(taken)
        for chunk in self.store.checkpoints:
            if chunk.identity != case.identity or chunk != self._chunk(case, chunk.stretches):
                continue
            if np.isin(chunk.runs, taken).any():
                self.outdated.append(chunk)
            elif chunk.span[0] in wanted and chunk.span[-1] in wanted:
                self._begun.append(Task(case, chunk))
                taken = np.union1d(taken, chunk.runs)
        if missing:
            self._backlogs[case.index] = _Backlog(case, _gaps(taken, wanted), costs.run_seconds(case))
        return missing

    def lacks(self, shard: Shard) -> bool:
        """Whether any of a shard's runs has yet to be begun."""
        for backlog in self._waiting:
            runs = shard.runs(backlog.case, self.setup.runs)
            if any(max(gap.start, runs.start) < min(gap.stop, runs.stop) for gap in backlog.gaps):
                return True
        return False

    def _chunk(self, case: Case, stretches: tuple[tuple[int, int], ...]) -> Chunk:
        is_recorded = stretches[0][0] < self.setup.record_runs
        every = self.setup.record_every if is_recorded else None
        return Chunk(case.identity, case.parameters.max_steps, is_recorded, every, stretches)

    def next_task(self, workers: int) -> Task | None:
        if self._begun:
            task = self._begun.popleft()
            task.checkpoint = self.store.checkpoint(task.chunk)
            return task
        if not self._waiting:
            return None
        backlog = self._waiting.popleft()
        chunk = self._chunk(backlog.case, self._take(backlog, workers))
        if backlog.gaps:
            self._waiting.append(backlog)
        self._runs_left -= chunk.size
        return Task(backlog.case, chunk)

    def learn(self, task: Task, seconds: float) -> None:
        backlog = self._backlogs[task.case.index]
        backlog.run_seconds = max(seconds / task.chunk.size, 1e-7)
        backlog.timed_runs = task.chunk.size

    def _take(self, backlog: _Backlog, workers: int) -> tuple[tuple[int, int], ...]:
        """Runs that a lower max_steps has capped are scattered, so a task may take from several gaps."""
        p, gaps, first = backlog.case.parameters, backlog.gaps, backlog.gaps[0].start
        is_recorded = first < self.setup.record_runs
        size = self._size(backlog, is_recorded, workers)
        # The runs in between are set up too.
        reach = 0 if p.stop == "never" else int(min(TASK_BYTES // p.run_bytes, TASK_SECONDS / 10 / p.start_seconds))
        end = first + max(size, min(reach, MOST_TASK_RUNS))
        if is_recorded:
            end = min(end, self.setup.record_runs)
        stretches: list[tuple[int, int]] = []
        while size and gaps and gaps[0].start < end and (reach or not stretches):
            gap = gaps.popleft()
            runs = gap[: min(size, end - gap.start)]
            stretches.append((runs.start, runs.stop))
            size -= len(runs)
            if len(runs) < len(gap):
                gaps.appendleft(gap[len(runs) :])
        return tuple(stretches)

    def _size(self, backlog: _Backlog, is_recorded: bool, workers: int) -> int:
        case, every = backlog.case, self.setup.record_every
        lanes = case.parameters.side_by_side
        in_cache = TASK_BYTES // (case.parameters.run_bytes + costs.series_bytes(case, every, is_recorded))
        in_memory = MOST_TASK_BYTES // costs.run_bytes(case, every, is_recorded)
        most = MOST_TASK_RUNS
        if backlog.timed_runs:
            # A few short runs may have been luck, so tasks grow by steps.
            most = min(most, max(16, 4 * backlog.timed_runs))
            if case.parameters.stop != "never":
                # Runs that stop early stay small: a lexicon grows at least as the root of its age.
                smaller = math.sqrt(costs.run_seconds(case) / backlog.run_seconds)
                in_memory = max(in_memory, min(int(max(in_memory, 1) * smaller), 4 * backlog.timed_runs))
        # Tasks shrink towards the end, so that all workers finish together.
        share = self._runs_left if workers == 1 else self._runs_left // (2 * workers)
        size = int(min(TASK_SECONDS / backlog.run_seconds, in_cache, most, share))
        fewest = lanes if share >= 2 else min(lanes, -(-self._runs_left // workers))
        if is_recorded:
            fewest = max(fewest, min(RECORDED_LANES * lanes, in_cache, share) // lanes * lanes)
        return max(1, min(in_memory, max(fewest, size // lanes * lanes)))


def _gaps(taken: Integers, wanted: range) -> deque[range]:
    edges = np.concatenate([[wanted.start - 1], taken, [wanted.stop]])
    before = np.flatnonzero(edges[1:] - edges[:-1] > 1)
    return deque(map(range, (edges[before] + 1).tolist(), edges[before + 1].tolist()))
