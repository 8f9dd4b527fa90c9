"""Draws a link in proportion to its weight in constant time, by the alias method (Walker 1977, Vose 1991).

Each link has a column of equal chance. The column's lower part is the link's own, and the rest belongs to one other.
"""

import numpy as np
from numpy.typing import NDArray

from tuisig.core.arrays import Array, Integers, Reals, record
from tuisig.core.compiling import inlined, kernel

ALIAS = record(own="f8", other="i8")  # the link's share of its column, and who has the rest


@inlined
def draw_link(aliases: Array, first: int, count: int, chance: float) -> int:
    """One of `count` links from `first` on, which must be a stretch of the table, given a uniform number."""
    place = chance * count
    column = int(place)
    link = first + column
    is_other = place - column >= aliases[link].own
    return int(link + is_other * (aliases[link].other - link))  # with no branch, which could not be foreseen


def alias_table(weights: Reals, starts: Integers) -> NDArray[np.void]:
    """For drawing within each stretch of links, from one of `starts` to the next."""
    aliases = np.zeros(len(weights), ALIAS)
    _fill(aliases, weights, starts, np.zeros(len(weights), np.int64))
    return aliases


@kernel
def _fill(aliases: Array, weights: Array, starts: Array, waiting: Array) -> None:
    for stretch in range(len(starts) - 1):
        first, end = starts[stretch], starts[stretch + 1]
        total = 0.0
        for link in range(first, end):
            total += weights[link]
        # Links that cannot fill their column are stacked from the front of `waiting`, and the others from its back.
        light, heavy = first, end
        for link in range(first, end):
            aliases[link].own, aliases[link].other = weights[link] / total * (end - first), link
            if aliases[link].own < 1:
                waiting[light] = link
                light += 1
            else:
                heavy -= 1
                waiting[heavy] = link
        while light > first and heavy < end:
            taker, giver = aliases[waiting[light - 1]], waiting[heavy]
            taker.other = giver
            aliases[giver].own -= 1 - taker.own
            if aliases[giver].own < 1:
                waiting[light - 1] = giver
                heavy += 1
            else:
                light -= 1
