"""The recorder against a run that is measured afresh at each point."""

from threading import Event

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tuisig
from tuisig.batch.recording import Recorder
from tuisig.batch.scouting import SCOUTED_STEPS, is_worth_scouting, least_ends
from tuisig.batch.strides import default_stride, series_steps
from tuisig.core.block import open_block

INVENTION = {"model": "signaling", "invention": "force", "states": 4, "stop": "success", "max_steps": 20_000}
ZEALOTS = {"zealots": {"language": [1], "learns": False, "agents": 3}, "others": {"language": [0]}}
CASES = {
    "lexicons that grow": INVENTION,
    "a change": INVENTION | {"changes": [{"at": 700, "set": {"alpha": 2}}]},
    "a test as the stop": {"model": "signaling", "stop": "expected_success > 0.9", "max_steps": 9000},
    "a measure from Python": {"model": "naming", "agents": 30, "groups": ZEALOTS, "stop": "consensus"},
    "no agents": {"model": "replicator", "stop": "perfect", "max_steps": 5000},
    "no stop": {"model": "elg", "agents": 10, "max_steps": 700},
}
RUNS = np.arange(6)


def recorded(case, every, slices, scouts=True):
    """It goes through a checkpoint after each slice."""
    scouts = scouts and is_worth_scouting(case.parameters, every)
    ends = least_ends(open_block(case, range(len(RUNS))), Event()) if scouts else None
    recorder = Recorder(open_block(case, range(len(RUNS))), every, ends)
    for steps in slices:
        recorder.advance(steps)
        checkpoint = recorder.block.save() | recorder.save()
        recorder = Recorder(open_block(case, range(len(RUNS))), every)
        recorder.block.restore(checkpoint)
        recorder.restore(checkpoint)
    while not recorder.block.finished:
        recorder.advance(10**9)
    return recorder.finish(RUNS, recorder.block.measure())


@pytest.mark.parametrize("every", [None, 37])
@pytest.mark.parametrize("name", CASES)
def test_a_series_has_the_measures_of_its_points(name, every):
    case = tuisig.load(CASES[name]).cases[0]
    series, _ = recorded(case, every, [])
    expected = []
    for run in RUNS.tolist():
        scout, block = (open_block(case, range(run, run + 1)) for _ in range(2))
        scout.advance(10**9)
        for step in series_steps(int(scout.steps[0]), every).tolist():
            block.advance(step - block.step)
            expected.append([step, *block.measure()[0]])
    np.testing.assert_array_equal(np.column_stack([*series.values()]), expected)


def test_the_first_case_has_runs_that_end_before_the_scout_does_and_a_stride_later():
    ends = tuisig.run(INVENTION | {"runs": len(RUNS)}).runs["steps"]
    assert ends.min() < SCOUTED_STEPS and default_stride(int(ends.max())) > default_stride(SCOUTED_STEPS)


@pytest.mark.parametrize("name", CASES)
@settings(max_examples=8)
@given(slices=st.lists(st.integers(1, 3000), max_size=6), every=st.sampled_from([None, 37]))
def test_slices_checkpoints_and_scouting_change_nothing(name, slices, every):
    case = tuisig.load(CASES[name]).cases[0]
    np.testing.assert_equal(recorded(case, every, slices), recorded(case, every, [], scouts=False))


def test_a_stop_on_a_measure_that_remembers_gets_its_own_points():
    calls = []

    def looks(snapshot):
        calls.append(snapshot.step)
        return len(calls)

    def now(snapshot):
        return snapshot.step

    keys = {"model": "signaling", "measures": [looks, now], "stop": "looks >= 900", "test_every": 1}
    series = tuisig.run(keys).series
    assert series["now"].tolist() == series["step"].tolist() and calls == sorted(calls)
