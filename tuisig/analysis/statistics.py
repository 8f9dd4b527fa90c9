"""Means, shares and medians, with their 95% intervals."""

import math
from collections.abc import Sequence
from functools import cache
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from tuisig.core.arrays import Reals

Z = NormalDist().inv_cdf(0.975)
MOST_RUNS_TOGETHER = 10_000


class Point(NamedTuple):
    """One number with its 95% interval. An end that the runs do not give is NaN."""

    value: float
    low: float
    high: float
    is_lower_bound: bool = False

    @property
    def is_open_above(self) -> bool:
        """Whether the value is known, but its interval reaches past the cap."""
        return math.isnan(self.high) and not math.isnan(self.low) and not self.is_lower_bound


class Estimate(NamedTuple):
    count: int  # type: ignore[assignment]
    mean: float = math.nan
    median: float = math.nan
    low: float = math.nan  # the 95% interval of the mean
    high: float = math.nan
    sd: float = math.nan
    mean_is_lower_bound: bool = False
    median_is_lower_bound: bool = False
    median_low: float = math.nan
    median_high: float = math.nan

    @property
    def of_mean(self) -> Point:
        return Point(self.mean, self.low, self.high, self.mean_is_lower_bound)

    @property
    def of_median(self) -> Point:
        return Point(self.median, self.median_low, self.median_high, self.median_is_lower_bound)


class Column(NamedTuple):
    """What an estimate needs to know beside the values."""

    is_share: bool = False
    cap: float = math.inf  # the least of the values that would have gone on growing
    limits: tuple[float, float] = (-math.inf, math.inf)


def wilson(share: float, count: int) -> tuple[float, float]:
    spread = Z**2 / count
    middle = (share + spread / 2) / (1 + spread)
    half = math.sqrt(spread * (share * (1 - share) + spread / 4)) / (1 + spread)
    return 0.0 if share == 0 else middle - half, 1.0 if share == 1 else middle + half


@cache
def student_t(degrees: int) -> float:
    """The standard errors on each side of a 95% interval."""
    from scipy.special import stdtrit

    return float(stdtrit(degrees, 0.975))


@cache
def _runs_outside_median_interval(count: int) -> int:
    """On each side. The runs below the true median are binomial, whatever the distribution. It is -1 under 6 runs."""
    from scipy.special import bdtr

    outside = count // 2
    outside -= max(0, math.floor(Z * math.sqrt(count) / 2) - 2)  # starts just inside the normal approximation
    while outside >= 0 and bdtr(outside, count, 0.5) > 0.025:
        outside -= 1
    return outside


def estimate(values: Reals, is_share: bool = False, cap: float = math.inf) -> Estimate:
    return estimates([values], [Column(is_share, cap)])[0]


def estimates(values: Sequence[Reals], columns: list[Column]) -> list[Estimate]:
    """For each column's runs, of which only those with a finite value count.

    Short columns are taken together, since a study may have 100,000 cases, and long ones alone, to spare memory.
    """
    if len(values) > 1 and len(values[0]) > MOST_RUNS_TOGETHER:
        return [estimates([runs], [column])[0] for runs, column in zip(values, columns, strict=True)]
    table = np.array(values, float)
    is_known = np.isfinite(table)
    counts = is_known.sum(axis=1)
    ordered = np.sort(np.where(is_known, table, np.nan), axis=1)
    with np.errstate(all="ignore"):  # with under two runs, NaN is the answer
        means = np.where(is_known, table, 0).sum(axis=1) / counts
        sds = np.sqrt((np.where(is_known, table - means[:, None], 0) ** 2).sum(axis=1) / (counts - 1))
    return list(map(_estimate, ordered, counts.tolist(), means.tolist(), sds.tolist(), columns))


def _estimate(ordered: Reals, count: int, mean: float, sd: float, column: Column) -> Estimate:
    if count == 0:
        return Estimate(0)
    least, most = ordered.item(0), ordered.item(count - 1)
    if least == most and count > 1:
        mean, sd = least, 0.0  # without the rounding errors of a sum
    upper_middle = ordered.item(count // 2)
    median = (ordered.item((count - 1) // 2) + upper_middle) / 2
    if column.is_share:
        return Estimate(count, mean, median, *wilson(mean, count), sd)

    is_capped = column.cap <= most
    low = high = median_low = median_high = math.nan
    if count > 1 and not is_capped:
        half = student_t(count - 1) * sd / math.sqrt(count)
        low, high = mean - half, mean + half
        floor, ceiling = column.limits
        if floor <= least and most <= ceiling:
            low, high = max(low, floor), min(high, ceiling)
    if (outside := _runs_outside_median_interval(count)) >= 0:
        median_low, median_high = ordered.item(outside), ordered.item(count - 1 - outside)
    if median_high >= column.cap:
        median_high = math.nan
    return Estimate(count, mean, median, low, high, sd, is_capped, column.cap <= upper_middle, median_low, median_high)
