"""What a model declares. Its heavier parts are named and not imported, so that loading a file needs no numba."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from tuisig.core.parameters import Parameters


@dataclass(frozen=True)
class Model:
    title: str
    parameters: type[Parameters]  # with its measures, tables and costs
    block: str  # MODULE:CLASS of its `Block`, which runs the kernel and takes snapshots
    view: str = ""  # MODULE:CLASS of its `View` for the live view; by default, trends of its measures
    figures: str = ""  # MODULE:FUNCTION that gives the report more figures than all models get
    game: str = ""  # MODULE:CLASS of its `GameScreen`, if a person can play it with `tuisig play`

    @property
    def name(self) -> str:
        return str(self.parameters.model_fields["model"].default)

    def part(self, name: str) -> Any:
        """Imports `block`, `view`, `figures` or `game`; None if the model leaves it out."""
        return resolve_name(getattr(self, name)) if getattr(self, name) else None
