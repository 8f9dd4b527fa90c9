"""Parameters and measures of teams: Barrett's syntactic games, and Skyrms's chains."""

import math
from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from pydantic import Field

from tuisig.core.game import States
from tuisig.core.keys import About, Choice, Conflict, NotTruth
from tuisig.core.parameters import Measure, Parameters, Size, Table
from tuisig.core.words import word_name
from tuisig.rules.keys import Learning, Rule

MOST_URNS = 4096  # of the player who hears all senders


class Player(NamedTuple):
    name: str
    urns: int  # one for each thing that she may see or hear
    types: int  # of ball in each: messages, or actions


def _spell_code(p: "Team", stored: dict[str, Any]) -> dict[str, Any]:
    import numpy as np

    code = stored["code"]
    words = [" ".join(map(word_name, p.words_of(choices))) for choices in code.tolist()]
    return {
        "state": np.arange(1, p.states + 1),
        "words": np.array(words, object),
        "action": code[:, -1] + 1,
        "success": stored["success"],
    }


class Lineup(Parameters):
    """Who plays. The players are numbered in the order of play: senders, relays, and the receiver."""

    states: States = 4
    senders: Annotated[int, Field(ge=1, le=32), NotTruth, About("Players who see the state.")] = 2
    messages: Annotated[Size, About("Messages that each sender and each relay has, m.")] = 2
    relays: Annotated[
        int, Field(ge=0, le=32), NotTruth, About("Players who pass one message on, between senders and receiver.")
    ] = 0

    @property
    def players(self) -> list[Player]:
        players = [Player(name, self.states, self.messages) for name in _names("sender", self.senders)]
        heard = self.messages**self.senders
        for name in _names("relay", self.relays):
            players.append(Player(name, heard, self.messages))
            heard = self.messages
        return [*players, Player("receiver", heard, self.states)]

    @property
    def capacity(self) -> int:
        """The most states that can get across."""
        return min(self.states, self.players[-1].urns)

    def word(self, player: int, message: int) -> int:
        """Each player has words of her own, so that their names tell who spoke."""
        return player * self.messages + message

    def words_of(self, choices: Sequence[int]) -> list[int]:
        """Of all players' choices, less the last, which is an action."""
        return [self.word(player, message) for player, message in enumerate(choices[:-1])]

    def words_heard(self, player: int, urn: int) -> list[int]:
        """What makes a relay or the receiver use an urn. The senders' messages are its digits, in base m."""
        if player > self.senders:
            return [self.word(player - 1, urn)]
        places = reversed(range(self.senders))
        return [self.word(sender, urn // self.messages**place % self.messages) for sender, place in enumerate(places)]

    def check(self) -> None:
        if self.messages**self.senders > MOST_URNS:
            need = f"whoever hears the senders needs {self.messages}^{self.senders} urns"
            raise Conflict("senders", f"{need}, and the limit is {MOST_URNS:,}. Use fewer senders or messages")
        super().check()


def _names(role: str, count: int) -> list[str]:
    return [role] if count == 1 else [f"{role} {number + 1}" for number in range(count)]


class Team(Learning, Lineup):
    model: Annotated[Literal["team"], Choice, About("Teams of senders, and chains of relays.")] = "team"
    rule: Rule = "roth_erev"

    all_measures: ClassVar = (
        Measure("success_rate", "Share of all plays so far that succeeded.", "real", lambda p: (0, 1)),
        Measure("expected_success", "Exact chance that the next play succeeds.", "real", lambda p: (0, 1)),
        Measure(
            "information",
            "Bits about the state in what reaches the receiver.",
            "real",
            lambda p: (0, math.log2(max(p.capacity, 2))),
            is_traced=True,
        ),
    )
    tables: ClassVar = (
        Table("code", "For each state, the likeliest words and action, and the chance of success.", _spell_code),
    )

    @property
    def step_name(self) -> str:
        return "play"

    @property
    def headline(self) -> str:
        return "expected_success"

    @property
    def steps_between_tests(self) -> int:
        return 100

    @property
    def step_nanoseconds(self) -> float:
        per_player = 12 if self.rule_file else 3
        return sum(per_player + player.types / 4 for player in self.players)

    @property
    def side_by_side(self) -> int:
        return 16

    @property
    def run_bytes(self) -> int:
        numbers = sum(player.urns * (player.types + 16) for player in self.players)
        return 1000 + 8 * numbers * (2 if self.rule_file else 1)  # a rule file has its values too
