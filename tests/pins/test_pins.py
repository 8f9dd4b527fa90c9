"""A released experiment and seed give the same run in every later release. Never renew a digest to pass this."""

import json
from pathlib import Path

import pytest

import tuisig
from tests.pins.digests import digests

FOLDER = Path(__file__).parent
PINS = {
    f"{path.stem} {pin['name']}": pin
    for path in sorted(FOLDER.glob("*.jsonl"))
    for pin in map(json.loads, path.read_text(encoding="utf-8").splitlines())
}


@pytest.mark.parametrize("pin", PINS.values(), ids=PINS)
def test_a_released_run_is_the_same_to_the_bit(pin, monkeypatch):
    monkeypatch.chdir(FOLDER)
    experiment = tuisig.load(pin["source"], **pin["set"])
    assert digests(experiment, pin["columns"], "weights" in pin["digests"]) == pin["digests"]
