"""Intervals and tests."""

import math
import warnings
from typing import NamedTuple

import numpy as np

from tuisig.core.arrays import Reals

MOST_SHAPIRO_RUNS = 5000  # beyond this its p-value is not reliable


class Estimate(NamedTuple):
    count: int  # type: ignore[assignment]
    mean: float
    median: float
    low: float  # the 95% interval of the mean
    high: float
    sd: float
    mean_is_lower_bound: bool = False
    median_is_lower_bound: bool = False


class Test(NamedTuple):
    test: str
    statistic: float
    p: float
    effect: float = math.nan  # rank-biserial, from -1 to 1; above 0 if the first case has the higher values


def wilson(share: float, count: int, confidence: float = 0.95) -> tuple[float, float]:
    from scipy.special import ndtri

    spread = float(ndtri(0.5 + confidence / 2)) ** 2 / count
    middle = (share + spread / 2) / (1 + spread)
    half = math.sqrt(spread * (share * (1 - share) + spread / 4)) / (1 + spread)
    return 0.0 if share == 0 else middle - half, 1.0 if share == 1 else middle + half


def estimate(values: Reals, is_share: bool, capped: Reals | None = None) -> Estimate:
    """`capped` holds those of the values that would have gone on growing."""
    from scipy.special import stdtrit

    count = len(values)
    if count == 0 or math.isnan(values[0]):
        return Estimate(0, math.nan, math.nan, math.nan, math.nan, math.nan)
    ordered = np.sort(values)
    is_constant = ordered[0] == ordered[-1]
    mean = float(ordered[0] if is_constant else values.mean())
    sd = math.nan if count == 1 else 0.0 if is_constant else float(values.std(ddof=1))
    half = float(stdtrit(count - 1, 0.975)) * sd / math.sqrt(count) if count > 1 else math.nan
    low, high = wilson(mean, count) if is_share else (mean - half, mean + half)
    median = float(ordered[(count - 1) // 2] + ordered[count // 2]) / 2
    if capped is None or len(capped) == 0:
        return Estimate(count, mean, median, low, high, sd)
    return Estimate(count, mean, median, low, high, sd, True, bool(capped.min() <= ordered[count // 2]))


def shapiro_wilk(values: Reals) -> Test:
    from scipy import stats

    values = values[:MOST_SHAPIRO_RUNS]
    if len(values) < 3 or np.ptp(values) == 0:
        return Test("shapiro_wilk", math.nan, math.nan)
    return Test("shapiro_wilk", *map(float, stats.shapiro(values)))


def mann_whitney(one: Reals, other: Reals) -> Test:
    from scipy import stats

    pairs = len(one) * len(other)
    if np.ptp(np.concatenate([one, other])) == 0:
        return Test("mann_whitney", pairs / 2, 1.0, 0.0)
    statistic, p = map(float, stats.mannwhitneyu(one, other))
    return Test("mann_whitney", statistic, p, 2 * statistic / pairs - 1)


def wilcoxon(differences: Reals) -> Test:
    """The signed-rank test, for runs that share their random numbers."""
    from scipy import stats

    differences = differences[differences != 0]
    if len(differences) == 0:
        return Test("wilcoxon", 0.0, 1.0, 0.0)
    with warnings.catch_warnings(action="ignore"):  # about ties in small samples, which it allows for
        statistic, p = map(float, stats.wilcoxon(differences))
    ranks = stats.rankdata(abs(differences))
    return Test("wilcoxon", statistic, p, float((ranks * np.sign(differences)).sum() / ranks.sum()))


def holm(p_values: Reals) -> Reals:
    order = np.argsort(p_values, kind="stable")
    adjusted = np.empty_like(p_values)
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1)).clip(max=1)
    return adjusted
