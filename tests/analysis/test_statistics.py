import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import tuisig
from tests.helpers import elg, signaling
from tuisig.analysis import statistics, wording


@given(st.integers(1, 500), st.data())
def test_wilsons_interval_is_scipys(count, data):
    hits = data.draw(st.integers(0, count))
    assert statistics.wilson(hits / count, count) == pytest.approx(
        stats.binomtest(hits, count).proportion_ci(method="wilson")
    )


def test_holm_worked_out_on_paper():
    assert statistics.holm(np.array([0.04, 0.01, 0.03, 0.6])) == pytest.approx([0.09, 0.04, 0.09, 0.6])


@pytest.mark.parametrize(("capped", "median_is_bound"), [([9], False), ([9, 9], False), ([3, 9, 9], True)])
def test_capped_runs_make_lower_bounds(capped, median_is_bound):
    estimate = statistics.estimate(np.array([1, 2, 3, 9, 9]), False, np.array(capped))
    assert estimate.mean_is_lower_bound and estimate.median_is_lower_bound == median_is_bound
    assert wording.mean_text(estimate, False) == "≥ 4.8"


def test_tables_hold_what_scipy_gives():
    results = tuisig.run(elg(runs=25, stop="absorbed", max_steps=4000, sweep={"k_learn": [1, 4, 7]}, compare="steps"))
    runs, summary, tests = (pd.DataFrame(table) for table in (results.runs, results.summary, results.tests))
    one, other = (runs[runs.case == case] for case in (0, 2))
    fitness = summary[(summary.case == 2) & (summary.column == "fitness")].iloc[0]
    assert (fitness.low, fitness.high) == pytest.approx(stats.ttest_1samp(other.fitness, 0).confidence_interval())
    assert summary[(summary.case == 2) & (summary.column == "steps")].mean_is_lower_bound.item() == 1
    assert tests.test.tolist() == ["shapiro_wilk"] * 3 + ["mann_whitney"] * 3
    assert tests.p[0] == stats.shapiro(one.steps).pvalue
    pair = tests[(tests.case == 0) & (tests.other_case == 2)].iloc[0]
    assert pair.p == stats.mannwhitneyu(one.steps, other.steps).pvalue
    assert pair.effect == pytest.approx(np.sign(one.steps.values[:, None] - other.steps.values).mean())
    assert pair.capped == (one.converged == 0).sum() + (other.converged == 0).sum() > 0


def test_cases_that_share_a_stream_get_a_paired_test():
    results = tuisig.run(signaling(runs=20, sweep={"max_steps": [500, 900]}, compare="expected_success"))
    before, after = results.runs["expected_success"].reshape(2, -1)
    assert results.tests["test"][-1] == "wilcoxon" and results.tests["effect"][-1] < 0
    assert results.tests["p"][-1] == stats.wilcoxon(before, after).pvalue


def test_in_a_band_a_stopped_run_keeps_its_last_value():
    experiment = elg(agents=10, stop="absorbed", runs=9)
    results = tuisig.run(experiment)
    band = results.band(experiment.cases[0], "fitness")
    assert band.steps[-1] == results.runs["steps"].max() > results.runs["steps"].min()
    assert band.median[-1] == np.median(results.runs["fitness"])


def test_only_none_and_all_read_as_0_and_100_percent():
    assert [wording.percent(share) for share in (0, 1e-5, 0.256, 0.99999, 1)] == [
        "0%",
        "<0.1%",
        "25.6%",
        ">99.9%",
        "100%",
    ]
