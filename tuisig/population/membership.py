"""Groups in a run: who is in which, what their language looks like as weights, and who is replaced."""

import numpy as np
from numpy.typing import NDArray

from tuisig.core.arrays import Array, Integers, Reals
from tuisig.core.compiling import inlined
from tuisig.core.streams import random_bits, run_keys, uniform
from tuisig.population.groups import Group
from tuisig.population.parameters import Population

# Children of a run's stream.
PLACES, TURNOVER = -3, -4
NOBODY = -1


def place_groups(p: Population, run_key: int, degrees: Integers) -> NDArray[np.int8]:
    """[agent]: an index into `all_groups`. Names pick first, then `first`, `hubs` and `random`."""
    groups = np.full(p.population, NOBODY, np.int8)
    lots = run_keys(int(run_keys(run_key, range(PLACES, PLACES + 1))[0]), range(p.population))
    for index, group in enumerate(p.all_groups):
        if isinstance(group.place, tuple):
            groups[[p.agents_by_name[name] for name in group.place]] = index
    for place in "first", "hubs", "random":
        placed = [index for index, group in enumerate(p.all_groups) if group.place == place]
        free = np.flatnonzero(groups == NOBODY) if placed else np.zeros(0, np.int64)
        if place != "first":
            free = free[np.lexsort((lots[free], -degrees[free])) if place == "hubs" else lots[free].argsort()]
        for index in placed:
            groups[free[: p.group_sizes[index]]] = index
            free = free[p.group_sizes[index] :]
    return groups


def favouring(favoured: NDArray[np.bool_], group: Group) -> Reals:
    """Rows of shares, with `conviction` on the favoured entries. A row that favours all or none is even."""
    width, count = favoured.shape[1], favoured.sum(axis=1, keepdims=True)
    shares = np.where(favoured, group.conviction / count.clip(1), (1 - group.conviction) / (width - count).clip(1))
    shares[((count == 0) | (count == width))[:, 0]] = 1 / width
    return np.asarray(shares)


@inlined
def leaver(run_key: int, step: int, turnover: float, learners: Array, first: int, count: int) -> int:
    """Who is replaced after a step, counted from 0, or NOBODY. The run's learners are `count` from `first` on."""
    key = random_bits(run_key, TURNOVER)
    if uniform(key, 2 * step) >= turnover or count == 0:
        return NOBODY
    return int(learners[first + int(uniform(key, 2 * step + 1) * count)])
