"""What the readers of all formats share: the keys that guide them, and what they hand back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

from tuisig.errors import InputError

Format = Literal["auto", "table", "matrix", "adjlist", "graphml", "gml", "gexf", "pajek", "mtx", "table_0_1"]

NUMBER = re.compile(r"[+-]?\d+(\.\d*)?([eE][+-]?\d{1,2})?")
CELL_ERROR = r"#(N/A|[A-Z/0]+[!?])"  # as spreadsheets write them
WEIGHT_TITLES = ("weight", "w", "value", "count")


class Reading(NamedTuple):
    """The keys that say how to read a file."""

    edges_format: Format = "auto"
    edges_columns: tuple[int, ...] | tuple[str, ...] | None = None
    exact_names: bool = False
    weighted: bool = False
    directed: bool = False

    @property
    def is_as_first_released(self) -> bool:
        """Results of 0.1.0 need the network that it read, even where that was a misreading."""
        return self.edges_format == "table_0_1"


@dataclass
class NamedLinks:
    """Links as a file has them: by name, with any repeats and self-links."""

    path: Path
    ones: list[str]
    others: list[str]
    weights: Sequence[Any] | None = None  # numbers or text, which only a weighted reading looks at
    lines: Sequence[int] | None = None  # of a table, whose names were typed and may have slips
    declared_agents: int = 0  # where the format lists them
    skipped_lines: int = 0
    has_extra_data: bool = False
    has_direction: bool = False

    def error(self, link: int, message: str) -> InputError:
        place = f"link from {self.ones[link]!r} to {self.others[link]!r}"
        return InputError(f"{self.path}, {place if self.lines is None else f'line {self.lines[link]}'}: {message}")
