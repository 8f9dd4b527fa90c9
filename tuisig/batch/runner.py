"""Hands tasks to the workers, and their outcomes to the store."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from tuisig.batch.chunks import Chunk, Unfinished
from tuisig.batch.planning import Plan
from tuisig.batch.shards import WHOLE, Shard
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
    under_way: dict[Chunk, float] = field(default_factory=dict)  # long tasks' progress, in runs

    @property
    def completed(self) -> float:
        return self.done + sum(self.under_way.values())


class Runner:
    def __init__(self, experiment: Experiment, store: Store, workers: Workers, shard: Shard = WHOLE) -> None:
        self.store, self.workers = store, workers
        self.plan = Plan(experiment, store, shard)
        self.progress = Progress(self.plan.total, self.plan.stored, self.plan.stored)
        self._running = 0

    def run(self, watch: Callable[[Progress], None] = lambda progress: None) -> None:
        """Does the runs that the store lacks. Whatever `watch` raises stops it, with finished work kept."""
        committed = -COMMIT_SECONDS
        for chunk in self.plan.outdated:
            self.store.drop_checkpoint(chunk)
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
            deadline = time.monotonic() + GRACE_SECONDS
            with suppress(TuisigError):
                while self._running and (seconds := deadline - time.monotonic()) > 0:
                    self._collect(seconds)
            raise
        finally:
            self.store.commit()
        watch(self.progress)

    def _submit(self) -> None:
        workers = max(self.progress.workers, 1)
        while self._running < 2 * workers and (task := self.plan.next_task(workers)):
            self.workers.submit(task)
            self._running += 1

    def _collect(self, seconds: float) -> None:
        if (collected := self.workers.collect(seconds)) is None:
            return
        task, outcome = collected
        self.store.add(task.chunk, outcome)
        repeats = self.plan.repeats[task.case.index]
        if isinstance(outcome, Unfinished):
            self.progress.under_way[task.chunk] = repeats * outcome.progress
            return
        self._running -= 1
        self.progress.done += repeats * task.chunk.size
        self.progress.under_way.pop(task.chunk, None)
        if outcome.seconds is not None:
            self.plan.learn(task, outcome.seconds)
