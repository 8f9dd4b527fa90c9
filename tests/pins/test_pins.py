"""A released experiment and seed give the same run in every later release. Never renew a digest to pass this."""

import json
from pathlib import Path

import pytest

import tuisig
from tests.pins.digests import digests, first_release_digests

FOLDER = Path(__file__).parent
PINS = {
    f"{path.stem} {pin['name']}": pin
    for path in sorted(FOLDER.glob("*.jsonl"))
    for pin in map(json.loads, path.read_text(encoding="utf-8").splitlines())
}


@pytest.mark.parametrize("name", PINS)
def test_a_released_run_is_the_same_to_the_bit(name, monkeypatch):
    monkeypatch.chdir(FOLDER)
    pin = PINS[name]
    experiment = tuisig.load(pin["source"], trust=True, **pin["set"])
    if name.startswith("0.1.0 "):
        assert first_release_digests(experiment, pin["columns"], "weights" in pin["digests"]) == pin["digests"]
    else:
        assert digests(experiment, pin["tables"]) == pin["digests"]
        # A results folder finds its runs by these.
        assert [case.identity for case in experiment.cases] == pin["identities"]
