"""Finds the bundled experiments."""

from pathlib import Path
from typing import NamedTuple

from ruamel.yaml import YAML

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the presets inside the package; a checkout has them beside it.
FOLDER = _PACKAGE / "presets" if (_PACKAGE / "presets").is_dir() else _PACKAGE.parent / "presets"
DEFAULT = "invention"


def preset_paths() -> dict[str, Path]:
    return {path.stem: path for path in sorted(FOLDER.glob("*.yaml"))}


class Preset(NamedTuple):
    name: str
    model: str
    title: str
    notes: str


def presets() -> list[Preset]:
    """Signaling games first. It validates nothing, so it is quick."""
    yaml = YAML(typ="safe", pure=True)
    files = {name: yaml.load(path) for name, path in preset_paths().items()}
    found = [Preset(name, file["model"], file["title"], file["notes"]) for name, file in files.items()]
    return sorted(found, key=lambda preset: preset.model == "elg")
