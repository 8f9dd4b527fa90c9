"""An urn: a span of vectors, with the weights of its types in rows 1 and on.

Row 0 holds the running sums of the columns, so that a draw from a one-row urn is one comparison and a
count. The weights are the truth: those far below the rounding error of a sum can still grow back.
"""

from typing import NamedTuple

import numpy as np

from tuisig.core.arrays import Reals, Record
from tuisig.core.compiling import inlined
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


class Rule(NamedTuple):
    """What every update needs, by value, so that it stays in registers."""

    keeps_size: bool  # Bush and Mosteller (1955), and not Roth and Erev (1995)
    content: float
    initial_balls: float
    floor: float


@inlined
def rule_of(settings: Record) -> Rule:
    return Rule(settings.rule_bush_mosteller, settings.content, settings.initial_balls, settings.min_balls)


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
    if rule.keeps_size:
        factor = rule.content / last(sums)
        _scale(urn, rows, factor)
        urn[0] = sums * factor
    else:
        urn[0] = sums
    return bool(last(sums) == 0)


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


@inlined
def _scale(urn: Span, rows: int, factor: float) -> None:
    for row in range(rows):
        urn[row + 1] = _flushed(urn[row + 1] * factor)


@inlined
def _flushed(weights: Vector) -> Vector:
    return where(weights < NEGLIGIBLE, 0.0, weights)
