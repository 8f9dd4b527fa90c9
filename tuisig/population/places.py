"""Where agents go on a map, in the live view and in the report."""

import math

import numpy as np

from tuisig.core.arrays import Integers, Reals
from tuisig.population.network_keys import Networked

MOST_SPRUNG = 300  # agents that a force layout places quickly enough
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def places(p: Networked, pairs: Integers) -> Reals:
    """[agent, x and y] from 0 to 1, with y downwards. `pairs` is [link, end], with each link once or both ways."""
    if p.network == "lattice":
        return _grid(np.arange(p.agents), turns_back=False)
    if p.network == "islands":
        discs = [(_disc(size) * (0.7, 1) + (island + 0.15, 0)) for island, size in enumerate(p.island_sizes)]
        return np.array(np.concatenate(discs) / (p.islands, 1))
    if p.network not in ("scale_free", "file"):
        angles = 2 * math.pi * (np.arange(p.agents) + 0.5) / p.agents
        return np.column_stack([(1 + np.sin(angles)) / 2, (1 - np.cos(angles)) / 2])
    if p.agents > MOST_SPRUNG:
        return _grid(neighbourly_order(p.agents, pairs), turns_back=True)
    return _sprung(p.agents, pairs)


def neighbourly_order(agents: int, pairs: Integers) -> Integers:
    """All agents, with neighbours near each other (reverse Cuthill-McKee)."""
    from scipy.sparse import csgraph, csr_array

    matrix = csr_array((np.ones(len(pairs), np.int8), tuple(pairs.T)), shape=(agents, agents))
    return np.array(csgraph.reverse_cuthill_mckee(matrix), np.int64)


def _grid(order: Integers, turns_back: bool) -> Reals:
    side = math.ceil(math.sqrt(len(order)))
    y, x = np.divmod(np.argsort(order), side)
    if turns_back:
        x = np.where(y % 2, side - 1 - x, x)
    return np.column_stack([x / (side - 1), y / (side - 1)])


def _disc(agents: int) -> Reals:
    """Evenly spread, as the seeds of a sunflower."""
    radii, angles = np.sqrt((np.arange(agents) + 0.5) / agents) / 2, GOLDEN_ANGLE * np.arange(agents)
    return np.column_stack([0.5 + radii * np.cos(angles), 0.5 + radii * np.sin(angles)])


def _sprung(agents: int, pairs: Integers) -> Reals:
    import networkx

    graph = networkx.empty_graph(agents)
    graph.add_edges_from(pairs.tolist())
    spots = np.array(list(networkx.spring_layout(graph, seed=0).values()))
    # Ranks spread a crowded middle over the whole map, and a share of the true places keeps the clusters.
    ranks = spots.argsort(axis=0).argsort(axis=0) / (agents - 1)
    return np.array(0.7 * ranks + 0.3 * (spots - spots.min(axis=0)) / np.ptp(spots, axis=0))
