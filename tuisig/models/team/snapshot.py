"""What a team looks like at one step. Players are in the order of play: senders, relays, and the receiver."""

from dataclasses import dataclass
from typing import NamedTuple

from tuisig.core.arrays import Integers, Reals
from tuisig.core.snapshot import Snapshot
from tuisig.models.team.parameters import Team


class Play(NamedTuple):
    state: int
    urns: tuple[int, ...]  # that each player drew from
    choices: tuple[int, ...]  # each player's message, and last the action

    @property
    def succeeded(self) -> bool:
        return self.choices[-1] == self.state


@dataclass(frozen=True, repr=False)
class TeamSnapshot(Snapshot):
    parameters: Team
    urns: tuple[Reals, ...]  # each player's weights, as [what she sees or hears, message or action]
    code: Integers  # [state, player]: her likeliest choice, if those before her have made theirs
    success: Reals  # [state]: the exact chance that a play in it succeeds
    play: Play | None  # the last one
