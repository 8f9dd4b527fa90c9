"""The recorded runs of a case over time, and the time axis that shows them best."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tuisig.core.arrays import Integers, Reals

MOST_POINTS = 400


class Band(NamedTuple):
    """The recorded runs' median and quartiles over time."""

    steps: Reals
    low: Reals
    median: Reals
    high: Reals


def band_of(series: Sequence[tuple[Reals, Reals]]) -> Band | None:
    """From each run's steps and values, at the steps where every run was measured or had stopped.

    A stopped run keeps its last value. Steps at which no run has a value are left out.
    """
    if not series:
        return None
    steps = max((at for at, _ in series), key=lambda at: at[-1])
    places = [np.searchsorted(at, steps, side="right") - 1 for at, _ in series]
    is_measured = [(at[place] == steps) | (at[-1] < steps) for (at, _), place in zip(series, places, strict=True)]
    values = np.array([run[place] for (_, run), place in zip(series, places, strict=True)], float)
    is_known = np.isfinite(values)
    kept = np.flatnonzero(np.all(is_measured, axis=0) & is_known.any(axis=0))
    if len(kept) == 0:
        return None
    kept = kept[_thinned(len(kept))]
    percentile = np.percentile if is_known.all() else np.nanpercentile
    return Band(steps[kept], *percentile(np.where(is_known, values, np.nan)[:, kept], [25, 50, 75], axis=0))


def _thinned(count: int) -> Integers:
    """Points that are dense enough on both a linear and a logarithmic axis."""
    if count <= MOST_POINTS:
        return np.arange(count)
    places = np.linspace(0, count - 1, MOST_POINTS // 2), np.geomspace(1, count - 1, MOST_POINTS // 2)
    return np.unique(np.concatenate(places).round().astype(int))


def log_time_start(bands: Sequence[Band]) -> float | None:
    """Where a logarithmic time axis begins, just before anything moves; None if a linear one shows the bands well.

    It is needed where cases end at very different steps, or most of the change is over at once.
    """
    bands = [band for band in bands if band.steps[-1] > 0]
    if not bands:
        return None
    ends = [float(band.steps[-1]) for band in bands]
    span = max(band.median.max() for band in bands) - min(band.median.min() for band in bands)

    def first_move(share: float) -> float:
        """The first step at which a median has moved by this share of all the movement."""
        moved = (band.steps[abs(band.median - band.median[0]) > share * span] for band in bands)
        return min((float(steps[0]) for steps in moved if len(steps)), default=max(ends))

    if max(ends) < 10 * min(ends) and first_move(0.5) > max(ends) / 50:
        return None
    first_measured = min(float(band.steps[band.steps > 0][0]) for band in bands)
    start = max(first_measured, min(first_move(0.05) / 4, min(ends) / 10))
    return start if max(ends) >= 30 * start else None
