"""Where a block of teams keeps its state. All urns lie in `balls`: run by run, and within a run player by player."""

from typing import NamedTuple

from tuisig.core.arrays import record
from tuisig.core.simd.spans import Span
from tuisig.rules.updates import LANES

DEALT = 256  # plays whose random numbers are made in one go: the first of each lane, then the second, and so on

PLAYER = record(
    first_urn="i8",  # in vectors from the start of her run
    rows="i8",  # vectors of weights in each urn, which has one more for its sums
    urns="i8",
    types="i8",
)
DEAL = record(
    key=("i8", DEALT),  # of the run's stream, moved on to the play's turn
    state=("u4", DEALT),
    first_urn=("u4", LANES),  # of the lane's run, in vectors
    heard=("u4", LANES),  # by the next player: the number of her urn
    wins=("i8", LANES),
)
DRAWS = record(chance=("f8", DEALT), urn=("u4", LANES), choice=("u4", LANES))


class Game(NamedTuple):
    settings: Span
    runs: Span
    players: Span
    balls: Span
    last_choices: Span  # [run, player]
    # Scratch space for the runs that are played side by side, one in each lane.
    going: Span  # the runs that have not stopped
    deal: Span
    draws: Span  # [player]
    # The learning rule's.
    learning: Span
    values: Span
    before: Span
