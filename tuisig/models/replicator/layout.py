"""The arrays of replicator dynamics.

A *decision* is one state's choice of a message, or one message's choice of an action. A *type* takes one option of
each decision of its population. The forms differ only in how they deal the decisions out to populations.

A *cell* is one option of one decision: first those of P[state, message], then those of Q[message, action].
Runs go side by side in the *lanes* of vectors, so the last axis of most arrays is the lane.
"""

from typing import NamedTuple

from tuisig.core.arrays import record
from tuisig.core.simd.spans import Span

POPULATION = record(first_type="i8", types="i8", first_decision="i8", end_decision="i8")
DECISION = record(first_cell="i8", options="i8", stride="i8")  # types `stride` apart differ by one option


class Arrays(NamedTuple):
    settings: Span
    runs: Span
    populations: Span
    decisions: Span
    shares: Span  # [vector of runs, type, lane]
    means: Span  # [vector of runs, cell, lane]; in the behavioural form, the same memory as `shares`
    prior: Span  # [state]
    costs: Span  # [message]
    stakes: Span  # [role, state, action]: the prior times the payoff, which for a sender is that above her lowest
    base_gains: Span  # [cell]: what an option earns whatever the other side does
    gains: Span  # working space, [cell, lane]: what each option earns
    fitness: Span  # working space, [type, lane]
    going: Span  # working space, [lane]: 1 for a run that has not stopped
