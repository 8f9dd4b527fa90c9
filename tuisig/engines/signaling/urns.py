"""An urn: a span of vectors, with the weights of its types in rows 1 and on.

Row 0 holds the running sums of the columns, so that a draw from a one-row urn is one comparison and a
count. The weights are the truth: those far below the rounding error of a sum can still grow back.
"""

import numpy as np

from tuisig.engines.compiling import inlined
from tuisig.engines.snapshots import Reals
from tuisig.engines.spans import Record, Span
from tuisig.engines.vectors import (
    Vector,
    as_numbers,
    count,
    lane_numbers,
    last,
    running_sums,
    where,
    width_of,
    zero,
)

ROUNDING = 1e-12  # a reduced weight this near the floor has reached it
NEGLIGIBLE = 1e-100  # smaller weights become 0, since denormal numbers are slow


def packed(weights: Reals, rows: int, width: int) -> Reals:
    """The numbers of an urn with these weights."""
    urn = np.zeros((rows + 1) * width)
    urn[width : width + len(weights)] = weights
    urn[:width] = urn.reshape(-1, width).sum(axis=0).cumsum()
    return urn


@inlined
def draw(urn: Span, rows: int, chance: float) -> int:
    """The type that a uniform `chance` picks. It never has weight 0."""
    width, numbers = width_of(urn), as_numbers(urn)
    ball = chance * numbers[width - 1]
    column: int = count(urn[0] <= ball)
    if rows == 1:
        return column
    ball -= numbers[max(column - 1, 0)] * (column > 0)
    drawn = column
    for row in range(rows):
        weight = numbers[width + row * width + column]
        drawn = row * width + column if (weight > 0) & (ball >= 0) else drawn
        ball -= weight
    return drawn


@inlined
def reward(urn: Span, drawn: int, balls: float) -> None:
    """Update(+balls, 0) under Roth and Erev (1995), in constant time."""
    width = width_of(urn)
    as_numbers(urn)[width + drawn] += balls
    urn[0] += where(lane_numbers(urn) < (drawn & (width - 1)), 0.0, balls)


@inlined
def update(
    urn: Span, rows: int, types: int, drawn: int, own: float, other: float, revive: bool, rules: Record
) -> bool:
    """Adds `own` to the drawn type and `other` to the rest. Tells whether that left the urn empty."""
    kinds, columns = lane_numbers(urn), zero(urn)
    lowest = -1.0 if revive else 0.0
    for row in range(1, rows + 1):
        change = where(kinds == drawn, own, where((kinds < types) & (urn[row] > lowest), other, 0.0))
        weights = urn[row] + change
        weights = where((change < 0.0) & (weights <= rules.min_balls + ROUNDING), rules.min_balls, weights)
        urn[row] = weights
        columns = weights if row == 1 else columns + weights
        kinds += width_of(urn)
    sums = running_sums(columns)
    if rules.rule_bush_mosteller:  # Bush and Mosteller (1955): the urn keeps its size
        factor = rules.content / last(sums)
        _scale(urn, rows, factor)
        urn[0] = sums * factor
    else:
        urn[0] = sums
    return bool(last(sums) == 0)


@inlined
def fade(urn: Span, rows: int, factor: float) -> bool:
    """Forgetting, after Barrett and Zollman (2009). Tells whether it left the urn empty."""
    urn[0] = running_sums(_scale(urn, rows, factor))
    return bool(last(urn[0]) == 0)


@inlined
def fill(urn: Span, rows: int, types: int, rules: Record) -> None:
    """Gives an urn its initial contents."""
    balls = rules.content / types if rules.rule_bush_mosteller else rules.initial_balls
    columns = zero(urn)
    for row in range(rows):
        urn[row + 1] = where(lane_numbers(urn) < types - row * width_of(urn), balls, 0.0)
        columns += urn[row + 1]
    urn[0] = running_sums(columns)


@inlined
def _scale(urn: Span, rows: int, factor: float) -> Vector:
    columns = zero(urn)
    for row in range(1, rows + 1):
        weights = urn[row] * factor
        urn[row] = where(weights < NEGLIGIBLE, 0.0, weights)
        columns += urn[row]
    return columns
