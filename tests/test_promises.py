"""The run that a preset opens shows what its notes say to watch, within a minute.

The files in `promises/` give each preset some steps, and for each a test of the measures that holds there.
"""

from pathlib import Path

import pytest
from ruamel.yaml import YAML

import tuisig
from tuisig.core.expressions import Expression
from tuisig.core.simulation import Simulation
from tuisig.experiment.presets import preset_paths
from tuisig.tui.engine.speeds import opening_speed
from tuisig.tui.engine.watch import Watch

PROMISES = {
    name: promises
    for path in sorted(Path(__file__).with_name("promises").glob("*.yaml"))
    for name, promises in YAML(typ="safe", pure=True).load(path).items()
}


def holds(test, snapshot):
    columns = {"steps": snapshot.step, "converged": snapshot.converged, **snapshot.measures}
    return Expression(test).holds(columns) == 1


@pytest.mark.parametrize("name", sorted({*preset_paths(), *PROMISES}))
def test_the_opening_run_shows_its_point_within_a_minute(name):
    assert name in PROMISES, "Say in a file in tests/promises what this preset's opening run shows."
    experiment = tuisig.load(preset_paths()[name])
    assert experiment.setup.opening_case(experiment.cases), "watch_case names no case."
    watch = Watch.opening(experiment)
    simulation = Simulation(watch.case, watch.run)
    assert not all(holds(test, simulation.snapshot(())) for test in PROMISES[name].values()), "It shows no change."
    for step, test in sorted(PROMISES[name].items()):
        snapshot = simulation.advance(step - simulation.step).snapshot(())
        assert holds(test, snapshot), f"{test} fails in {snapshot}"
    assert 5 <= simulation.step / opening_speed(watch) <= 60


@pytest.mark.parametrize(
    ("overrides", "label"),
    [
        ({"watch_case": 5}, "inhibition, states=3"),
        ({"watch_case": "states=4"}, "plain, states=4"),
        ({"watch_case": "states = 4,with punishment"}, "with punishment, states=4"),
        ({"watch_case": "inhibition, states=4", "states": 5}, "inhibition"),
        ({"watch_case": "inhibition, states=5"}, None),
        ({"watch_case": 12}, None),
    ],
)
def test_the_opening_case_is_found_by_number_or_label_and_never_stops_a_batch(overrides, label):
    experiment = tuisig.load("bush_mosteller", **overrides)
    case = experiment.setup.opening_case(experiment.cases)
    assert (case and case.label) == label
