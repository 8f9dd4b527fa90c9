"""The Python interface, which `import tuisig` offers."""

import os
import warnings
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tuisig.analysis.exports import export
from tuisig.analysis.results import Results
from tuisig.batch.completing import completed
from tuisig.batch.merging import merged
from tuisig.batch.opening import read_store
from tuisig.batch.runner import Progress
from tuisig.batch.shards import WHOLE, Shard
from tuisig.experiment.experiment import Experiment
from tuisig.experiment.loading import Source, load
from tuisig.progress import showing_progress

if TYPE_CHECKING:
    from tuisig.core.simulation import Simulation

__all__ = ["Experiment", "Results", "load", "merge", "read", "run", "simulate"]

Folder = str | os.PathLike[str]


def run(
    experiment: Source,
    out: Folder | None = None,
    *,
    jobs: int | None = None,
    cluster: Any = None,
    shard: str | None = None,
    report: bool = True,
    trust: bool = False,
    progress: bool | Callable[[Progress], None] = False,
) -> Results:
    """Runs every case, on `jobs` threads or on a Dask `cluster`, which may be given by its scheduler's address.

    With `out`, it writes a results folder there, or runs only what the one that it finds lacks. Without, it writes
    nothing. A `shard` such as "0/10" runs only that part, for `merge`. `progress` is True for a progress bar, or a
    function to call several times a second.
    """
    watching = showing_progress() if progress is True else nullcontext(progress or (lambda _: None))
    folder, part = None if out is None else _path(out), WHOLE if shard is None else Shard.parse(shard)
    with completed(_loaded(experiment, trust), folder, jobs, cluster, part, watching) as batch:
        results = Results(batch.experiment, batch.store.for_reading())
        results.reused = batch.reused
        if folder and part == WHOLE:
            export(results, folder, report)
    return results


def read(results_folder: Folder) -> Results:
    """The runs that a results folder has so far."""
    store = read_store(_path(results_folder))
    return Results(store.experiment(), store)


def merge(folders: Iterable[Folder], out: Folder, *, report: bool = True) -> Results:
    """Joins results folders of one experiment, such as its shards, in `out`. It warns if any are missing."""
    sources = [folders] if isinstance(folders, str | os.PathLike) else folders
    with merged([*map(_path, sources)], _path(out)) as batch:
        results = Results(batch.experiment, batch.store.for_reading())
        export(results, _path(out), report)
    for remark in batch.remarks:
        warnings.warn(remark, stacklevel=2)
    return results


def simulate(experiment: Source, case: int | str = 0, run: int = 0, *, trust: bool = False) -> "Simulation":
    """One run to step through, the same as in the batch. A case is given by number, name or label."""
    from tuisig.core.simulation import Simulation

    loaded = _loaded(experiment, trust)
    loaded.require_consent()
    return Simulation(loaded.case(case), run)


def _loaded(source: Source, trust: bool) -> Experiment:
    return source if isinstance(source, Experiment) and not trust else load(source, trust=trust)


def _path(folder: Folder) -> Path:
    return Path(folder).expanduser()
