"""Estimates: each against an independent computation, and each interval's coverage by simulation."""

import math
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import tuisig
from tests.helpers import elg
from tuisig.analysis import statistics, wording
from tuisig.analysis.statistics import Column, Point, estimate


@given(st.integers(1, 500), st.data())
def test_wilsons_interval_is_scipys(count, data):
    hits = data.draw(st.integers(0, count))
    assert statistics.wilson(hits / count, count) == pytest.approx(
        stats.binomtest(hits, count).proportion_ci(method="wilson")
    )


@pytest.mark.parametrize("count", [*range(1, 40), 99, 100, 1000, 54321])
def test_the_medians_interval_is_scipys(count):
    values = np.arange(count, dtype=float)
    expected = stats.quantile_test(values).confidence_interval()
    assert estimate(values).of_median[1:3] == pytest.approx(tuple(expected), nan_ok=True)


def test_intervals_cover_the_truth():
    generator = np.random.default_rng(1)
    times = np.minimum(generator.exponential(size=(2000, 40)), 1.2)  # three in ten are capped
    medians = statistics.estimates(times, [Column(cap=1.2)] * 2000)
    means = statistics.estimates(generator.normal(size=(2000, 5)), [Column()] * 2000)
    shares = statistics.estimates(1.0 * (generator.random((2000, 50)) < 0.2), [Column(is_share=True)] * 2000)
    assert 0.94 < np.mean([e.median_low <= math.log(2) and not e.median_high < math.log(2) for e in medians]) < 0.98
    assert 0.935 < np.mean([e.low <= 0 <= e.high for e in means]) < 0.965
    assert 0.935 < np.mean([e.low <= 0.2 <= e.high for e in shares]) < 0.965


@pytest.mark.parametrize(("cap", "median_is_bound"), [(9, False), (3, True)])
def test_capped_runs_make_lower_bounds_with_no_interval(cap, median_is_bound):
    found = estimate(np.array([1, 2, 3, 9, 9]), cap=cap)
    assert found.mean_is_lower_bound and found.median_is_lower_bound == median_is_bound
    assert math.isnan(found.low) and math.isnan(found.high)
    assert wording.mean_text(found, False) == "≥ 4.8"


def test_an_interval_stays_within_what_is_possible():
    (found,) = statistics.estimates(np.array([[0.0, 0, 0, 3]]), [Column(limits=(0, 3))])
    assert found.low == 0 and found.high == 3


def test_runs_without_a_finite_value_are_left_out():
    found = estimate(np.array([np.nan, 1, np.inf, 3, -np.inf]))
    assert (found.count, found.mean, found.median) == (2, 2, 2)
    assert estimate(np.array([np.nan])).count == estimate(np.zeros(0)).count == 0


def test_the_summary_holds_what_scipy_gives():
    results = tuisig.run(elg(runs=25, stop="absorbed", max_steps=4000, k_learn=7, record_runs=0))
    summary = pd.DataFrame(results.summary).set_index("column")
    interval = stats.ttest_1samp(results.runs["fitness"], 0).confidence_interval()
    assert tuple(summary.loc["fitness", ["low", "high"]]) == pytest.approx(interval)
    assert summary.loc["fitness", "sd"] == pytest.approx(results.runs["fitness"].std(ddof=1))
    for clock in "steps", "ostensions":
        assert summary.loc[clock, "mean_is_lower_bound"] == 1 and summary.loc[clock, ["low", "high"]].isna().all()
        assert summary.loc[clock, "median"] == np.median(results.runs[clock])


def test_only_none_and_all_read_as_0_and_100_percent():
    shares = 0, 1e-5, 0.256, 0.99999, 1
    assert list(map(wording.percent, shares)) == ["0%", "<0.1%", "25.6%", ">99.9%", "100%"]


@given(st.sampled_from([1, 7, 20, 200, 2000, 10**5, 10**7]), st.data())
def test_a_shares_text_tells_the_ends_of_its_interval_apart(count, data):
    hits = data.draw(st.integers(0, count) | st.sampled_from([0, 1, count - 1, count]))
    text = wording.share_text(Point(hits / count, *statistics.wilson(hits / count, count)))
    middle, low, high = map(float, re.findall(r"[\d.]+", text))
    assert low < high and low <= middle <= high
    assert (middle == 0, middle == 100) == (hits == 0, hits == count)
