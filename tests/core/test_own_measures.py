"""Measures, criteria and stops of one's own."""

import math
from pathlib import Path

import numpy as np
import pytest

import tuisig
from tests.helpers import elg, final, signaling
from tuisig.core.expressions import Expression

MEASURES = '''
import math

def heaviest(snapshot):
    """The most balls of one message."""
    return max(_most(urns) for urns in snapshot.urns.values())

def Late(snapshot):
    return snapshot.step > 50 if snapshot.step else math.nan

def _most(urns):
    return urns.sender.max()
'''


def write(code=MEASURES, keys=""):
    Path("mine.py").write_text(code)
    Path("study.yaml").write_text(f"model: signaling\nrule: roth_erev\nmax_steps: 99\nmeasures: mine.py\n{keys}")
    return tuisig.load("study.yaml", trust=True)


def test_each_public_function_is_a_column_wherever_measures_are_taken(cwd):
    experiment = write(keys="runs: 20\ncriteria: {heavy: heaviest > 3 * alpha and late}\ncompare: heaviest")
    results = tuisig.run(experiment, out="out", report=False)
    snapshot = tuisig.simulate(experiment, run=7).advance().snapshot([0])
    every = tuisig.simulate(experiment, run=7).advance().snapshot().urns.values()
    assert results.runs["heaviest"][7] == snapshot.measures["heaviest"] == max(urns.sender.max() for urns in every)
    assert results.runs["heavy"].tolist() == (results.runs["heaviest"] > 3).tolist()
    np.testing.assert_equal(results.series["late"][:100], [math.nan, *[0] * 50, *[1] * 49])
    assert tuisig.read("out").runs["heaviest"].tolist() == results.runs["heaviest"].tolist()
    assert write(MEASURES.replace("50", "51")).cases[0].identity != experiment.cases[0].identity
    with pytest.raises(tuisig.InputError, match=r"mine\.py.*--trust"):
        tuisig.run("out/experiment.yaml")


def test_a_file_of_measures_is_an_ordinary_module(cwd):
    code = "from dataclasses import dataclass\n@dataclass\nclass Box:\n    size: 'int' = 4\n"
    code += "def size(snapshot): return Box().size + __file__.endswith('mine.py')"
    assert tuisig.run(write(code)).runs["size"].tolist() == [5]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def _helper(s): return 1", "line 4: measures: mine.py: it has no public function"),
        ("def add(a, b): return a", "line 1: add must take a snapshot"),
        ("\ndef learners(s): return 1", "line 2: tuisig already uses the name learners"),
        ("def f(s):\n    return 1 / (s.step - 5)", r"line 2: ZeroDivisionError.* \(case 0, run 0, play 5\)"),
        ("def f(s):\n    return s.languages", "line 1: f must return a finite number.*it returned ndarray"),
        ("def f(s):\n    s.step", "it returned nothing"),
        ("def f(s): return 1\ndef F(s): return 2", "line 2: there is already a measure f"),
        ("def half(x): return x / 2\ndef f(s): return half(s.step)", "If half is a helper.*start its name with _"),
    ],
)
def test_a_mistake_gets_one_message(cwd, code, message):
    with pytest.raises(tuisig.InputError, match=message):
        tuisig.run(write(code))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a > 1 and not (b == 0 or a >= 2 * n)", [0, 1, 0, math.nan]),
        ("1 < A <= n ** 2 / 2", [0, 1, 0, 1]),
        ("-a + 3 ≥ n - 1", [1, 1, 0, 1]),
        ("(a > 1) + (b > 0) == 2", [0, 1, 1, math.nan]),
    ],
)
def test_an_expression_is_1_0_or_missing(text, expected):
    np.testing.assert_equal(Expression(text).holds({"a": [1, 2, 4, 2], "b": [1, 1, 1, math.nan], "n": 2}), expected)


@pytest.mark.parametrize(
    "text",
    ["a", "a + 1", "1 < 2", "a = 1", "a > f(1)", "a[0] > 1", "a > 'b'", "a is None", "(" * 300 + "a>1" + ")" * 300],
)
def test_what_is_not_a_test_is_refused(text):
    with pytest.raises(ValueError, match="is not a test"):
        Expression(text)


@pytest.mark.parametrize(
    ("make", "own", "test"),
    [
        (lambda **k: signaling(invention="force", states=2, **k), "perfect", "learners == agents and languages == 1"),
        (lambda **k: elg(agents=8, test_every=7, **k), "absorbed", "absorbed == 1"),
    ],
)
def test_a_test_stops_runs_where_the_models_own_stop_does(make, own, test):
    changes = [{"at": 33, "set": {"turnover": 0}}]
    ours, its = (final(make(stop=stop, max_steps=3000, changes=changes), 20) for stop in (test, own))
    assert ours["converged"].any() and len(set(ours["steps"])) > 3
    np.testing.assert_equal(dict(ours), dict(its))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"stop": "expected_sucess > 0.9"}, "Did you mean expected_success"),
        ({"test_every": 5}, "it needs a stop"),
        ({"stop": "learners >"}, "or a test such as"),
        ({"stop": "learners == agents && languages == 1"}, "found 'learners == agents && languages == 1'"),
    ],
)
def test_a_stop_that_cannot_work_is_refused(keys, message):
    with pytest.raises(tuisig.InputError, match=message):
        signaling(**keys)
