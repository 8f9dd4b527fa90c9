"""Small worlds (Watts and Strogatz 1998) and scale-free networks (Barabási and Albert 1999).

They are made here so that no library's version can change a run. For a given seed they are the networks that
networkx 3.4 to 3.6 makes under CPython, which fixes the order of every draw.
"""

import numpy as np

from tuisig.core.arrays import Array, Integers
from tuisig.core.compiling import inlined, kernel, subroutine
from tuisig.core.tallies import bucket, clear, table_size
from tuisig.population.twister import next_below, next_uniform, seeded_twister

EMPTY = -1


def small_world(agents: int, degree: int, rewire: float, seed: int) -> Integers:
    """[link, end]. Rewires a ring, and starts again until the result is connected."""
    twister = seeded_twister(seed)
    far_ends = np.empty((degree // 2, agents), np.int32)
    moved, scratch = np.empty(table_size(far_ends.size), np.int64), np.empty(agents, np.int32)
    while True:
        _rewire_ring(far_ends, moved, scratch, rewire, twister)
        if _is_connected(far_ends, scratch):
            return np.column_stack([np.tile(np.arange(agents), degree // 2), far_ends.ravel()])


def scale_free(agents: int, degree: int, seed: int) -> Integers:
    """[link, end]. Grows from a star, and each newcomer links to agents in proportion to their degree."""
    brought = degree // 2
    ends = np.empty((agents - brought, 2, brought), np.int64)  # [the star or a newcomer, end, link]
    ends[0, 0], ends[0, 1] = 0, np.arange(1, brought + 1)
    chosen, scratch = np.empty((2, 8 * brought), np.int64)
    _attach(ends.reshape(-1), brought, chosen, scratch, seeded_twister(seed))
    return ends.transpose(0, 2, 1).reshape(-1, 2)


@kernel
def _rewire_ring(far_ends: Array, moved: Array, degrees: Array, rewire: float, twister: Array) -> None:
    """`far_ends[i, agent]` is where her link to the agent i + 1 places on ends up. `moved` is a hash table of links."""
    reach, agents = far_ends.shape
    clear(moved, len(moved))
    for agent in range(agents):
        degrees[agent] = 2 * reach
        for i in range(reach):
            far_ends[i, agent] = _round_ring(agent + i + 1, agents)
    for i in range(reach):
        for agent in range(agents):
            if next_uniform(twister) >= rewire:
                continue
            other = next_below(twister, agents)
            if degrees[agent] == agents - 1:  # nobody is left for her, and she gives up at the second draw
                next_below(twister, agents)
                continue
            while other == agent or _are_linked(far_ends, moved, agent, other):
                other = next_below(twister, agents)
            degrees[far_ends[i, agent]] -= 1
            degrees[other] += 1
            far_ends[i, agent] = other
            moved[bucket(moved, len(moved), _link_code(agent, other))] = _link_code(agent, other)


@inlined
def _round_ring(place: int, agents: int) -> int:
    return place - agents if place >= agents else place


@inlined
def _link_code(one: int, other: int) -> int:
    return min(one, other) << 32 | max(one, other)


@inlined
def _are_linked(far_ends: Array, moved: Array, one: int, other: int) -> bool:
    reach, agents = far_ends.shape
    ahead = _round_ring(other - one + agents, agents)
    if ahead <= reach and far_ends[ahead - 1, one] == other:
        return True
    if agents - ahead <= reach and far_ends[agents - ahead - 1, other] == one:
        return True
    return bool(moved[bucket(moved, len(moved), _link_code(one, other))] != 0)


@kernel
def _is_connected(far_ends: Array, parents: Array) -> bool:
    """By union-find."""
    reach, agents = far_ends.shape
    parts = agents
    for agent in range(agents):
        parents[agent] = agent
    for i in range(reach):
        for agent in range(agents):
            one, other = _root(parents, agent), _root(parents, far_ends[i, agent])
            if one != other:
                parents[min(one, other)] = max(one, other)
                parts -= 1
    return bool(parts == 1)


@inlined
def _root(parents: Array, agent: int) -> int:
    while parents[agent] != agent:
        parents[agent] = parents[parents[agent]]
        agent = parents[agent]
    return agent


@kernel
def _attach(ends: Array, brought: int, chosen: Array, scratch: Array, twister: Array) -> None:
    """An agent is in `ends` once for each of her links, so a uniform draw from it goes by degree.

    A newcomer's partners enter it in the order of a CPython set, which `chosen` lays out.
    """
    newcomer = brought
    for filled in range(2 * brought, len(ends), 2 * brought):
        newcomer += 1
        size, count = 8, 0
        for slot in range(size):
            chosen[slot] = EMPTY
        while count < brought:
            partner = ends[next_below(twister, filled)]
            slot = _set_slot(chosen, size, partner)
            if chosen[slot] == EMPTY:
                chosen[slot] = partner
                count += 1
                if 5 * count >= 3 * (size - 1):
                    size = _grow_set(chosen, size, count, scratch)
        link = filled
        for slot in range(size):
            if chosen[slot] != EMPTY:
                ends[link], ends[link + brought] = chosen[slot], newcomer
                link += 1


@subroutine
def _set_slot(table: Array, size: int, item: int) -> int:
    """Where an item is or belongs: tries ten slots in a row if they fit, and then jumps."""
    start, high_bits = item & (size - 1), item
    while True:
        for slot in range(start, start + 10 if start + 10 <= size else start + 1):
            if table[slot] == EMPTY or table[slot] == item:
                return slot
        high_bits >>= 5
        start = (5 * start + 1 + high_bits) & (size - 1)


@subroutine
def _grow_set(table: Array, size: int, count: int, scratch: Array) -> int:
    larger = size
    while larger <= 4 * count:
        larger *= 2
    for slot in range(larger):
        scratch[slot], table[slot] = table[slot], EMPTY
    for slot in range(size):
        if scratch[slot] != EMPTY:
            table[_set_slot(table, larger, scratch[slot])] = scratch[slot]
    return larger
