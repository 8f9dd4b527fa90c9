"""Ranges, samples and paired cases."""

import numpy as np
import pytest

import tuisig
from tests.helpers import elg, signaling
from tuisig.experiment.saving import experiment_files


@pytest.mark.parametrize(
    ("key", "written", "values"),
    [
        ("p_mutation", {"from": 0, "to": 0.5, "count": 6}, [0, 0.1, 0.2, 0.3, 0.4, 0.5]),
        ("p_mutation", {"from": 1e-4, "to": 0.1, "count": 4, "log": True}, [1e-4, 1e-3, 1e-2, 0.1]),
        ("agents", {"from": 10, "to": 1000, "count": 5, "log": True}, [10, 32, 100, 316, 1000]),
        ("k_learn", {"from": 3, "to": 1, "count": 9}, [3, 2, 1]),
    ],
)
def test_a_range_gives_round_values(key, written, values):
    assert [case.varied[key] for case in elg(sweep={key: written}).cases] == values


def test_a_sample_is_a_latin_hypercube_that_the_seed_decides(cwd):
    ranges = {
        "alpha": {"from": 0.01, "to": 100, "log": True},
        "noise": {"from": 0, "to": 0.5},
        "states": {"from": 2, "to": 5},
    }
    experiment = signaling(sample=ranges, samples=40)
    alpha, noise, states = (np.array([case.varied[key] for case in experiment.cases]) for key in ranges)
    assert sorted(np.floor(10 * np.log10(100 * alpha))) == sorted(np.floor(80 * noise)) == list(range(40))
    assert np.bincount(states).tolist() == [0, 0, 10, 10, 10, 10] and abs(np.corrcoef(np.log(alpha), noise)[0, 1]) < 0.6
    assert tuisig.load(experiment, seed=2).cases[0].varied != experiment.cases[0].varied
    (cwd / "saved.yaml").write_bytes(experiment_files(experiment)["experiment.yaml"])
    assert [case.identity for case in tuisig.load("saved.yaml").cases] == [case.identity for case in experiment.cases]
    assert len(tuisig.load(experiment, alpha=1, noise=0, states=2).cases) == 1


def test_paired_cases_share_their_random_numbers():
    experiment = signaling(paired=True, sweep={"alpha": [1, 1.0001]})
    plays = [tuisig.simulate(experiment, case).advance(40).snapshot().play for case in (0, 1)]
    assert plays[0] == plays[1] and experiment.cases[0].identity != experiment.cases[1].identity


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sweep:\n  alpha: {from: 0, to: 1}", "line 3: alpha: a range is {from: A, to: B, count: N}"),
        ("sweep:\n  alpha: {from: 0, to: 1, count: 3, log: true}", "both ends must be above 0"),
        ("sample:\n  alpha: {from: 0, to: 1}", "give both sample, the ranges, and samples"),
        ("samples: 3\nsample:\n  noise: {from: 1, to: 2}", "line 4: noise: must be a number from 0 to 1"),
        ("sweep: {alpha: [0,5, 1,25]}", r"line 2: alpha: did you mean \[0.5, 1.25\]"),
        ("sweep: {max_steps: [1,000, 20,000]}", r"did you mean \[1000, 20000\]"),
        ("max_steps: 5.000", "line 2: max_steps: is 5.000 meant as 5000 or 5"),
        ("alpha: 1.000\nsweep:\n  agents: {from: 10, to: 10.000, count: 3}", "line 4: to: is 10.000 meant as 10000"),
        ("title: Heat: a study", "line 2: not valid YAML.*in quotes"),
        ('title: "Heat" and more', "not valid YAML.*in quotes"),
    ],
)
def test_a_mistake_is_named(cwd, text, message):
    (cwd / "a.yaml").write_text(f"model: signaling\n{text}")
    with pytest.raises(tuisig.InputError, match=message):
        tuisig.load("a.yaml")
