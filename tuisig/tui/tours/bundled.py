"""Captioned tours. Scenes end at exact steps, so a tour is the same each time."""

from pathlib import Path
from typing import Any, NamedTuple

from ruamel.yaml import YAML

from tuisig.experiment.loading import load
from tuisig.experiment.presets import preset_paths
from tuisig.tui.engine.watch import Watch


class Scene(NamedTuple):
    caption: str
    to: int  # the step that it ends on
    seconds: float
    panel: int = 1  # to focus
    shows: tuple[str, ...] = ()  # criteria that hold at its end; the tests check that captions stay true


class Tour(NamedTuple):
    preset: str
    overrides: dict[str, Any]
    scenes: list[Scene]

    def watch(self) -> Watch:
        experiment = load(preset_paths()[self.preset], **self.overrides)
        return Watch(experiment, experiment.cases[0], experiment.setup.watch)


def tours() -> dict[str, Tour]:
    entries = YAML(typ="safe", pure=True).load(Path(__file__).with_name("tours.yaml"))
    return {
        name: Tour(entry["preset"], entry.get("set", {}), [Scene(**scene) for scene in entry["scenes"]])
        for name, entry in entries.items()
    }
