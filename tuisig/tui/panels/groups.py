"""The marks that show who is in which group."""

import itertools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tuisig.core.arrays import Integers
from tuisig.tui.engine.census import PopulationFrame

MARKS = "■●▲▼123456789"


class MarkedGroup(NamedTuple):
    mark: str
    name: str
    members: NDArray[np.bool_]  # [agent]


def marked_groups(frame: PopulationFrame) -> list[MarkedGroup]:
    """All groups but the largest. Those that never learn come first, and get the boldest marks."""
    p, snapshot = frame.snapshot.parameters, frame.snapshot
    largest = int(np.argmax(p.group_sizes))
    others = [index for index in range(len(p.all_groups)) if index != largest]
    others.sort(key=lambda index: frame.view.parameters.all_groups[index].learns)
    return [
        MarkedGroup(mark, p.all_groups[index].name, snapshot.groups == index)
        for mark, index in zip(itertools.cycle(MARKS), others)
    ]


def group_marks(frame: PopulationFrame) -> Integers:
    """[agent]: the code of her group's mark, or 0."""
    marks = np.zeros(len(frame.census.rank), np.int64)
    for group in marked_groups(frame):
        marks[group.members] = ord(group.mark)
    return marks


def group_legend(frame: PopulationFrame) -> str:
    return " · ".join(f"{group.mark} {group.name}" for group in marked_groups(frame))
