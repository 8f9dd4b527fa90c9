"""Finds the bundled experiments."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from ruamel.yaml import YAML

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the presets inside the package; a checkout has them beside it.
FOLDER = _PACKAGE / "presets" if (_PACKAGE / "presets").is_dir() else _PACKAGE.parent / "presets"
DEFAULT = "invention"

# In the order that suits a newcomer. A preset that is not named here goes under its model's title.
TOPICS = {
    "Start here": "invention pooling dialects contact elg_standard",
    "A sender and a receiver": "roth_erev bush_mosteller forgetting priors few_messages channel_noise conflict",
    "Other learning rules": "q_learning lock_in win_stay hybrid",
    "Small populations": "pooling_cure floor learners learners_punished",
    "Inventing words": "skyrms invention_table memory populations",
    "Networks": "small_worlds networks own_network",
    "Groups and minorities": "minority hubs naming_tipping outliving",
}


def preset_paths() -> dict[str, Path]:
    return {path.stem: path for path in sorted(FOLDER.glob("*.yaml"))}


class Preset(NamedTuple):
    name: str
    model: str
    title: str
    notes: str
    topic: str


@cache
def presets() -> tuple[Preset, ...]:
    """By topic, and then by model. It validates nothing, so it is quick."""
    from tuisig.models import MODELS  # here, so that completing a name in the shell stays quick

    yaml = YAML(typ="safe", pure=True)
    files = {name: yaml.load(path) for name, path in preset_paths().items()}
    topics = {name: topic for topic, names in TOPICS.items() for name in names.split() if name in files}
    for model in MODELS.values():
        topics |= {name: model.title for name in files if name not in topics and files[name]["model"] == model.name}
    return tuple(
        Preset(name, files[name]["model"], files[name]["title"], files[name]["notes"], topic)
        for name, topic in topics.items()
    )


def following_preset(name: str) -> Preset | None:
    """The next in the list, if a name is a preset's."""
    names = [preset.name for preset in presets()] if name in preset_paths() else []
    return presets()[(names.index(name) + 1) % len(names)] if names else None
