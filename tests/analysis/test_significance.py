"""Tests: each against an independent computation, and its false alarms by simulation."""

import itertools
import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import tuisig
from tests.helpers import elg, signaling
from tuisig.analysis import significance

FEW_VALUES = st.lists(st.integers(0, 4), min_size=1, max_size=6).map(lambda values: np.array(values, float))


def flags(hits, count):
    return 1.0 * (np.arange(count) < hits)


def test_holm_worked_out_on_paper():
    assert significance.holm(np.array([0.04, 0.01, 0.03, 0.6])) == pytest.approx([0.09, 0.04, 0.09, 0.6])


def test_four_of_twenty_against_none_could_be_chance():
    exact = 2 * math.comb(20, 4) / math.comb(40, 4)
    assert significance.fisher(flags(4, 20), flags(0, 20))[2:] == pytest.approx((exact, 0.2))
    assert significance.mann_whitney(flags(4, 20) + flags(2, 20), flags(0, 20)).p == pytest.approx(exact)
    assert significance.mcnemar(flags(4, 20), flags(0, 20))[2:] == pytest.approx((2 / 2**4, 0.2))


@given(FEW_VALUES, FEW_VALUES)
def test_mann_whitney_counts_every_split(one, other):
    ranks = stats.rankdata([*one, *other]) - (len(one) + len(other) + 1) / 2
    distances = abs(np.array(list(map(sum, itertools.combinations(ranks, len(one))))))
    found = significance.mann_whitney(one, other)
    assert found.p == pytest.approx(np.mean(distances >= distances[0]))
    assert found.effect == pytest.approx(np.sign(one[:, None] - other).mean())


@given(st.lists(st.integers(-3, 3), min_size=1, max_size=8))
def test_wilcoxon_counts_every_choice_of_signs(thirds):
    differences = np.array([third for third in thirds if third])
    ranks = stats.rankdata(abs(differences))
    sums = [abs(ranks @ signs) for signs in itertools.product([-1, 1], repeat=len(ranks))]
    starts = np.arange(len(thirds)) / 3  # rounded as measures are, so that equal differences differ in the last digit
    found = significance.wilcoxon((starts + np.array(thirds) / 3).round(11), starts.round(11))
    assert found.p == pytest.approx(np.mean(np.array(sums) >= abs(ranks @ np.sign(differences))))


def test_one_differing_pair_in_a_thousand_is_a_tiny_effect():
    found = significance.wilcoxon(2.5 * flags(1, 1000), flags(0, 1000))
    assert found.p == 1 and 0 < found.effect < 0.005


def test_log_rank_from_its_definition():
    generator = np.random.default_rng(2)
    one, other = (np.minimum(generator.geometric(chance, 30), 12.0) for chance in (0.1, 0.2))
    surplus = variance = 0
    for time in range(1, 12):
        at_risk, events = (np.sum([test(one, time), test(other, time)]) for test in (np.greater_equal, np.equal))
        share = (other >= time).sum() / at_risk
        surplus += (other == time).sum() - events * share
        variance += events * share * (1 - share) * (at_risk - events) / (at_risk - 1)
    z = surplus / math.sqrt(variance)
    assert z > 0 and significance.log_rank(one, other, 12)[1:3] == pytest.approx((z, 2 * stats.norm.sf(z)))


@pytest.mark.parametrize(
    ("test", "draw", "least"),
    [
        (significance.fisher, lambda random: 1.0 * (random.random(30) < 0.3), 0.01),
        (significance.mcnemar, lambda random: 1.0 * (random.random(30) < 0.3), 0.01),
        (significance.mann_whitney, lambda random: random.poisson(0.4, 20), 0.02),
        (significance.wilcoxon, lambda random: random.poisson(2, 20) / 3, 0.025),
        (lambda *times: significance.log_rank(*times, 1), lambda random: random.exponential(size=30), 0.025),
    ],
)
def test_false_alarms_are_about_one_in_twenty(test, draw, least):
    random = np.random.default_rng(3)
    assert least < np.mean([test(draw(random), draw(random)).p < 0.05 for _ in range(500)]) < 0.08


def test_each_column_gets_the_test_that_suits_it():
    keys = {"stop": "absorbed", "max_steps": 4000, "compare": ["steps", "optimal", "fitness"], "record_runs": 0}
    results = tuisig.run(elg(runs=25, sweep={"k_learn": [1, 7]}, **keys))
    runs, tests = pd.DataFrame(results.runs), pd.DataFrame(results.tests).groupby(["column", "test"]).last()
    one, other = (runs[runs.case == case] for case in (0, 1))
    times = (stats.CensoredData.right_censored(each.steps, each.converged == 0) for each in (one, other))
    table = [[each.optimal.sum(), (1 - each.optimal).sum()] for each in (one, other)]
    assert tests.p["steps", "mann_whitney"] == stats.mannwhitneyu(one.steps, other.steps).pvalue
    assert tests.p["steps", "log_rank"] == pytest.approx(stats.logrank(*times).pvalue)
    assert tests.capped["steps", "log_rank"] == (runs.converged == 0).sum() > 0
    assert tests.p["optimal", "fisher"] == stats.fisher_exact(table).pvalue
    assert tests.p["fitness", "shapiro_wilk"] == stats.shapiro(other.fitness).pvalue


def test_cases_that_share_a_stream_get_a_paired_test():
    results = tuisig.run(signaling(runs=20, sweep={"max_steps": [500, 900]}, compare=["perfect", "expected_success"]))
    before, after = results.runs["expected_success"].reshape(2, -1)
    assert results.tests["test"][[2, -1]].tolist() == ["mcnemar", "wilcoxon"] and results.tests["effect"][-1] < 0
    assert results.tests["p"][-1] == pytest.approx(stats.wilcoxon(before, after).pvalue)


@pytest.mark.parametrize(("stop", "column"), [("absorbed", "steps"), ("absorbed", "ostensions"), ("never", "steps")])
def test_a_higher_cap_is_not_slower(stop, column):
    results = tuisig.run(elg(runs=40, stop=stop, sweep={"max_steps": [1000, 3000]}, compare=column, record_runs=0))
    assert (results.tests["p"][-1], results.tests["effect"][-1]) == (1, 0) and results.tests["capped"][-1] > 0


def test_a_case_with_no_stop_is_not_said_to_fail_to_converge():
    cases = [{"stop": "never"}, {"stop": "absorbed"}, {"stop": "absorbed", "k_learn": 2}]
    results = tuisig.run(
        elg(agents=4, runs=10, max_steps=200, record_runs=0, cases=cases, compare=["converged", "steps"])
    )
    assert set(results.tests["case"]) == {1, 2} and "never" not in " ".join(results.findings[:2])
