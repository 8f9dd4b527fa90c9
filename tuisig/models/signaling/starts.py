"""The lexicon that each group's agents start with, laid out as in `layout.py`."""

from typing import NamedTuple

import numpy as np

from tuisig.core.arrays import Integers, Reals
from tuisig.core.words import NO_WORD
from tuisig.models.signaling.parameters import Signaling
from tuisig.population.groups import Group
from tuisig.population.membership import favouring
from tuisig.rules import urns

FIRST_SLOTS = 16


class Lexicon(NamedTuple):
    senders: Reals
    receivers: Reals
    words: Reals  # with invention, the word in each slot and then when she adopted it
    size: int  # slots in use
    living: Integers  # with invention, as in `Game`


def first_slots(p: Signaling) -> int:
    """The messages that a new lexicon has room for."""
    if p.invention == "none":
        return p.messages
    most_words = max(len(set(group.language or ())) for group in p.all_groups)
    return max(FIRST_SLOTS, 1 << most_words.bit_length())


def first_lexicon(p: Signaling, group: Group, width: int) -> Lexicon:
    slots, invents, own = first_slots(p), p.invention != "none", p.of_group(group)
    known = [NO_WORD, *sorted(set(group.language or ()))] if invents else list(range(p.messages))

    def packed(count: int, types: int, room: int, shares: Reals | None) -> Reals:
        """So many urns. The first have these shares of the balls, and the rest are even."""
        balls = np.full((count, types), own.content / types if p.rule == "bush_mosteller" else p.initial_balls)
        if shares is not None:
            balls[: len(shares)] *= types * shares
        return urns.packed(balls, -(-room // width), width)

    says = hears = None
    if group.language:
        uses = np.equal.outer(group.language, known)  # [state, slot]
        says, hears = favouring(uses, group), favouring(uses.T, group)
    words = np.zeros((2, slots if invents else 0))
    if invents:
        words[0] = NO_WORD
        words[:, : len(known)] = known, [len(known) - 1, *range(1, len(known))]
    senders, receivers = packed(p.states, len(known), slots, says), packed(slots, p.states, p.states, hears)
    has_balls = senders.reshape(p.states, -1)[: p.states if invents else 0, width : width + 64] > 0
    living = (has_balls << np.arange(has_balls.shape[1])).sum(axis=1)
    return Lexicon(senders, receivers, words.ravel(), len(known), living)
