"""Hands tasks to the workers, and their outcomes to the store."""

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from dataclasses import dataclass, field

from tuisig.batch.chunks import Finished, Task, Unfinished
from tuisig.batch.planning import Plan
from tuisig.batch.store import Store
from tuisig.batch.workers import Workers
from tuisig.errors import TuisigError
from tuisig.experiment.experiment import Experiment

COMMIT_SECONDS = 1.0
TICK_SECONDS = 0.1
GRACE_SECONDS = 0.3  # for running tasks to hand in a checkpoint after an interruption


@dataclass
class Progress:
    total: int  # runs
    done: int
    resumed: int  # done before this start
    workers: int = 0
    under_way: dict[tuple[int, int], float] = field(default_factory=dict)  # long tasks' progress, in runs

    @property
    def completed(self) -> float:
        return self.done + sum(self.under_way.values())


class Runner:
    def __init__(self, experiment: Experiment, store: Store, workers: Workers) -> None:
        self.experiment, self.store, self.workers = experiment, store, workers
        done, begun = store.stretches("chunks"), store.stretches("checkpoints")
        self.plan = Plan(experiment, {case: done[case] + begun[case] for case in {*done, *begun}})
        self._begun = deque((case, runs) for case, stretches in begun.items() for runs in stretches)
        self._running: dict[Future[Finished | Unfinished], Task] = {}
        count = sum(len(runs[: max(0, experiment.runs - runs.start)]) for each in done.values() for runs in each)
        self.progress = Progress(len(experiment.cases) * experiment.runs, count, count)

    def run(self, watch: Callable[[Progress], None] = lambda progress: None) -> None:
        """Does the runs that the store lacks. Whatever `watch` raises stops it, with finished work kept."""
        committed = 0.0
        try:
            while self.progress.done < self.progress.total:
                if time.monotonic() - committed > COMMIT_SECONDS:
                    self.store.commit()
                    self.progress.workers, committed = self.workers.count(), time.monotonic()
                watch(self.progress)
                self._submit()
                self._collect(TICK_SECONDS)
        except KeyboardInterrupt:
            self.workers.hurry()
            wait(self._running, GRACE_SECONDS)
            self._collect(0)
            raise
        finally:
            self.store.commit()
        watch(self.progress)

    def _submit(self) -> None:
        workers = max(self.progress.workers, 1)
        while len(self._running) < 2 * workers:
            task: Task | None
            if self._begun:
                case, runs = self._begun.popleft()
                task = self.plan.task(self.experiment.cases[case], runs, self.store.checkpoint(case, runs))
            elif (task := self.plan.next_task(workers)) is None:
                return
            self._running[self.workers.submit(task)] = task

    def _collect(self, seconds: float) -> None:
        for future in wait(self._running, seconds, FIRST_COMPLETED).done:
            task = self._running.pop(future)
            try:
                outcome = future.result()
            except CancelledError:
                raise TuisigError(
                    "The cluster dropped a task; has its scheduler gone? Finished runs are kept."
                ) from None
            self.store.add(task, outcome)
            key = task.case.index, task.runs.start
            if isinstance(outcome, Unfinished):
                self._begun.append((task.case.index, task.runs))
                self.progress.under_way[key] = outcome.progress
            else:
                self.progress.done += len(task.runs)
                self.progress.under_way.pop(key, None)
                if not task.checkpoint:
                    self.plan.learn(task, outcome.seconds)
