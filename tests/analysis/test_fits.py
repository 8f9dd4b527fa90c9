"""Exponents, thresholds and influences: against independent computations, and by simulation from a known truth."""

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, special, stats

import tuisig
from tests.helpers import elg
from tuisig.analysis import fits, statistics
from tuisig.analysis.statistics import Column, Point

SIZES = np.array([10.0, 20, 40, 80])
PLACES = np.linspace(0, 1, 9)


def test_without_intervals_an_exponent_is_plain_regression():
    values = np.array([3.0, 10, 22, 70])
    line = stats.linregress(np.log(SIZES), np.log(values))
    half = stats.t.ppf(0.975, 2) * line.stderr
    law = fits.power_law(SIZES, [Point(value, np.nan, np.nan) for value in values])
    assert law.exponent[:3] == pytest.approx((line.slope, line.slope - half, line.slope + half))
    assert law.factor == pytest.approx(np.exp(line.intercept))


@pytest.mark.parametrize("centre", ["of_mean", "of_median"])
def test_an_exponents_interval_covers_the_truth_and_a_curve_is_noticed(centre):
    random = np.random.default_rng(4)

    def fitted(truth):
        runs = truth[:, None] * random.gamma(4, size=(4, 50))
        return fits.power_law(SIZES, [getattr(each, centre) for each in statistics.estimates(runs, [Column()] * 4)])

    laws = [fitted(SIZES**1.5) for _ in range(500)]
    assert 0.925 < np.mean([law.exponent.low <= 1.5 <= law.exponent.high for law in laws]) < 0.985
    assert np.mean([law.is_curved for law in laws]) < 0.08
    assert fitted(np.exp(SIZES / 15)).is_curved


def test_a_threshold_is_that_of_logistic_regression():
    hits, runs = np.array([1.0, 2, 6, 13, 24, 33, 43, 47, 49]), np.full(9, 50.0)

    def surprise(midpoint):
        """From the last share that is clearly under one half to the first that is clearly over."""

        def at(slope):
            return -stats.binom.logpmf(hits, 50, special.expit(slope * (PLACES - midpoint)))[3:7].sum()

        return optimize.minimize_scalar(at, bounds=(1, 30)).fun

    best = optimize.minimize_scalar(surprise, bounds=(0.3, 0.7))
    ends = [optimize.brentq(lambda x: 2 * (surprise(x) - best.fun) - 3.8415, best.x, end) for end in (0.3, 0.7)]
    for rising_or_falling in hits, runs - hits:
        assert fits.threshold(PLACES, rising_or_falling, runs)[:3] == pytest.approx((best.x, *ends), abs=0.0015)


@pytest.mark.parametrize(
    ("shares", "widest"),
    [
        (special.expit(12 * (PLACES - 0.43)), 0.1),
        (special.expit(80 * (PLACES - 0.43)), 0.13),
        (0.8 * (1 - 0.375 ** (PLACES / 0.43)), 0.5),
    ],
    ids=["gentle", "sharp", "lopsided"],
)
def test_a_thresholds_interval_covers_the_truth(shares, widest):
    random = np.random.default_rng(5)
    found = [fits.threshold(PLACES, 1.0 * random.binomial(60, shares), np.full(9, 60.0)) for _ in range(100)]
    assert np.mean([not at.low > 0.43 and not at.high < 0.43 for at in found]) > 0.88
    assert np.nanmedian([at.high - at.low for at in found]) <= widest


def test_a_jump_lies_between_its_two_values():
    at = fits.threshold(np.array([1.0, 2, 4]), np.array([0.0, 0, 20]), np.full(3, 20.0))
    assert at[:3] == pytest.approx((3, 2, 4), abs=0.01)


@pytest.mark.parametrize("hits", [[9, 11, 10, 12], [0, 2, 4, 8], [0, 20, 0, 20], [0, 20, 20, 0]])
def test_no_threshold_without_one_clear_crossing(hits):
    assert fits.threshold(np.arange(4.0), np.array(hits, float), np.full(4, 20.0)) is None


def test_influence_is_the_f_test_of_a_cubic_and_sees_a_peak():
    random = np.random.default_rng(6)
    x = random.random(40)
    y = -((x - 0.5) ** 2) + random.normal(0, 0.05, 40)
    ranks = stats.rankdata(y)
    _, (left,), *_ = np.linalg.lstsq(np.vander(stats.rankdata(x), 4), ranks)
    total = 40 * ranks.var()
    p = stats.f.sf((total - left) / 3 / (left / 36), 3, 36)
    assert fits.influence(x, y) == pytest.approx((1 - left / 36 / (total / 39), stats.spearmanr(x, y).statistic, p))
    assert p < 1e-4 < 0.05 < stats.spearmanr(x, y).pvalue
    assert 0.025 < np.mean([fits.influence(x, random.exponential(size=40)).p < 0.05 for _ in range(500)]) < 0.08


def test_neutral_drift_takes_the_square_of_the_population():
    """A Moran process on one object with two signals absorbs after about N² ln 2 lessons."""
    drift = {"objects": 1, "signals": 2, "selection": "uniform", "sampling": "multinomial", "stop": "absorbed"}
    results = tuisig.run(elg(runs=200, record_runs=0, max_steps=6000, sweep={"agents": [20, 40, 80, 160]}, **drift))
    found = pd.DataFrame(results.fits).set_index(["fit", "column"])
    exponent, threshold = found.loc["exponent", "steps"], found.loc["threshold", "converged"]
    assert exponent["count"] == 3 and exponent.estimate == pytest.approx(2, abs=0.25)  # the largest is capped
    assert threshold.low == pytest.approx(80) and 80 < threshold.estimate < threshold.high < 160
    assert "exponent" in results.findings[1] and "crossed one half at agents" in results.findings[0]


def test_a_sample_ranks_its_keys_and_draws_no_box_plots():
    sample = {"target": {"from": 1, "to": 5}, "p_mutation": {"from": 0.001, "to": 0.1, "log": True}}
    results = tuisig.run(elg(agents=20, max_steps=1000, runs=3, record_runs=0, sample=sample, samples=30))
    assert results.fits["key"].tolist() == ["p_mutation", "target"]  # the target has no part in the dynamics
    assert results.fits["rho"][0] < -0.7 and results.fits["p_holm"][0] < 0.001 and results.fits["estimate"][1] < 0.3
    assert "depended on p_mutation" in results.findings[0] and "Latin hypercube of 30 points" in results.methods
    assert results.figures == ["sample-fitness", "influence-fitness"]
    first, _ = results.figure("sample").axes
    means = results.runs["fitness"].reshape(30, 3).mean(axis=1)
    assert first.get_xscale() == "log" and sorted(first.lines[-1].get_ydata()) == pytest.approx(sorted(means))
    assert len(results.figure("influence").axes[0].patches) == 2


def test_a_case_that_a_sample_draws_twice_counts_once():
    results = tuisig.run(
        elg(agents=5, max_steps=20, record_runs=0, sample={"k_learn": {"from": 1, "to": 9}}, samples=40)
    )
    assert results.fits["count"].tolist() == [9]
