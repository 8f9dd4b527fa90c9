"""Tests one column of results between cases."""

import itertools
from typing import NamedTuple

import numpy as np

from tuisig.analysis import statistics
from tuisig.analysis.statistics import Test
from tuisig.analysis.tables import Slab
from tuisig.core.arrays import Integers, Reals
from tuisig.core.case import Case

MOST_CASES_IN_ALL_PAIRS = 50  # with more, each is tested against the first
COMPARISON_COLUMNS = (
    *("test", "case", "other_case", "count", "other_count", "capped"),
    *("statistic", "p", "p_holm", "effect"),
)


class Sample(NamedTuple):
    case: Case
    runs: Integers
    values: Reals
    capped: int  # values that are only lower bounds


def comparisons(samples: list[Sample]) -> list[Slab]:
    """A test of normality for each case, then a test of each pair."""
    if len(samples) <= MOST_CASES_IN_ALL_PAIRS:
        pairs = list(itertools.combinations(samples, 2))
    else:
        pairs = [(samples[0], other) for other in samples[1:]]
    tests = [_compare(*pair) for pair in pairs]
    adjusted = statistics.holm(np.array([test.p for test in tests])).tolist()
    return [
        *(_row(statistics.shapiro_wilk(sample.values), sample) for sample in samples),
        *(_row(test, *pair, p_holm) for test, pair, p_holm in zip(tests, pairs, adjusted, strict=True)),
    ]


def _compare(one: Sample, other: Sample) -> Test:
    if one.case.stream != other.case.stream:
        return statistics.mann_whitney(one.values, other.values)
    _, here, there = np.intersect1d(one.runs, other.runs, return_indices=True)
    return statistics.wilcoxon(one.values[here] - other.values[there])


def _row(test: Test, one: Sample, other: Sample | None = None, p_holm: float | None = None) -> Slab:
    return test._asdict() | {
        "case": one.case.index,
        "other_case": other and other.case.index,
        "count": len(one.values),
        "other_count": other and len(other.values),
        "capped": one.capped + (other.capped if other else 0),
        "p_holm": p_holm,
    }
