"""Finds the stored runs that an experiment can use, whichever experiment they were run for."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tuisig.batch.chunks import RUNS
from tuisig.batch.store import Store, Stored
from tuisig.core.arrays import Integers
from tuisig.core.case import Case
from tuisig.experiment.setup import Setup

_NONE: Integers = np.zeros(0, np.int64)


class Holding(NamedTuple):
    """The finished runs of a case, in order, and where each one is."""

    chunks: list[Stored]
    runs: Integers
    which: Integers  # of `chunks`
    places: Integers  # within that chunk

    def below(self, run: int) -> "Holding":
        end = self.runs.searchsorted(run)
        return Holding(self.chunks, self.runs[:end], self.which[:end], self.places[:end])

    def groups(self) -> Iterator[tuple[int, slice]]:
        """Each stretch of `runs` that lies in one chunk, with the number of that chunk."""
        if len(self.runs):
            starts = (np.flatnonzero(self.which[1:] != self.which[:-1]) + 1).tolist()
            for start, stop in itertools.pairwise([0, *starts, len(self.runs)]):
                yield int(self.which[start]), slice(start, stop)


def holding(store: Store, chunks: list[Stored], case: Case, setup: Setup) -> Holding:
    """Of some of the store's chunks with the case's identity."""
    p = case.parameters
    found: list[tuple[Stored, Integers, Integers, Integers]] = []
    for stored in chunks:
        chunk, runs = stored.chunk, stored.chunk.runs
        fits = runs < setup.runs
        if not chunk.is_recorded or chunk.record_every != setup.record_every:
            fits &= runs >= setup.record_runs
        if chunk.max_steps != p.max_steps:
            # A run that has stopped by itself is the same under any cap that it did not pass.
            rows = store.table(stored, RUNS)
            fits &= rows["converged"] & (rows["steps"] <= p.max_steps)
        if len(places := fits.nonzero()[0]):
            found.append((stored, runs[places], np.full(len(places), len(found)), places))
    if not found:
        return Holding([], _NONE, _NONE, _NONE)
    if len(found) == 1:
        return Holding([found[0][0]], *found[0][1:])
    used, *columns = zip(*found, strict=True)
    runs, which, places = map(np.concatenate, columns)
    runs, first = np.unique(runs, return_index=True)
    return Holding(list(used), runs, which[first], places[first])
