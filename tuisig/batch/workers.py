"""Who does the tasks: threads of this process, or a Dask cluster."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Event

from tuisig.batch.chunks import Finished, Task, Unfinished
from tuisig.core.cache import engine_revision
from tuisig.errors import InputError, TuisigError

CONNECT_SECONDS = 10


@dataclass(frozen=True)
class Workers:
    submit: Callable[[Task], Future[Finished | Unfinished]]
    count: Callable[[], int]
    hurry: Callable[[], None]  # asks running tasks to hand in what they have


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def threads(jobs: int) -> Iterator[Workers]:
    from tuisig.batch.worker import work

    stopping, executor = Event(), ThreadPoolExecutor(jobs, "tuisig")
    try:
        yield Workers(lambda task: executor.submit(work, task, stopping), lambda: jobs, stopping.set)
    finally:
        stopping.set()
        executor.shutdown(wait=False, cancel_futures=True)


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError('A cluster needs Dask. Install tuisig with its extra: pip install ".[cluster]"') from None
    from tuisig.batch.worker import work

    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except ValueError as error:
        raise InputError(f"{address} is not a scheduler's address, such as tcp://HOST:8786: {error}.") from None
    except OSError:
        raise TuisigError(f"No Dask scheduler answers at {address}. Is it running, and is the port open?") from None

    def count() -> int:
        try:
            return sum(client.nthreads().values())
        except (OSError, RuntimeError, AttributeError):
            raise TuisigError(f"The scheduler at {address} has gone. Finished runs are kept.") from None

    with client:
        for worker, found in client.run(engine_revision, on_error="return").items():
            if found != engine_revision():
                has = "cannot import tuisig" if isinstance(found, Exception) else f"has engine revision {found}"
                raise TuisigError(f"Worker {worker} {has}; this is {engine_revision()}. Install the same tuisig there.")
        executor = client.get_executor(pure=False)
        try:
            yield Workers(lambda task: executor.submit(work, task), count, lambda: None)
        except KilledWorker:
            raise TuisigError("Workers keep dying on one task. Do they have enough memory? See --dry-run.") from None
