"""The planes that phase portraits are drawn on. Every game has more than two dimensions, so each is a projection."""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from tuisig.core.arrays import Reals
from tuisig.core.words import word_name
from tuisig.models.replicator.parameters import Replicator

# [word, x and y]: a third of a turn apart, and so long that the signaling systems lie on the unit circle.
WORD_DIRECTIONS = np.array([[-1 / 2, 1 / math.sqrt(12)], [1 / 2, 1 / math.sqrt(12)], [0, -1 / math.sqrt(3)]])


@dataclass(frozen=True)
class Plane:
    locate: Callable[[Reals, Reals], Reals]  # from P[..., state, message] and Q[..., message, action] to [..., x and y]
    low: float  # of both axes, which end at 1
    axes: tuple[str, str] | None  # in a few words; None where only the directions to the corners mean anything
    explanation: str
    corners: dict[str, Reals]  # the signaling systems, by their words in the order of the states

    @property
    def has_two_systems(self) -> bool:
        """Then a portrait tells which of them a path ends in."""
        return len(self.corners) == 2


def plane_of(p: Replicator) -> Plane:
    if p.states == p.messages == 2:
        explanation = (
            "Across is how much more often senders say ku in state 1 than in state 2, P[1, ku] − P[2, ku]. "
            "Up is how much more often receivers take ku for state 1 than mi, Q[ku, 1] − Q[mi, 1]."
        )
        return Plane(_leanings, -1, ("senders: ku for 1", "receivers: ku for 1"), explanation, _corners(_leanings, 2))
    if p.states == p.messages == 3:
        explanation = (
            "Each corner is a signaling system, named by its words for states 1, 2 and 3. Each word has a direction, "
            "and moves a point that way by its tie to state 1 less its tie to state 3, in the mean of P and Q. "
            "The distance from the middle is then scaled by success, with all states counted alike."
        )
        return Plane(_hexagon, -1, None, explanation, _corners(_hexagon, 3))
    explanation = (
        "Across is the success that the senders would have with the best possible receiver, "
        "and up is what the receivers would have with the best possible sender."
    )
    locate = partial(_best_replies, np.array(p.state_chances))
    low = min(math.floor(10 * min(p.state_chances)) / 10, 0.5)  # no success is below the smallest prior
    return Plane(locate, low, ("senders' best success", "receivers' best success"), explanation, {})


def _leanings(speaking: Reals, hearing: Reals) -> Reals:
    return np.stack([side[..., 0, 0] - side[..., 1, 0] for side in (speaking, hearing)], axis=-1)


def _hexagon(speaking: Reals, hearing: Reals) -> Reals:
    ties = (speaking + hearing.swapaxes(-1, -2)) / 2
    success = np.einsum("...sk,...ks->...", speaking, hearing) / 3  # without it, pooling could reach a corner
    return np.array((ties[..., 0, :] - ties[..., 2, :]) @ WORD_DIRECTIONS * success[..., None])


def _best_replies(prior: Reals, speaking: Reals, hearing: Reals) -> Reals:
    senders = (prior[:, None] * speaking).max(axis=-2).sum(axis=-1)
    return np.stack([senders, hearing.max(axis=-2) @ prior], axis=-1)


def _corners(locate: Callable[[Reals, Reals], Reals], states: int) -> dict[str, Reals]:
    corners = {}
    for words in itertools.permutations(range(states)):
        speaking = np.eye(states)[list(words)]
        corners[" ".join(map(word_name, words))] = locate(speaking, speaking.T)
    return corners
