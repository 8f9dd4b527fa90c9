"""Joins the folders of one experiment. It only reads them."""

import itertools
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from tuisig.batch.folder import Batch, claim
from tuisig.batch.opening import read_store
from tuisig.batch.planning import Plan
from tuisig.batch.runner import COMMIT_SECONDS
from tuisig.batch.shards import Shard
from tuisig.batch.store import Store
from tuisig.batch.study import EXPERIMENT, Study
from tuisig.errors import InputError
from tuisig.experiment.experiment import Experiment

MOST_NAMED = 30  # stretches of missing shards


@contextmanager
def merged(sources: Sequence[Path], out: Path) -> Iterator[Batch]:
    """The folder `out` with all the sources' runs added. Doing it again adds only what is new."""
    studies = _studies(sources, out)
    with closing(read_store(max(studies, key=lambda source: studies[source].runs))) as largest:
        experiment = largest.experiment()
    with claim(out, experiment) as claimed:
        store, committed = claimed.store, time.monotonic()
        known = {stored.chunk for chunks in store.chunks.values() for stored in chunks}
        for folder in studies:
            with closing(read_store(folder)) as source:
                for chunk, entry in itertools.chain(*source.chunks.values()):
                    if chunk not in known:
                        store.add_packed(chunk, source.database.blobs(entry))
                        known.add(chunk)
                    if time.monotonic() - committed > COMMIT_SECONDS:
                        store.commit()
                        committed = time.monotonic()
        store.commit()
        claimed.remarks.extend(_missing(claimed.experiment, store, list(studies.values()), out))
        yield claimed


def _studies(sources: Sequence[Path], out: Path) -> dict[Path, Study]:
    """It checks all sources before anything is written."""
    if not sources:
        raise InputError("Name the folders to merge.")
    studies = {}
    for folder in sources:
        if folder.resolve() == out.resolve():
            raise InputError(f"{out} is one of the folders to merge, which never change. Choose another with --out.")
        with closing(read_store(folder)) as store:
            studies[folder] = store.study
        studies[folder].require_release(folder)
        if not studies[folder].is_like(first := studies[sources[0]]):
            cause = _difference(studies[folder], first)
            raise InputError(f"{folder} does not belong with {sources[0]}: {cause}. Compare their {EXPERIMENT}.")
    return studies


def _difference(one: Study, other: Study) -> str:
    if one.cases == other.cases:
        return "they differ in record_every or record_runs"
    if [identity for identity, _ in one.cases] == [identity for identity, _ in other.cases]:
        return "they differ in max_steps"
    return "they differ in their cases, seed, files or dynamics"


def _missing(experiment: Experiment, store: Store, studies: list[Study], out: Path) -> Iterator[str]:
    plan = Plan(experiment, store)
    if plan.stored == plan.total:
        return
    yield (
        f"{plan.total - plan.stored:,} of {plan.total:,} runs are missing. Merge them in later, or run them here: "
        f"tuisig batch {out / EXPERIMENT} --out {out}"
    )
    for count in sorted({study.shard.of for study in studies} - {1}):
        lacking = [number for number in range(count) if plan.lacks(Shard(number, count))]
        given = {study.shard.number for study in studies if study.shard.of == count}
        if absent := [number for number in lacking if number not in given]:
            yield f"Missing shards of {count}: {_listed(absent)}."
        if unfinished := [number for number in lacking if number in given]:
            yield f"Unfinished shards of {count}: {_listed(unfinished)}."


def _listed(numbers: list[int]) -> str:
    """Such as 3,7-9, which `sbatch --array` takes."""
    stretches = []
    for _, group in itertools.groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *others = (number for _, number in group)
        stretches.append(f"{first}-{others[-1]}" if others else str(first))
    return ",".join(stretches[:MOST_NAMED]) + (" and more" if len(stretches) > MOST_NAMED else "")
