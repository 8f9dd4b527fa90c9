"""A signaling game between a person and a learner."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from tuisig.analysis.tables import write_csv
from tuisig.core.arrays import Integers, Reals
from tuisig.core.block import open_block
from tuisig.core.case import Case
from tuisig.core.parameters import Parameters
from tuisig.core.words import word_name
from tuisig.errors import InputError
from tuisig.models.signaling.parameters import Signaling
from tuisig.models.signaling.view.game.things import THINGS
from tuisig.rules.plain import Learner

PAIRS = 1000
MOST_PLAYS = 1000
LEFT_OUT = (
    "invention",
    "noise",
    "payoff",
    "receiver_payoff",
    "costs",
    "inhibit",
    "groups",
    "turnover",
    "changes",
    "stop",
)


class Play(NamedTuple):
    state: int
    message: int
    action: int

    @property
    def success(self) -> bool:
        return self.state == self.action


def default_game(overrides: dict[str, Any]) -> dict[str, Any]:
    """The reward is large, so that the partner learns within the game. Another rule keeps its own defaults."""
    partner = {} if "rule" in overrides else {"rule": "roth_erev", "alpha": 3}
    return {"model": "signaling", "network": "pair", "max_steps": 40, **partner}


def check_playable(p: Parameters) -> None:
    """The simulated pairs must play the very game that the person does."""
    assert isinstance(p, Signaling)
    if p.network != "pair":
        raise InputError("network: `tuisig play` is a game for two. Set network: pair.")
    for key in LEFT_OUT:
        if key in p.departures():
            raise InputError(f"{key}: `tuisig play` is the plain game with fixed words. Leave this key out.")
    for key in "states", "messages":
        if not 2 <= getattr(p, key) <= len(THINGS):
            raise InputError(f"{key}: `tuisig play` has room for 2 to {len(THINGS)}; found {getattr(p, key)}.")
    if p.max_steps > MOST_PLAYS:
        raise InputError(f"max_steps: {p.max_steps:,} plays are over the limit of {MOST_PLAYS:,}. Try --plays 40.")


def simulated_scores(case: Case) -> Integers:
    """[pair]: the successes of two learners in as many plays."""
    block = open_block(case, range(PAIRS))
    block.advance(case.parameters.max_steps)
    rates = block.measure()[:, [measure.name for measure in case.measures].index("success_rate")]
    return (rates * case.parameters.max_steps).round().astype(np.int64)


@dataclass
class Game:
    parameters: Signaling
    is_sender: bool  # the person
    random: np.random.Generator
    plays: list[Play] = field(default_factory=list)

    def __post_init__(self) -> None:
        p = self.parameters
        urns, types = (p.messages, p.states) if self.is_sender else (p.states, p.messages)
        self.partner = Learner(p, urns, types, sender=not self.is_sender)
        self._deal()

    @property
    def is_over(self) -> bool:
        return len(self.plays) == self.parameters.max_steps

    @property
    def score(self) -> int:
        return sum(play.success for play in self.plays)

    @property
    def choices(self) -> int:
        return self.parameters.messages if self.is_sender else self.parameters.states

    def choose(self, choice: int) -> None:
        """The person answers the prompt, and the partner learns from the outcome."""
        if self.is_sender:
            play = Play(self._state, choice, self._draw(self.partner.weights[choice]))
            urn, drawn = play.message, play.action
        else:
            play = Play(self._state, self.prompt, choice)
            urn, drawn = play.state, play.message
        self.partner.learn(urn, drawn, float(play.success), self.random.random())
        self.plays.append(play)
        self._deal()

    def _deal(self) -> None:
        """The prompt is the state that the person sees, or the message that she hears."""
        self._state = self._draw(np.array(self.parameters.prior or [1.0] * self.parameters.states))
        self.prompt = self._state if self.is_sender else self._draw(self.partner.weights[self._state])

    def _draw(self, weights: Reals) -> int:
        return int(self.random.choice(len(weights), p=weights / weights.sum()))

    def habits(self) -> tuple[Reals, Reals]:
        """[state, message] and [message, action]: the partner's urns, and the person's choices.

        Her later choices count for more, as she too has been learning.
        """
        hers = np.zeros(self.partner.weights.shape[::-1])
        for number, play in enumerate(self.plays, 1):
            hers[(play.state, play.message) if self.is_sender else (play.message, play.action)] += number**2
        return (hers, self.partner.weights) if self.is_sender else (self.partner.weights, hers)

    def save(self, path: Path) -> None:
        rows = [
            {
                "play": number,
                "role": "sender" if self.is_sender else "receiver",
                "state": THINGS[play.state].name,
                "message": word_name(play.message),
                "action": THINGS[play.action].name,
                "success": int(play.success),
            }
            for number, play in enumerate(self.plays, 1)
        ]
        write_csv(path, list(rows[0]), rows)
