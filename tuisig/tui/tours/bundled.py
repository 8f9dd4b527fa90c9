"""Finds a tour: one of the experiment files that come with tuisig, a preset, or the user's file."""

from pathlib import Path

from tuisig.core.keys import spelling, suggestion
from tuisig.errors import InputError
from tuisig.experiment.document import read_document
from tuisig.experiment.loading import find, load
from tuisig.experiment.presets import preset_paths
from tuisig.tui.tours.tour import Tour

FOLDER = Path(__file__).with_name("files")
NAMES = (
    "invention",
    "noise",
    "contact",
    "pooling",
    "replicator",
    "naming",
    "team",
)  # in the order that they are played


def tour_paths() -> dict[str, Path]:
    return {name: FOLDER / f"{name}.yaml" for name in NAMES}


def open_tour(source: str, trust: bool = False) -> Tour:
    path = _find_tour(source)
    experiment = load(path, trust=trust)
    tour = Tour(experiment, read_document(path).error, is_bundled=path.parent == FOLDER)
    experiment.require_consent()
    return tour


def _find_tour(source: str) -> Path:
    if Path(source).is_file():
        return Path(source)
    if spelling(source) in NAMES:
        return tour_paths()[spelling(source)]
    if Path(source).name == source and not Path(source).suffix and spelling(source) not in preset_paths():
        hint = suggestion(source, NAMES) or suggestion(source, preset_paths())
        raise InputError(f"There is no tour, preset or file {source}; the tours are {', '.join(NAMES)}.{hint}")
    return find(source)
