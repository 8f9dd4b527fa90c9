"""Takes a batch from its experiment to a store that has all its runs."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import Any

from tuisig.batch import workers
from tuisig.batch.cluster import cluster
from tuisig.batch.folder import Batch, claim
from tuisig.batch.runner import Progress, Runner
from tuisig.batch.shards import Shard
from tuisig.batch.store import Store
from tuisig.errors import InputError
from tuisig.experiment.experiment import Experiment


@contextmanager
def completed(
    experiment: Experiment,
    folder: Path | None,
    jobs: int | None,
    scheduler: Any,
    shard: Shard,
    watching: AbstractContextManager[Callable[[Progress], None]],
) -> Iterator[Batch]:
    """With no folder, it is in memory. A folder stays claimed, so that its exports can be written."""
    experiment.require_consent()
    if jobs is not None and scheduler:
        raise InputError("jobs has no effect on a cluster, whose workers have their own threads.")
    if jobs is not None and jobs < 1:
        raise InputError(f"jobs must be at least 1; found {jobs}.")
    if scheduler:
        working = cluster(scheduler, experiment.cases[0].model.name)
    else:
        working = workers.threads(jobs or workers.available_cores())
    with ExitStack() as stack:
        with working as pool:
            if folder:
                batch = stack.enter_context(claim(folder, experiment, shard))
            else:
                batch = Batch(experiment, Store(), [])
                batch.store.take_on(experiment, shard)
            runner = Runner(batch.experiment, batch.store, pool, shard)
            with watching as watch:
                runner.run(watch)
        batch.reused, batch.ran = runner.progress.resumed, runner.progress.done - runner.progress.resumed
        yield batch
