"""An urn: a span of vectors, with the weights of its types in rows 1 and on.

Row 0 holds the running sums of the columns, so that a draw from a one-row urn is one comparison and a
count. The weights are the truth: those far below the rounding error of a sum can still grow back.
"""

from typing import NamedTuple

import numpy as np

from tuisig.core.arrays import Array, Reals
from tuisig.core.compiling import inlined, kernel, rare
from tuisig.core.simd.spans import Span
from tuisig.core.simd.vectors import (
    Vector,
    as_numbers,
    count,
    lane_at,
    lanes_below,
    last,
    running_sums,
    where,
    width_of,
    zero,
)

ROUNDING = 1e-12  # a reduced weight this near the floor has reached it
NEGLIGIBLE = 1e-100  # smaller weights become 0, since denormal numbers are slow
SMALLEST = 2.0**-1022  # a draw from an urn with less in all would round up to its very end
LIFT = 2.0**900  # a power of two, so that scaling by it rounds nothing


class Rule(NamedTuple):
    """What every update needs, by value, so that it stays in registers."""

    keeps_size: bool  # Bush and Mosteller (1955), and not Roth and Erev (1995)
    content: float
    initial_balls: float
    floor: float


@inlined
def weights_of(urn: Span) -> Span:
    return as_numbers(urn + 1)


@inlined
def amounts(payoff: float, alpha: float, beta: float, gamma: float) -> tuple[float, float]:
    """What an update adds to the drawn type, and to each other type."""
    if payoff > 0:
        return alpha * payoff, -gamma * payoff
    return -beta, gamma if beta > 0 else 0.0


@kernel
def fill_amounts(table: Array, payoffs: Array, alpha: float, beta: float, gamma: float) -> None:
    """`amounts` for each payoff, two by two."""
    for i in range(len(payoffs)):
        table[2 * i], table[2 * i + 1] = amounts(payoffs[i], alpha, beta, gamma)


def width_for(types: int) -> int:
    """The narrowest vector that holds an urn in one row, or else the widest."""
    return 8 if types > 4 else 4 if types > 2 else 2


def packed(weights: Reals, rows: int, width: int) -> Reals:
    """The numbers of urns with these weights, [urn, type], end to end."""
    urns = np.zeros((len(weights), (rows + 1) * width))
    urns[:, width : width + weights.shape[1]] = weights
    urns[:, :width] = urns.reshape(len(weights), -1, width).sum(axis=1).cumsum(axis=1)
    return urns.ravel()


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
def update(urn: Span, rows: int, types: int, drawn: int, own: float, other: float, revive: bool, rule: Rule) -> bool:
    """Adds `own` to the drawn type and `other` to the rest. Tells whether that left the urn empty."""
    columns = zero(urn)
    for row in range(rows):
        before, weights = row * width_of(urn), urn[row + 1]
        others = lanes_below(urn, types - before) if revive else lanes_below(urn, types - before) & (weights > 0.0)
        change = where(lane_at(urn, drawn - before), own, where(others, other, 0.0))
        weights += change
        weights = where((change < 0.0) & (weights <= rule.floor + ROUNDING), rule.floor, weights)
        urn[row + 1] = weights
        columns = weights if row == 0 else columns + weights
    sums = running_sums(columns)
    if last(sums) < 1e-300:
        if last(sums) == 0 or (last(sums) < SMALLEST and not rule.keeps_size):
            return True
        if rule.keeps_size:  # or the factor would overflow
            _scale(urn, rows, LIFT)
            sums = sums * LIFT
    if rule.keeps_size:
        factor = rule.content / last(sums)
        _scale(urn, rows, factor)
        urn[0] = sums * factor
    else:
        urn[0] = sums
    return False


@inlined
def pile_on(urn: Span, drawn: int, balls: float) -> None:
    """Update(+balls, 0) for a Roth-Erev urn, in constant time."""
    width = width_of(urn)
    as_numbers(urn)[width + drawn] += balls
    urn[0] = where(lanes_below(urn, drawn & (width - 1)), urn[0], urn[0] + balls)


@inlined
def mix_in(urn: Span, rows: int, drawn: int, balls: float, factor: float) -> None:
    """Update(+balls, 0), then scaling by a factor that is known beforehand, in one pass."""
    columns = zero(urn)
    for row in range(rows):
        weights = urn[row + 1]
        weights = _flushed(where(lane_at(urn, drawn - row * width_of(urn)), weights + balls, weights) * factor)
        urn[row + 1] = weights
        columns = weights if row == 0 else columns + weights
    urn[0] = running_sums(columns)


@inlined
def reward(urn: Span, rows: int, drawn: int, balls: float, rule: Rule) -> None:
    """Update(+balls, 0)."""
    if rule.keeps_size:
        mix_in(urn, rows, drawn, balls, rule.content / (rule.content + balls))
    else:
        pile_on(urn, drawn, balls)


@inlined
def fill(urn: Span, rows: int, types: int, rule: Rule) -> None:
    """Gives an urn its initial contents."""
    balls = rule.content / types if rule.keeps_size else rule.initial_balls
    columns = zero(urn)
    for row in range(rows):
        urn[row + 1] = where(lanes_below(urn, types - row * width_of(urn)), balls, 0.0)
        columns += urn[row + 1]
    urn[0] = running_sums(columns)


@rare
def refill(urn: Span, rows: int, types: int, rule: Rule) -> None:
    """For an urn that has run empty."""
    fill(urn, rows, types, rule)


@inlined
def fade(urn: Span, rows: int, types: int, forgetting: float, rule: Rule) -> None:
    """After Barrett and Zollman (2009)."""
    mix_in(urn, rows, 0, 0.0, 1 - forgetting)
    if last(urn[0]) == 0:
        refill(urn, rows, types, rule)


@inlined
def _scale(urn: Span, rows: int, factor: float) -> None:
    for row in range(rows):
        urn[row + 1] = _flushed(urn[row + 1] * factor)


@inlined
def _flushed(weights: Vector) -> Vector:
    return where(weights < NEGLIGIBLE, 0.0, weights)
