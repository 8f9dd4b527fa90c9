"""Where each agent goes on the map."""

import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from tuisig.core.arrays import Integers, Reals
from tuisig.population.parameters import Population

if TYPE_CHECKING:
    from tuisig.population.networks import Links  # which imports numba

MOST_PLACED = 300  # agents that a force layout places quickly enough
NOBODY = -1


@dataclass(eq=False)
class Geography:
    parameters: Population
    places: Reals | None = None  # [agent, x and y] from 0 to 1, for an irregular network
    order: Integers | None = None  # keeps neighbours near each other in one too large for that
    _owners: dict[tuple[int, int], Integers] = field(default_factory=dict)

    def owners(self, width: int, height: int) -> Integers:
        """[y, x]: the agent that each square pixel shows. With too few pixels, that is a sample."""
        if (width, height) not in self._owners:
            self._owners = {(width, height): self._lay_out(width, height)}
        return self._owners[width, height]

    def _lay_out(self, width: int, height: int) -> Integers:
        p = self.parameters
        y, x = np.mgrid[:height, :width]
        if self.places is not None:
            spots = 1.5 + self.places * (width - 4, height - 4)
            distances = (x[..., None] - spots[:, 0]) ** 2 + (y[..., None] - spots[:, 1]) ** 2
            return np.where(
                distances.min(axis=2) <= 0.5 * width * height / p.agents + 1, distances.argmin(axis=2), NOBODY
            )
        if p.network in ("ring", "small_world"):
            across, down = (2 * x + 1) / width - 1, (2 * y + 1) / height - 1
            agents = ((np.arctan2(across, -down) / (2 * math.pi)) % 1 * p.agents).astype(np.int64) % p.agents
            return np.where(abs(np.hypot(across, down) - 0.76) <= 0.25, agents, NOBODY)
        if p.network == "lattice":
            side = math.isqrt(p.agents)
            return np.array(y * side // height * side + x * side // width)
        if p.network == "islands" and 3 * p.islands <= width:
            return self._islands(width, height)
        return _rows(np.arange(p.agents) if self.order is None else self.order, width, height)

    def _islands(self, width: int, height: int) -> Integers:
        p = self.parameters
        sea = max(1, width // (3 * p.islands))
        breadth = (width - sea * (p.islands - 1)) // p.islands
        owners, first = np.full((height, width), NOBODY), 0
        for island, size in enumerate(p.island_sizes):
            left = island * (breadth + sea)
            owners[:, left : left + breadth] = _rows(np.arange(first, first + size), breadth, height)
            first += size
        return owners


def _rows(agents: Integers, width: int, height: int) -> Integers:
    """Fills a rectangle row by row, turning back at each end."""
    rows = max(1, min(round(math.sqrt(len(agents) * height / width)), len(agents)))
    y, x = np.mgrid[:height, :width]
    row = (y // 2 * 2) * rows // height
    start, end = row * len(agents) // rows, (row + 1) * len(agents) // rows
    return np.array(agents[start + np.where(row % 2, width - 1 - x, x) * (end - start) // width])


def locate(p: Population, links: "Links") -> Geography:
    if p.network not in ("scale_free", "file"):
        return Geography(p)
    if p.agents > MOST_PLACED:
        from scipy.sparse import csgraph, csr_array

        matrix = csr_array((np.ones(p.links, np.int8), links.receivers[0], links.starts[0]))
        return Geography(p, order=csgraph.reverse_cuthill_mckee(matrix, symmetric_mode=True).astype(np.int64))
    import networkx

    graph = networkx.Graph(zip(links.senders[0].tolist(), links.receivers[0].tolist(), strict=True))
    layout = networkx.spring_layout(graph, seed=0)
    places = np.array([layout[agent] for agent in range(p.agents)])
    # Ranks spread a crowded middle over the whole map.
    return Geography(p, places=places.argsort(axis=0).argsort(axis=0) / (p.agents - 1))
