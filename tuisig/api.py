"""The Python interface, which `import tuisig` offers."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from tuisig.analysis.exports import export
from tuisig.analysis.results import Results
from tuisig.batch import folder, workers
from tuisig.batch.runner import Progress, Runner
from tuisig.batch.store import Store
from tuisig.errors import InputError
from tuisig.experiment.experiment import Experiment
from tuisig.experiment.loading import Source, load

if TYPE_CHECKING:
    from tuisig.core.simulation import Simulation

__all__ = ["Experiment", "Results", "load", "read", "run", "simulate"]


def run(
    experiment: Source,
    *,
    out: str | os.PathLike[str] | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    report: bool = True,
    progress: Callable[[Progress], None] = lambda progress: None,
) -> Results:
    """Runs every case, on `jobs` threads or on the Dask scheduler at `cluster`.

    With `out`, it writes a results folder there, or carries on with the one that it finds.
    Without, it writes nothing. `progress` is called several times a second.
    """
    experiment, out = _loaded(experiment), None if out is None else Path(out).expanduser()
    if jobs is not None and cluster:
        raise InputError("jobs has no effect on a cluster, whose workers have their own threads.")
    if jobs is not None and jobs < 1:
        raise InputError(f"jobs must be at least 1; found {jobs}.")
    with ExitStack() as stack:
        remote = stack.enter_context(workers.cluster(cluster)) if cluster else None
        if out is None:
            store = Store()
            store.take_on(experiment)
        else:
            store = stack.enter_context(folder.claim(out, experiment))
        pool = remote or stack.enter_context(workers.threads(jobs or workers.available_cores()))
        Runner(experiment, store, pool).run(progress)
        # The folder's own connection closes with its lock.
        results = Results(experiment, store if out is None else folder.read_store(out))
        if out is not None:
            export(results, out, report)
    return results


def read(results_folder: str | os.PathLike[str]) -> Results:
    """The runs that a results folder has so far."""
    store = folder.read_store(Path(results_folder).expanduser())
    return Results(store.experiment(), store)


def simulate(experiment: Source, case: int | str = 0, run: int = 0) -> "Simulation":
    """One run to step through, the same as in the batch. A case is given by number, name or label."""
    from tuisig.core.simulation import Simulation

    return Simulation(_loaded(experiment).case(case), run)


def _loaded(source: Source) -> Experiment:
    return source if isinstance(source, Experiment) else load(source)
