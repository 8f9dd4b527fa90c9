"""Tests one column of results between cases."""

import itertools
import math
from typing import NamedTuple

import numpy as np

from tuisig.analysis import significance
from tuisig.analysis.significance import Test
from tuisig.core.arrays import Integers, Reals
from tuisig.core.case import Case

MOST_CASES_IN_ALL_PAIRS = 50  # with more, each is tested against the first
TEST_NAMES = {
    "shapiro_wilk": "Shapiro-Wilk",
    "mann_whitney": "Mann-Whitney",
    "wilcoxon": "Wilcoxon",
    "fisher": "Fisher",
    "mcnemar": "McNemar",
    "log_rank": "log-rank",
}


class Sample(NamedTuple):
    case: Case
    runs: Integers
    values: Reals
    cap: float  # from here on, values are only lower bounds


class Comparison(NamedTuple):
    """A row of `tests.csv`."""

    column: str
    test: str
    case: int
    other_case: int | None
    count: int  # type: ignore[assignment]
    other_count: int | None
    capped: int
    statistic: float
    p: float
    p_holm: float | None
    effect: float


def comparisons(column: str, samples: list[Sample], is_time: bool) -> list[Comparison]:
    """A test of normality for each case, then a test of each pair, and for times also the log-rank test."""
    is_all_pairs = len(samples) <= MOST_CASES_IN_ALL_PAIRS
    pairs = list(itertools.combinations(samples, 2)) if is_all_pairs else [(samples[0], each) for each in samples[1:]]
    pairs = [pair for pair in itertools.starmap(_matched, pairs) if len(pair[0].runs)]
    is_flag = all(((sample.values == 0) | (sample.values == 1)).all() for sample in samples)
    rows = [_normality(column, sample, is_flag) for sample in samples]
    rows += _family(column, pairs, [_by_rank(one, other, is_flag) for one, other in pairs])
    if is_time and is_all_pairs:
        independent = [pair for pair in pairs if not _are_paired(*pair)]
        tests = [significance.log_rank(one.values, other.values, one.cap) for one, other in independent]
        rows += _family(column, independent, tests)
    return rows


def _are_paired(one: Sample, other: Sample) -> bool:
    return one.case.stream == other.case.stream


def _matched(one: Sample, other: Sample) -> tuple[Sample, Sample]:
    """Censored at their common cap, or a higher `max_steps` would look slower. Paired cases keep only shared runs."""
    if _are_paired(one, other):
        runs, here, there = np.intersect1d(one.runs, other.runs, assume_unique=True, return_indices=True)
        one, other = (
            one._replace(runs=runs, values=one.values[here]),
            other._replace(runs=runs, values=other.values[there]),
        )
    cap = min(one.cap, other.cap)
    return (
        one._replace(values=np.minimum(one.values, cap), cap=cap),
        other._replace(values=np.minimum(other.values, cap), cap=cap),
    )


def _by_rank(one: Sample, other: Sample, is_flag: bool) -> Test:
    if _are_paired(one, other):
        test = significance.mcnemar if is_flag else significance.wilcoxon
    else:
        test = significance.fisher if is_flag else significance.mann_whitney
    return test(one.values, other.values)


def _capped(sample: Sample) -> int:
    return 0 if math.isinf(sample.cap) else int((sample.values >= sample.cap).sum())


def _normality(column: str, sample: Sample, is_flag: bool) -> Comparison:
    capped = _capped(sample)
    test = Test("shapiro_wilk") if is_flag or capped else significance.shapiro_wilk(sample.values)
    counts = len(sample.values), None, capped
    return Comparison(column, test.test, sample.case.index, None, *counts, test.statistic, test.p, None, test.effect)


def _family(column: str, pairs: list[tuple[Sample, Sample]], tests: list[Test]) -> list[Comparison]:
    """Tests that Holm's correction takes together."""
    adjusted = significance.holm(np.array([test.p for test in tests])).tolist()
    return [
        Comparison(
            column=column,
            case=one.case.index,
            other_case=other.case.index,
            count=len(one.values),
            other_count=len(other.values),
            capped=_capped(one) + _capped(other),
            p_holm=p_holm,
            **test._asdict(),
        )
        for (one, other), test, p_holm in zip(pairs, tests, adjusted, strict=True)
    ]
