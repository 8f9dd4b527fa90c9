"""The marks that show who is in which group."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tuisig.core.arrays import Integers
from tuisig.tui.engine.census import PopulationFrame


class MarkedGroup(NamedTuple):
    mark: str
    name: str
    members: NDArray[np.bool_]  # [agent]


def marked_groups(frame: PopulationFrame) -> list[MarkedGroup]:
    return []


def group_marks(frame: PopulationFrame) -> Integers:
    """[agent]: the code of her group's mark, or 0."""
    marks = np.zeros(len(frame.census.rank), np.int64)
    for group in marked_groups(frame):
        marks[group.members] = ord(group.mark)
    return marks


def group_legend(frame: PopulationFrame) -> str:
    return " · ".join(f"{group.mark} {group.name}" for group in marked_groups(frame))
