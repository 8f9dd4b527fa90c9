"""A Dask cluster as workers."""

import logging
import pickle
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib.metadata import version
from queue import Empty, SimpleQueue
from threading import Event
from typing import Any

from tuisig.batch.chunks import Outcome, Task, Unfinished
from tuisig.batch.workers import Workers
from tuisig.errors import InputError, TuisigError
from tuisig.models import MODELS

SILENT_SECONDS = 10.0
PARTING_SECONDS = 2.0
SAME_TUISIG = "Install the same tuisig there. Finished runs are kept."


def edition(model: str) -> str:
    """What the command and its workers must agree on, so that their runs can share a folder."""
    if model not in MODELS:
        return f"tuisig {version('tuisig')} with no model {model}"
    return (
        f"tuisig {version('tuisig')} with {model} dynamics {MODELS[model].parameters.model_fields['dynamics'].default}"
    )


def _take_turn(model: str, needed: str, pickled_task: bytes) -> Outcome:
    if (found := edition(model)) != needed:
        raise TuisigError(f"A worker has {found}, and this is {needed}. {SAME_TUISIG}")
    from tuisig.batch.worker import turns

    return next(turns(pickle.loads(pickled_task), Event()))


def _sealed(function: Callable[..., Any], *arguments: Any) -> bytes:
    """A call that `pickle.loads` makes.

    Dask sees only bytes. So the scheduler needs no tuisig, and a worker that lacks it reports that and does not crash.
    """

    class Call:
        def __reduce__(self) -> tuple[Any, ...]:
            return function, arguments

    return pickle.dumps(Call())


class _Cluster(Workers):
    def __init__(self, client: Any, address: str, model: str) -> None:
        self._client, self._address, self._model = client, address, model
        self._needed = edition(model)
        self._running: dict[str, tuple[Task, Any]] = {}  # Dask drops a task whose future nobody holds
        self._done: SimpleQueue[Any] = SimpleQueue()
        self._is_stopping = False
        self._patience = SILENT_SECONDS

    @contextmanager
    def _asking(self) -> Iterator[None]:
        try:
            yield
        except (OSError, RuntimeError, AttributeError, CancelledError):
            raise self._gone() from None

    def _gone(self) -> TuisigError:
        return TuisigError(
            f"The scheduler at {self._address} has gone, or has been silent for {SILENT_SECONDS:g} s. "
            "Finished runs are kept, and the same command carries on."
        )

    def refuse_other_editions(self) -> None:
        question = _sealed(edition, self._model)
        # A busy worker may be slow to answer. Each task asks again, so nothing is lost by going on.
        with self._asking(), suppress(TimeoutError):
            answers = self._client.sync(
                self._client.run, pickle.loads, question, on_error="return", callback_timeout=SILENT_SECONDS
            )
            for worker, found in answers.items():
                if isinstance(found, ImportError):
                    raise TuisigError(f"Worker {worker} has no tuisig, or an older one ({found}). {SAME_TUISIG}")
                if isinstance(found, str) and found != self._needed:
                    raise TuisigError(f"Worker {worker} has {found}, and this is {self._needed}. {SAME_TUISIG}")

    def submit(self, task: Task) -> None:
        call = _sealed(_take_turn, self._model, self._needed, pickle.dumps(task))
        task.checkpoint = None
        if self._client.status != "running":
            raise self._gone()
        with self._asking():
            future = self._client.submit(pickle.loads, call, key=f"tuisig-{uuid.uuid4().hex}")
        self._await(task, future)

    def _await(self, task: Task, future: Any) -> None:
        self._running[future.key] = task, future
        future.add_done_callback(self._done.put)

    def collect(self, seconds: float) -> tuple[Task, Outcome] | None:
        try:
            task, future = self._running.pop(self._done.get(timeout=seconds).key)
        except Empty:
            return None
        outcome = self._outcome(future)
        if outcome is None:
            self._await(task, future)
            return None
        if isinstance(outcome, Unfinished) and not self._is_stopping:
            self.submit(Task(task.case, task.chunk, outcome.checkpoint))
        return task, outcome

    def _outcome(self, future: Any) -> Outcome | None:
        """None if it cannot be fetched yet."""
        from distributed import KilledWorker

        if future.status != "error":
            with self._asking(), suppress(TimeoutError):
                outcome: Outcome = future.result(self._patience)
                return outcome
            # Unless the scheduler is silent, this is a huge checkpoint that is slow to come, or its worker has died.
            if self.count() and future.done():
                self._patience *= 2
            return None
        with self._asking():
            error = future.exception(SILENT_SECONDS)
        if isinstance(error, ImportError | KilledWorker):
            self.refuse_other_editions()  # to name the worker
        if isinstance(error, ImportError):
            raise TuisigError(f"A worker has no tuisig, or an older one ({error}). {SAME_TUISIG}")
        if isinstance(error, KilledWorker):
            raise TuisigError("Workers keep dying on one task. Do they have enough memory? See --dry-run.")
        raise error

    def count(self) -> int:
        with self._asking():
            return sum(self._client.nthreads(callback_timeout=SILENT_SECONDS).values())

    def hurry(self) -> None:
        self._is_stopping = True


@contextmanager
def _quiet() -> Iterator[None]:
    """Dask logs a traceback when it loses its scheduler, where users get one message."""
    loggers = [logging.getLogger(f"distributed.{name}") for name in ("client", "batched", "core", "utils")]
    levels = [logger.level for logger in loggers]
    for logger in loggers:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in zip(loggers, levels, strict=True):
            logger.setLevel(level)


@contextmanager
def cluster(scheduler: Any, model: str) -> Iterator[Workers]:
    """By a scheduler's address, or by a Dask cluster object, which also has the keys to a secured one."""
    address = getattr(scheduler, "scheduler_address", scheduler)
    try:
        from distributed import Client
    except ImportError:
        raise InputError('A cluster needs Dask. Install tuisig with its extra: pip install ".[cluster]"') from None
    with _quiet():
        try:
            client = Client(scheduler, timeout=SILENT_SECONDS, set_as_default=False)
        except (ValueError, TypeError) as error:
            raise InputError(f"{address} is not a scheduler's address, such as tcp://HOST:8786: {error}.") from None
        except OSError:
            raise TuisigError(f"No Dask scheduler answers at {address}. Is it running, and is its port open?") from None
        try:
            workers = _Cluster(client, address, model)
            workers.refuse_other_editions()
            yield workers
        finally:
            with suppress(OSError):
                client.close(timeout=PARTING_SECONDS)
