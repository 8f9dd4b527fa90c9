"""Two-sided tests. They are exact where values are few or mostly tied, since approximations mislead there."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tuisig.core.arrays import Integers, Reals

MOST_SHAPIRO_RUNS = 5000  # beyond this its p-value is not reliable
MOST_EXACT_SPLITS = 2**15
MOST_EXACT_PAIRS = 50
# Measures have 11 decimals, and equal steps such as 2/3 - 1/3 and 1 - 2/3 differ in the last.
DIFFERENCE_DECIMALS = 9


class Test(NamedTuple):
    test: str
    statistic: float = math.nan
    p: float = math.nan
    effect: float = math.nan  # rank-biserial, from -1 to 1; above 0 if the first case has the higher values


def shapiro_wilk(values: Reals) -> Test:
    from scipy import stats

    values = values[:MOST_SHAPIRO_RUNS]
    if len(values) < 3 or np.ptp(values) == 0:
        return Test("shapiro_wilk")
    return Test("shapiro_wilk", *map(float, stats.shapiro(values)))


def ranks(values: Reals) -> Reals:
    """From 1, with the mean rank for ties."""
    _, places, ties = np.unique(values, return_inverse=True, return_counts=True)
    return _midranks(ties)[places]


def _midranks(ties: Integers) -> Reals:
    return np.asarray(ties.cumsum() - (ties - 1) / 2)


def fisher(one: Reals, other: Reals) -> Test:
    """For 0s and 1s. The statistic is the first case's number of 1s, and the effect the difference in shares."""
    hits, other_hits = int(one.sum()), int(other.sum())
    p = _fisher_p(hits, len(one) - hits, other_hits, len(other) - other_hits)
    return Test("fisher", hits, p, hits / len(one) - other_hits / len(other))


@lru_cache(maxsize=4096)
def _fisher_p(hits: int, misses: int, other_hits: int, other_misses: int) -> float:
    from scipy import stats

    return float(stats.fisher_exact([[hits, misses], [other_hits, other_misses]]).pvalue)


def mcnemar(one: Reals, other: Reals) -> Test:
    """For pairs of 0s and 1s. The statistic is the number of pairs in which only the first case has a 1."""
    from scipy.special import bdtr

    wins, losses = int((one > other).sum()), int((one < other).sum())
    p = min(1.0, 2 * float(bdtr(min(wins, losses), wins + losses, 0.5)))
    return Test("mcnemar", wins, p, (wins - losses) / len(one))


def mann_whitney(one: Reals, other: Reals) -> Test:
    from scipy import stats

    _, places, counts = np.unique(np.concatenate([one, other]), return_inverse=True, return_counts=True)
    pairs, ties = len(one) * len(other), tuple(counts.tolist())
    statistic = float(_midranks(counts)[places[: len(one)]].sum()) - len(one) * (len(one) + 1) / 2
    if len(ties) < 20 and math.prod(size + 1 for size in sorted(ties)[:-1]) <= MOST_EXACT_SPLITS:
        distances, chances = _rank_sum_distribution(ties, len(one))
        p = min(1.0, 1.0 if statistic == pairs / 2 else float(chances[distances >= abs(statistic - pairs / 2)].sum()))
    else:
        p = float(stats.mannwhitneyu(one, other).pvalue)
    return Test("mann_whitney", statistic, p, 2 * statistic / pairs - 1)


@lru_cache(maxsize=64)
def _rank_sum_distribution(ties: tuple[int, ...], count: int) -> tuple[Reals, Reals]:
    """Each way to take `count` runs from groups of tied runs: how far its rank sum is from the mean, and its chance."""
    from scipy.special import gammaln

    def log_choose(size: int, chosen: Integers) -> Reals:
        return np.asarray(gammaln(size + 1) - gammaln(chosen + 1) - gammaln(size - chosen + 1))

    centred_ranks = _midranks(np.array(ties)) - (sum(ties) + 1) / 2
    *groups, (largest, largest_rank) = sorted(zip(ties, centred_ranks, strict=True))
    taken, sums, log_ways = np.zeros(1, np.int64), np.zeros(1), np.zeros(1)
    for size, rank in groups:
        chosen = np.arange(size + 1)
        taken = np.add.outer(taken, chosen).ravel()
        sums = np.add.outer(sums, chosen * rank).ravel()
        log_ways = np.add.outer(log_ways, log_choose(size, chosen)).ravel()
    is_possible = (taken <= count) & (count - taken <= largest)
    rest = count - taken[is_possible]  # come from the largest group
    log_ways = log_ways[is_possible] + log_choose(largest, rest)
    ways = np.exp(log_ways - log_ways.max())
    return abs(sums[is_possible] + rest * largest_rank), ways / ways.sum()


def wilcoxon(one: Reals, other: Reals) -> Test:
    """The signed-rank test, for runs that share their random numbers."""
    from scipy import stats

    differences = (one - other).round(DIFFERENCE_DECIMALS)
    # Equal pairs tell nothing about the direction, but they do make an effect small.
    all_ranks = ranks(abs(differences))
    effect = float((all_ranks * np.sign(differences)).sum() / all_ranks.sum())
    differences = differences[differences != 0]
    if len(differences) > MOST_EXACT_PAIRS:
        statistic, p = map(float, stats.wilcoxon(differences))
        return Test("wilcoxon", statistic, p, effect)
    doubled_ranks = (2 * ranks(abs(differences))).astype(int)  # whole numbers, even with ties
    lesser_sum = min(doubled_ranks[differences > 0].sum(), doubled_ranks[differences < 0].sum())
    chances = np.zeros(doubled_ranks.sum() + 1)  # of each sum, when every sign is a coin toss
    chances[0] = 1
    for rank in doubled_ranks:
        chances = (chances + np.roll(chances, rank)) / 2
    return Test("wilcoxon", float(lesser_sum / 2), min(1.0, 2 * float(chances[: lesser_sum + 1].sum())), effect)


def log_rank(one: Reals, other: Reals, cap: float) -> Test:
    """For times, censored from `cap` on. The statistic is z, above 0 if the first case takes longer."""
    from scipy import stats

    one, other = np.minimum(one, cap), np.minimum(other, cap)
    if np.ptp(np.concatenate([one, other])) == 0:
        return Test("log_rank", 0.0, 1.0)
    found = stats.logrank(*(stats.CensoredData.right_censored(times, times >= cap) for times in (other, one)))
    return Test("log_rank", float(found.statistic), float(found.pvalue))


def holm(p_values: Reals) -> Reals:
    order = np.argsort(p_values, kind="stable")
    adjusted = np.empty_like(p_values)
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1)).clip(max=1)
    return adjusted
