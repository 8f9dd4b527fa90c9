"""What decides a run, and what does not."""

from dataclasses import replace
from typing import Annotated

import pytest

import tuisig
from tests.helpers import elg, signaling
from tuisig.core.keys import About
from tuisig.core.pace import FIRST_STEPS, Pace
from tuisig.core.parameters import Measure
from tuisig.models.elg.parameters import Elg

STREAM_IN_0_1_0 = 16403559487034480449


def test_identity_survives_a_new_parameter_and_a_new_measure():
    class Later(Elg):
        fashion: Annotated[float, About("A key of a later release.")] = 0.5
        all_measures = (*Elg.all_measures, Measure("vogue", "A measure of a later release."))

    case = elg(k_learn=3).cases[0]
    assert replace(case, parameters=Later(k_learn=3)).identity == case.identity
    assert replace(case, parameters=Later(k_learn=3, fashion=0.1)).identity != case.identity


def test_identity_covers_all_that_decides_the_rows_but_max_steps():
    same = [elg(), elg(max_steps=5), elg(k_learn=1, runs=9, title="a")]
    others = [
        elg(seed=2),
        elg(stop="fitness"),
        elg(stop="fitness", test_every=3),
        elg(target=2),
        elg(changes={"at": 5, "set": {"k_learn": 2}}),
    ]
    assert len({experiment.cases[0].identity for experiment in same}) == 1
    assert len({experiment.cases[0].identity for experiment in same + others}) == 1 + len(others)


@pytest.mark.parametrize(
    ("keys", "idle"),
    [({}, {"min_balls": 0.5}), ({"invention": "force", "beta": 0}, {"revive": "sender"}), ({}, {"inhibit": "across"})],
)
def test_a_key_that_only_a_later_change_puts_to_use_leaves_the_steps_before_it_alone(keys, idle):
    changes = [{"at": 500, "set": {"beta": 1, "gamma": 0.2}}]
    changed, plain = signaling(changes=changes, **keys, **idle), signaling(**keys)
    assert changed.cases[0].stream == plain.cases[0].stream
    assert (
        tuisig.simulate(changed).advance(500).snapshot().measures
        == tuisig.simulate(plain).advance(500).snapshot().measures
    )


def test_dynamics_1_keeps_the_two_things_that_dynamics_2_mended():
    keys = {"min_balls": 0.5, "changes": [{"at": 5000, "set": {"beta": 1}}]}
    assert signaling(dynamics=1, **keys).cases[0].stream == STREAM_IN_0_1_0 != signaling(**keys).cases[0].stream
    for dynamics, sizes in (1, [3, 100, 2]), (2, [100, 100, 2]):
        experiment = signaling(dynamics=dynamics, sweep={"network": ["complete", "ring", "pair"]})
        assert [case.parameters.agents for case in experiment.cases] == sizes


def test_a_file_from_a_newer_release_is_refused():
    with pytest.raises(tuisig.InputError, match="dynamics: this file is from a newer tuisig"):
        elg(dynamics=2)


def test_a_slice_ends_at_a_change_and_the_next_is_short():
    block, pace = tuisig.simulate(elg(changes={"at": 5000, "set": {"k_learn": 1000}})).block, Pace()
    pace.advance(block, 10**9)
    pace.steps = 10**6
    pace.advance(block, 10**9)
    assert block.step == 5000
    pace.advance(block, 10**9)
    assert block.step == 5000 + FIRST_STEPS
