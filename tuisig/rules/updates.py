"""Applies any rule to one urn in each lane, within a kernel.

A model's arrays have `learning`, `values` and `before` (see `blocks.py`), and its urns all lie in one span of vectors.
It fills in a lane of `learning` for each urn, and calls `learn`. The lanes do not wait on each other.
"""

import math
from typing import Any, NamedTuple

from tuisig.core.arrays import record
from tuisig.core.compiling import inlined, subroutine
from tuisig.core.simd.spans import Span, address_of, call_at
from tuisig.core.simd.vectors import count, last, like, running_sums, width_of, zero
from tuisig.core.streams import random_bits, uniform
from tuisig.rules import urns
from tuisig.rules.source import MOST_KEYS

LANES = 16  # runs that are played side by side, so that none waits on its own last result
MOST_GROUPS = 16
KEYS = MOST_KEYS + 1  # for each group: whether it learns, and then its learning keys
LEARNS, ALPHA, BETA, GAMMA, CONTENT = range(5)
ROLLS = -2  # the child of a run's stream that `roll` comes from
RAISED, BAD_WEIGHT = 1, 2

LEARNING = record(
    # By lane, from the model.
    urn=("u4", LANES),  # in vectors from the start
    first_urn=("u4", LANES),  # of the player's urns in this role; only `inhibit: across` reads it
    chosen=("i4", LANES),
    group=("i4", LANES),
    payoff=("f8", LANES),
    key=("i8", LANES),  # of the run's stream
    # By lane, for `learn` itself.
    listed=("u4", LANES),
    roll=("f8", LANES),
    # From the parameters.
    keys=("f8", MOST_GROUPS * KEYS),
    **dict.fromkeys(("initial_balls", "floor", "forgetting"), "f8"),
    **dict.fromkeys(("keeps_size", "only_rewards", "across", "wants_roll", "wants_values"), "?"),
    address="i8",  # of the compiled rule file; 0 for a fast rule
    # The call in hand, for the rule file.
    **dict.fromkeys(("weights_at", "values_at", "width", "types", "sender"), "i8"),
    # The first call that went wrong. No rule is applied after it.
    **dict.fromkeys(("fault", "fault_key", "fault_step", "fault_lane", "fault_chosen", "fault_group"), "i8"),
    **dict.fromkeys(("fault_payoff", "fault_weight"), "f8"),
)


class Role(NamedTuple):
    """What the urns of one call have in common."""

    rows: int  # vectors of weights in an urn
    types: int
    urns: int  # that a player has in this role, one after another; only `inhibit: across` reads it
    sender: bool
    call: int  # which of a play's calls this is, so that each has its own `roll`


@inlined
def learn(game: Any, vectors: Span, lanes: int, role: Role, step: int) -> None:
    """After a play, counted from 0."""
    if game.learning[0].address:
        apply_rule_file(game, vectors, lanes, role, step)
    else:
        _apply_fast_rule(game, vectors, lanes, role)


@inlined
def keys_of(game: Any, group: int) -> Span:
    return game.learning.keys + group * KEYS


@inlined
def rule_of(game: Any, group: int) -> urns.Rule:
    learning = game.learning[0]
    return urns.Rule(learning.keeps_size, keys_of(game, group)[CONTENT], learning.initial_balls, learning.floor)


@inlined
def _apply_fast_rule(game: Any, vectors: Span, lanes: int, role: Role) -> None:
    learning, settings = game.learning, game.learning[0]
    for lane in range(lanes if settings.forgetting > 0 else 0):
        if keys_of(game, learning.group[lane])[LEARNS]:
            urns.fade(vectors + learning.urn[lane], role.rows, role.types, settings.forgetting, rule_of(game, 0))
    # A list of the lanes that learn spares a branch that no processor could predict.
    learners = 0
    for lane in range(lanes):
        keys = keys_of(game, learning.group[lane])
        learning.listed[learners] = lane
        learners += (keys[LEARNS] > 0) & ((learning.payoff[lane] > 0) | (keys[BETA] > 0))
    for learner in range(learners):
        lane = learning.listed[learner]
        urn, chosen, payoff = vectors + learning.urn[lane], learning.chosen[lane], learning.payoff[lane]
        keys, rule = keys_of(game, learning.group[lane]), rule_of(game, learning.group[lane])
        if settings.only_rewards:
            urns.reward(urn, role.rows, chosen, keys[ALPHA] * payoff, rule)
        elif settings.across and payoff > 0:
            urns.reward(urn, role.rows, chosen, keys[ALPHA] * payoff, rule)
            _inhibit_across(game, vectors, lane, role, -keys[GAMMA] * payoff)
        else:
            own, other = urns.amounts(payoff, keys[ALPHA], keys[BETA], keys[GAMMA])
            if urns.update(urn, role.rows, role.types, chosen, own, other, True, rule):
                urns.refill(urn, role.rows, role.types, rule)


@subroutine
def _inhibit_across(game: Any, vectors: Span, lane: int, role: Role, change: float) -> None:
    learning, rule = game.learning, rule_of(game, game.learning.group[lane])
    for index in range(role.urns):
        other = learning.first_urn[lane] + index * (role.rows + 1)
        if other != learning.urn[lane] and urns.update(
            vectors + other, role.rows, role.types, learning.chosen[lane], change, 0.0, True, rule
        ):
            urns.refill(vectors + other, role.rows, role.types, rule)


@inlined
def apply_rule_file(game: Any, vectors: Span, lanes: int, role: Role, step: int) -> None:
    """With invention, an empty sender urn is the model's to mend, so `role.urns` is 0 there."""
    learning, settings = game.learning, game.learning[0]
    if settings.fault:
        return
    # A call that goes wrong is made again in plain Python, from these copies, to find its line.
    values, before = like(game.values, vectors), like(game.before, vectors)
    for lane in range(lanes):
        for row in range(role.rows):
            before[2 * lane * role.rows + row] = vectors[learning.urn[lane] + 1 + row]
            if settings.wants_values:
                before[(2 * lane + 1) * role.rows + row] = values[learning.urn[lane] + 1 + row]
    for lane in range(lanes if settings.wants_roll else 0):
        learning.roll[lane] = uniform(random_bits(random_bits(learning.key[lane], ROLLS), step), role.call)
    settings.weights_at, settings.values_at = address_of(vectors + 1), address_of(values + 1)
    settings.width, settings.types, settings.sender = width_of(vectors), role.types, role.sender
    done = call_at(settings.address, address_of(learning), lanes)
    for lane in range(done):
        urn = vectors + learning.urn[lane]
        columns, sound = zero(urn), 0
        for row in range(role.rows):
            columns = urn[1] if row == 0 else columns + urn[row + 1]
            sound += count(urn[row + 1] >= 0.0)
        sums = running_sums(columns)
        if sound == role.rows * width_of(urn) and urns.SMALLEST <= last(sums) < math.inf:
            urn[0] = sums
        elif sound == role.rows * width_of(urn) and last(sums) < urns.SMALLEST:
            urns.refill(urn, role.rows, role.types if role.urns else 1, rule_of(game, 0))
        else:
            _note_fault(game, vectors, lane, role, step, BAD_WEIGHT)
            return
    if done < lanes:
        _note_fault(game, vectors, done, role, step, RAISED)


@subroutine
def _note_fault(game: Any, vectors: Span, lane: int, role: Role, step: int, fault: int) -> None:
    learning, settings, urn = game.learning, game.learning[0], vectors + game.learning.urn[lane]
    settings.fault, settings.fault_step, settings.fault_lane = fault, step, lane
    settings.fault_key, settings.fault_group = learning.key[lane], learning.group[lane]
    settings.fault_chosen, settings.fault_payoff = learning.chosen[lane], learning.payoff[lane]
    settings.fault_weight = math.inf
    for weight in range(role.types):
        if not urns.weights_of(urn)[weight] >= 0:
            settings.fault_weight = urns.weights_of(urn)[weight]
    for row in range(role.rows):  # the slice plays on to its end, and must draw from a sound urn
        urn[row + 1] = like(game.before, vectors)[2 * lane * role.rows + row]
