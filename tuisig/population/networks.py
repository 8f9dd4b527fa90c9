"""Builds the links of every network but the pair and the complete one, which need none stored."""

import itertools
import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tuisig.core.arrays import Integers, Reals
from tuisig.population.edges import EdgeList
from tuisig.population.network_keys import Networked
from tuisig.population.random_networks import scale_free, small_world
from tuisig.population.weighted_draws import ALIAS, alias_table


class Links(NamedTuple):
    """Directed links in order of sender and then receiver, with a row per network.

    An array that the network has no use for holds one item, so that a kernel's types are always the same.
    """

    senders: NDArray[np.int32] = np.zeros((1, 1), np.int32)
    receivers: NDArray[np.int32] = np.zeros((1, 1), np.int32)
    starts: Integers = np.zeros((1, 1), np.int64)  # of each agent's links, and then their end
    # Only a file's network is directed or weighted, so the rest have one row.
    speakers: NDArray[np.int32] = np.zeros((1, 1), np.int32)  # where it is directed, the agents who have a hearer
    link_weights: Reals = np.ones((1, 1))  # scaled to a mean of 1
    link_aliases: NDArray[np.void] = np.zeros((1, 1), ALIAS)  # for `draw_link` among all links
    hearer_aliases: NDArray[np.void] = np.zeros((1, 1), ALIAS)  # and among those of one sender


def is_stored(parameters: Networked) -> bool:
    return parameters.network not in ("pair", "complete")


def is_random(parameters: Networked) -> bool:
    return parameters.network in ("small_world", "scale_free")


def build_links(p: Networked, stream: int, runs: range) -> Links:
    """One network for all runs, or one for each if it is random."""
    if not is_stored(p):
        return Links()
    if p.edges:
        return _file_links(p.edges)
    seeds = [stream << 32 | run for run in runs] if is_random(p) else [0]
    senders, receivers = np.empty((2, len(seeds), p.links), np.int32)
    for row, seed in enumerate(seeds):
        one, other = _pairs(p, seed).T
        both_ways = np.concatenate([one * p.agents + other, other * p.agents + one])
        both_ways.sort()
        np.divmod(both_ways, p.agents, out=(senders[row], receivers[row]), casting="unsafe")
    return Links(senders, receivers, np.stack([_starts(row, p.agents) for row in senders]))


def degrees(p: Networked, links: Links, run: int) -> Integers:
    """[agent]: her number of neighbours, in a run that is counted within the block.

    In a directed network it is her links out and in together, as in networkx.
    """
    if not is_stored(p):
        return np.full(p.population, p.agents - 1)
    counts: Integers = np.diff(links.starts[run if is_random(p) else 0])
    if p.edges and p.edges.is_directed:
        counts += np.bincount(links.receivers[0], minlength=p.agents)
    return counts


def graph_of(p: Networked, links: Links, run: int) -> Any:
    """A run's network for networkx, with the agents' names as its nodes."""
    import networkx

    names = [*map(p.agent_name, range(p.agents))]
    if not is_stored(p):
        return networkx.complete_graph(names)
    graph = networkx.empty_graph(names, networkx.DiGraph if p.edges and p.edges.is_directed else networkx.Graph)
    if p.edges and p.edges.weights is not None:
        weighted = zip(p.edges.pairs.tolist(), p.edges.weights.tolist(), strict=True)
        graph.add_weighted_edges_from((names[one], names[other], weight) for (one, other), weight in weighted)
    else:
        row = run if is_random(p) else 0
        ends = zip(links.senders[row].tolist(), links.receivers[row].tolist(), strict=True)
        graph.add_edges_from((names[sender], names[receiver]) for sender, receiver in ends)
    return graph


def _starts(senders: NDArray[np.int32], agents: int) -> Integers:
    return np.searchsorted(senders, np.arange(agents + 1, dtype=np.int32)).astype(np.int64)


def _file_links(edges: EdgeList) -> Links:
    agents = len(edges.names)
    pairs = edges.pairs if edges.is_directed else np.concatenate([edges.pairs, edges.pairs[:, ::-1]])
    order = np.argsort(pairs[:, 0] * agents + pairs[:, 1])
    senders, receivers = np.ascontiguousarray(pairs[order].T, np.int32)
    starts = _starts(senders, agents)
    arrays = {"senders": senders, "receivers": receivers, "starts": starts}
    if edges.is_directed:
        arrays["speakers"] = np.flatnonzero(np.diff(starts)).astype(np.int32)
    if edges.weights is not None:
        weights = edges.weights[order % len(edges.weights)]
        arrays["link_weights"] = weights / (math.fsum(weights) / len(weights))
        arrays["link_aliases"] = alias_table(weights, np.array([0, len(weights)], np.int64))
        arrays["hearer_aliases"] = alias_table(weights, starts)
    return Links(**{name: array[np.newaxis] for name, array in arrays.items()})


def _pairs(p: Networked, seed: int) -> NDArray[np.int64]:
    """Each undirected link once."""
    if p.network == "islands":
        return _islands(p.island_sizes, p.bridges)
    if p.network == "small_world":
        return small_world(p.agents, p.degree, p.rewire, seed)
    if p.network == "scale_free":
        return scale_free(p.agents, p.degree, seed)
    agents = np.arange(p.agents, dtype=np.int64)
    if p.network == "ring":
        neighbours = [np.roll(agents, -offset) for offset in range(1, p.degree // 2 + 1)]
    else:
        torus = agents.reshape(math.isqrt(p.agents), -1)
        directions = [(0, 1), (1, 0), (1, 1), (1, -1)][: p.degree // 2]
        neighbours = [np.roll(torus, direction, (0, 1)).ravel() for direction in directions]
    return np.column_stack([np.tile(agents, len(neighbours)), np.concatenate(neighbours)])


def _islands(sizes: list[int], bridges: int) -> NDArray[np.int64]:
    starts = np.cumsum([0, *sizes])
    pairs = [np.column_stack(np.triu_indices(size, 1)) + start for size, start in zip(sizes, starts, strict=False)]
    bridge = np.arange(bridges)
    for island, (here, there) in enumerate(itertools.pairwise(sizes)):
        # Both ends walk round their island; the far end skips one whenever the pairs would start to repeat.
        far_end = (bridge + bridge // math.lcm(here, there)) % there
        pairs.append(np.column_stack([starts[island] + bridge % here, starts[island + 1] + far_end]))
    return np.concatenate(pairs).astype(np.int64)
