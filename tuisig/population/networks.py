"""Builds the links of every network but the pair and the complete one, which need none stored."""

import itertools
import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tuisig.core.arrays import Integers
from tuisig.population.network_keys import Networked


class Links(NamedTuple):
    """Directed links in order of sender and then receiver, with a row per network."""

    senders: NDArray[np.int32]
    receivers: NDArray[np.int32]
    starts: NDArray[np.int64]  # of each agent's links, and then their end


def is_stored(parameters: Networked) -> bool:
    return parameters.network not in ("pair", "complete")


def is_random(parameters: Networked) -> bool:
    return parameters.network in ("small_world", "scale_free")


def build_links(parameters: Networked, stream: int, runs: range) -> Links:
    """One network for all runs, or one for each if it is random."""
    if not is_stored(parameters):
        return Links(np.zeros((1, 1), np.int32), np.zeros((1, 1), np.int32), np.zeros((1, 1), np.int64))
    rows = []
    for run in runs if is_random(parameters) else runs[:1]:
        one, other = _pairs(parameters, seed=stream << 32 | run).T
        both_ways = np.sort(np.concatenate([one * parameters.agents + other, other * parameters.agents + one]))
        senders, receivers = np.divmod(both_ways, parameters.agents)
        starts = np.searchsorted(senders, np.arange(parameters.agents + 1)).astype(np.int64)
        rows.append((senders.astype(np.int32), receivers.astype(np.int32), starts))
    return Links(*map(np.stack, zip(*rows, strict=True)))


def degrees(p: Networked, links: Links, run: int) -> Integers:
    """[agent]: her number of neighbours, in a run that is counted within the block."""
    if not is_stored(p):
        return np.full(p.population, p.agents - 1)
    return np.diff(links.starts[run if is_random(p) else 0])


def graph_of(p: Networked, links: Links, run: int) -> Any:
    """A run's network for networkx, with the agents' names as its nodes."""
    import networkx

    names = [*map(p.agent_name, range(p.agents))]
    if not is_stored(p):
        return networkx.complete_graph(names)
    row = run if is_random(p) else 0
    graph = networkx.empty_graph(names)
    ends = zip(links.senders[row].tolist(), links.receivers[row].tolist(), strict=True)
    graph.add_edges_from((names[sender], names[receiver]) for sender, receiver in ends)
    return graph


def _pairs(p: Networked, seed: int) -> NDArray[np.int64]:
    """Each undirected link once."""
    if p.edges:
        return np.array(p.edges.pairs, np.int64)
    if p.network == "islands":
        return _islands(p.island_sizes, p.bridges)
    if is_random(p):
        return _random_pairs(p, seed)
    agents = np.arange(p.agents, dtype=np.int64)
    if p.network == "ring":
        neighbours = [np.roll(agents, -offset) for offset in range(1, p.degree // 2 + 1)]
    else:
        torus = agents.reshape(math.isqrt(p.agents), -1)
        directions = [(0, 1), (1, 0), (1, 1), (1, -1)][: p.degree // 2]
        neighbours = [np.roll(torus, direction, (0, 1)).ravel() for direction in directions]
    return np.column_stack([np.tile(agents, len(neighbours)), np.concatenate(neighbours)])


def _random_pairs(p: Networked, seed: int) -> NDArray[np.int64]:
    import networkx

    if p.network == "small_world":
        graph = networkx.connected_watts_strogatz_graph(p.agents, p.degree, p.rewire, tries=10_000, seed=seed)
    else:
        graph = networkx.barabasi_albert_graph(p.agents, p.degree // 2, seed=seed)
    return np.fromiter(graph.edges, np.dtype((np.int64, 2)))


def _islands(sizes: list[int], bridges: int) -> NDArray[np.int64]:
    starts = np.cumsum([0, *sizes])
    pairs = [np.column_stack(np.triu_indices(size, 1)) + start for size, start in zip(sizes, starts, strict=False)]
    bridge = np.arange(bridges)
    for island, (here, there) in enumerate(itertools.pairwise(sizes)):
        # Both ends walk round their island; the far end skips one whenever the pairs would start to repeat.
        far_end = (bridge + bridge // math.lcm(here, there)) % there
        pairs.append(np.column_stack([starts[island] + bridge % here, starts[island + 1] + far_end]))
    return np.concatenate(pairs).astype(np.int64)
