"""Where each agent goes on a map of any size."""

import math
from functools import cached_property

import numpy as np

from tuisig.core.arrays import Integers, Reals
from tuisig.population.parameters import Population
from tuisig.population.places import MOST_SPRUNG, neighbourly_order, places
from tuisig.tui.drawing import braille

NOBODY = -1
RINGS = ("ring", "small_world")
MOST_DRAWN_LINKS = 2000
MOST_INK = 0.28  # the share of all dots that links may cover and still be told apart
CELLS_PER_NODE = 8
CELLS_PER_HUB = 90
MOST_HUBS = 12


class Geography:
    """A run's network. The engine's thread makes it, since placing an irregular one is slow."""

    def __init__(self, p: Population, pairs: Integers) -> None:
        """`pairs` is [link, end], with each link once."""
        self.parameters, self.pairs = p, pairs
        self.degrees = np.bincount(pairs.ravel(), minlength=p.population)
        is_irregular = p.network in ("scale_free", "file")
        self.places = places(p, pairs) if is_irregular and p.agents <= MOST_SPRUNG else None
        is_ordered = is_irregular and self.places is None
        self.order = neighbourly_order(p.agents, pairs) if is_ordered else np.arange(p.population)
        best_linked = np.argsort(-self.degrees, kind="stable")[:MOST_HUBS]
        self.hubs = best_linked[self.degrees[best_linked] > 2 * self.degrees.mean()]
        self._plan: Plan | None = None

    def plan(self, width: int, height: int) -> "Plan":
        if self._plan is None or (self._plan.width, self._plan.height) != (width, height):
            self._plan = Plan(self, width, height)
        return self._plan


class Plan:
    """A geography in so many cells. Each part is worked out when it is first needed."""

    def __init__(self, geography: Geography, width: int, height: int) -> None:
        self.geography, self.width, self.height = geography, width, height
        self.hubs = geography.hubs[: max(1, width * height // CELLS_PER_HUB)]
        self.is_square = geography.places is None and geography.parameters.network not in RINGS

    @cached_property
    def owners(self) -> Integers:
        """[y, x]: the agent that each square pixel shows, two to a cell. With too few pixels, that is a sample."""
        p, spots, width, height = self.geography.parameters, self.geography.places, self.width, 2 * self.height
        y, x = np.mgrid[:height, :width]
        if spots is not None:
            spots = 1.5 + spots * (width - 4, height - 4)
            distances = (x[..., None] - spots[:, 0]) ** 2 + (y[..., None] - spots[:, 1]) ** 2
            is_near = distances.min(axis=2) <= 0.5 * width * height / p.agents + 1
            return np.where(is_near, distances.argmin(axis=2), NOBODY)
        if p.network in RINGS:
            across, down = (2 * x + 1) / width - 1, (2 * y + 1) / height - 1
            agents = ((np.arctan2(across, -down) / (2 * math.pi)) % 1 * p.agents).astype(np.int64) % p.agents
            return np.where(abs(np.hypot(across, down) - 0.8) <= 0.21, agents, NOBODY)
        if p.network == "lattice":
            side = math.isqrt(p.agents)
            return np.array(y * side // height * side + x * side // width)
        if p.network == "islands" and 3 * p.islands <= width:
            return _islands(p.island_sizes, width, height)
        return in_rows(self.geography.order, width, height)

    @cached_property
    def agents_shown(self) -> tuple[int, int]:
        """With two pixels to a cell, and with one."""
        whole, upper = (np.setdiff1d(owners, NOBODY) for owners in (self.owners, self.owners[::2]))
        return len(whole), len(upper)

    @cached_property
    def centres(self) -> Reals:
        """[agent, x and y] in cells: the middle of her pixels, or NaN if she has none."""
        y, x = np.nonzero(self.owners != NOBODY)
        agents, count = self.owners[y, x], len(self.geography.degrees)
        sums = np.column_stack([np.bincount(agents, x + 0.5, count), np.bincount(agents, (y + 0.5) / 2, count)])
        pixels = np.bincount(agents, minlength=count)[:, None]
        return np.where(pixels > 0, sums / np.maximum(pixels, 1), np.nan)

    @cached_property
    def nodes(self) -> Integers | None:
        """[agent, x and y]: a cell for each, if the network is irregular and has room for that."""
        geography, width, height = self.geography, self.width, self.height
        spots = geography.places
        if spots is None or len(spots) * CELLS_PER_NODE > width * height:
            return None
        y, x = np.mgrid[:height, :width]
        cells, is_taken = np.zeros(spots.shape, np.int64), (x == 0) | (x == width - 1)
        for agent in np.argsort(-geography.degrees, kind="stable"):
            across, down = spots[agent] * (width - 3, height - 1) + (1, 0)
            distances = np.where(is_taken, np.inf, (x - across) ** 2 + 4 * (y - down) ** 2)
            row, column = divmod(int(distances.argmin()), width)
            cells[agent] = column, row
            is_taken[row, max(column - 3, 0) : column + 4] = True
        return cells if len(np.unique(cells, axis=0)) == len(cells) else None

    @cached_property
    def links(self) -> Integers | None:
        """Glyphs for the links between nodes, or for a small world's shortcuts, where they can be told apart."""
        p, pairs = self.geography.parameters, self.geography.pairs
        if self.nodes is not None:
            return self._if_clear(self.nodes, pairs)
        if p.network != "small_world":
            return None
        apart = abs(pairs[:, 0] - pairs[:, 1])
        shortcuts = pairs[np.minimum(apart, p.agents - apart) > p.degree // 2]
        glyphs = self._if_clear((0.1 + 0.8 * places(p, pairs)) * (self.width - 1, self.height - 1), shortcuts)
        is_open = (self.owners[::2] == NOBODY) & (self.owners[1::2] == NOBODY)
        return None if glyphs is None else glyphs * is_open

    def _if_clear(self, spots: Reals | Integers, pairs: Integers) -> Integers | None:
        if len(pairs) > MOST_DRAWN_LINKS:
            return None
        dots = self.dots(spots, pairs)
        return braille.glyphs(dots) if dots.mean() <= MOST_INK else None

    def dots(self, spots: Reals | Integers, pairs: Integers) -> braille.Dots:
        """Links between the middles of cells."""
        middles: Reals = spots.astype(np.float64) + 0.5
        return braille.segments(self.width, self.height, middles[pairs[:, 0]], middles[pairs[:, 1]])


def _islands(sizes: list[int], width: int, height: int) -> Integers:
    sea = max(1, width // (3 * len(sizes)))
    breadth = (width - sea * (len(sizes) - 1)) // len(sizes)
    owners, first = np.full((height, width), NOBODY), 0
    for island, size in enumerate(sizes):
        left = island * (breadth + sea)
        owners[:, left : left + breadth] = in_rows(np.arange(first, first + size), breadth, height)
        first += size
    return owners


def in_rows(agents: Integers, width: int, height: int) -> Integers:
    """Fills a rectangle of pixels row by row, turning back at each end."""
    rows = max(1, min(round(math.sqrt(len(agents) * height / width)), len(agents)))
    y, x = np.mgrid[:height, :width]
    row = (y // 2 * 2) * rows // height if rows <= height // 2 else y * rows // height
    start, end = row * len(agents) // rows, (row + 1) * len(agents) // rows
    return np.array(agents[start + np.where(row % 2, width - 1 - x, x) * (end - start) // width])
