"""Who does the tasks, and the threads of this process as one such."""

import os
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from queue import Empty, SimpleQueue
from threading import Event, Thread

from tuisig.batch import costs
from tuisig.batch.chunks import Finished, Outcome, Task
from tuisig.errors import TuisigError

PARTING_SECONDS = 0.3
BRIEF_SECONDS = 0.001  # a task with less work for its kernel is nearly all Python
QUICK_SECONDS = 0.01


class Workers(ABC):
    """They carry each task to its end, and hand in its checkpoints on the way."""

    @abstractmethod
    def submit(self, task: Task) -> None: ...

    @abstractmethod
    def collect(self, seconds: float) -> tuple[Task, Outcome] | None:
        """The next outcome, if one comes in time. It raises what a task has raised."""

    @abstractmethod
    def count(self) -> int:
        """How many tasks can run at once."""

    @abstractmethod
    def hurry(self) -> None:
        """Asks running tasks to hand in what they have, and starts no more."""


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _is_brief(task: Task) -> bool:
    """Nothing says how long a user's code or a test of the measures takes."""
    p = task.case.parameters
    is_unforeseen = task.case.own_measures or p.stop_test or getattr(p, "rule_file", None)
    return not is_unforeseen and task.chunk.size * costs.run_seconds(task.case) < BRIEF_SECONDS


class _Threads(Workers):
    """They are daemons, so that a user's rule that never returns cannot keep the process alive.

    Brief tasks would spend a third of their time handing the GIL to and fro. While they prove quick, they are done
    by the thread that collects.
    """

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._threads: list[Thread] = []
        self._tasks: SimpleQueue[Task | None] = SimpleQueue()
        self._outcomes: SimpleQueue[tuple[Task, Outcome] | BaseException] = SimpleQueue()
        self._stopping = Event()
        self._brief: deque[Task] = deque()
        self._was_quick = False  # whether the last task to end was

    def submit(self, task: Task) -> None:
        if self._was_quick and _is_brief(task):
            self._brief.append(task)
        else:
            self._hand_over(task)

    def _hand_over(self, task: Task) -> None:
        if len(self._threads) < self._jobs:
            thread = Thread(target=self._serve, name="tuisig", daemon=True)
            try:
                thread.start()
            except RuntimeError:
                raise TuisigError("The system has no room for another thread. Use fewer --jobs.") from None
            self._threads.append(thread)
        self._tasks.put(task)

    def _serve(self) -> None:
        try:
            while (task := self._tasks.get()) and not self._stopping.is_set():
                self._work_on(task)
        except BaseException as error:
            self._outcomes.put(error)

    def _work_on(self, task: Task) -> None:
        from tuisig.batch.worker import turns  # with numba, which a finished batch has no need of

        for outcome in turns(task, self._stopping):
            self._outcomes.put((task, outcome))
            del outcome  # or a checkpoint would stay in memory for the whole of the next turn

    def collect(self, seconds: float) -> tuple[Task, Outcome] | None:
        while self._brief and not self._was_quick:
            self._hand_over(self._brief.popleft())
        if self._brief and self._outcomes.empty() and not self._stopping.is_set():
            self._work_on(self._brief.popleft())
        try:
            found = self._outcomes.get(timeout=seconds)
        except Empty:
            return None
        if isinstance(found, BaseException):
            raise found
        self._was_quick = isinstance(found[1], Finished) and (found[1].seconds or 0) < QUICK_SECONDS
        return found

    def count(self) -> int:
        return self._jobs

    def hurry(self) -> None:
        self._stopping.set()

    def close(self) -> None:
        self.hurry()
        for _ in self._threads:
            self._tasks.put(None)
        deadline = time.monotonic() + PARTING_SECONDS
        for thread in self._threads:
            thread.join(max(deadline - time.monotonic(), 0))


@contextmanager
def threads(jobs: int) -> Iterator[Workers]:
    workers = _Threads(jobs)
    try:
        yield workers
    finally:
        workers.close()
