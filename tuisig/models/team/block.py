"""A block of teams: builds the kernel's arrays, and reads them."""

import math
from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np

from tuisig.core.arrays import Columns, Integers, Reals, zeros
from tuisig.core.block import DECIMALS
from tuisig.core.kernel_block import KernelBlock
from tuisig.core.snapshot import Snapshot
from tuisig.models.team.kernel import play_kernel
from tuisig.models.team.layout import DEAL, DRAWS, PLAYER, Game
from tuisig.models.team.measures import Survey, measure
from tuisig.models.team.parameters import Team
from tuisig.models.team.snapshot import Play, TeamSnapshot
from tuisig.rules import urns
from tuisig.rules.blocks import apply_rule, raise_fault, rule_arrays


class TeamBlock(KernelBlock[Team]):
    run_fields: ClassVar = {"wins": "i8", "last_state": "i8"}
    derived_settings: ClassVar = {
        **dict.fromkeys(("players", "width", "run_vectors", "numbers_per_play"), "i8"),
        "piles_up": "?",
        "reward": "f8",
    }
    state_arrays = ("balls", "values", "last_choices")

    arrays: Game
    survey: Survey
    _surveyor = staticmethod(measure)

    def _allocate(self) -> Game:
        p, runs = self.parameters, len(self.runs)
        most_types = max(p.states, p.messages)
        width = self._width = urns.width_for(most_types)
        self._player = play_kernel(width, most_types > width)
        players, new_run = zeros(len(p.players), PLAYER), np.zeros(0)
        for index, player in enumerate(p.players):
            rows = math.ceil(player.types / width)
            players[index] = (len(new_run) // width, rows, player.urns, player.types)
            each = p.content / player.types if p.rule == "bush_mosteller" else p.initial_balls
            new_run = np.append(new_run, urns.packed(np.full((player.urns, player.types), each), rows, width))
        balls = zeros(runs * len(new_run))
        balls.reshape(runs, -1)[:] = new_run
        heard, passed_on, usage = np.zeros((3, p.messages**p.senders))
        self.survey = Survey(np.zeros((runs, p.states)), heard, passed_on, usage)
        return Game(
            settings=self.settings,
            runs=self.progress,
            players=players,
            balls=balls,
            last_choices=zeros(runs * len(players), np.int64),
            going=zeros(runs, np.int64),
            deal=zeros(1, DEAL),
            draws=zeros(len(players), DRAWS),
            **rule_arrays(p, len(balls), most_types),
        )

    def _apply(self, p: Team) -> dict[str, Any]:
        apply_rule(self.arrays, p)
        piles_up = p.rule == "roth_erev" and p.beta == p.gamma == p.forgetting == 0  # which has a shorter way
        return {
            "players": len(p.players),
            "width": self._width,
            "run_vectors": len(self.arrays.balls) // len(self.runs) // self._width,
            "numbers_per_play": 1 + len(p.players),
            "piles_up": piles_up,
            "reward": p.alpha if piles_up else 0,
        }

    def _attend(self) -> None:
        raise_fault(self)

    def _weights(self, player: int) -> Reals:
        """[run, urn, type], as a view."""
        first_urn, rows, urn_count, types = self.arrays.players[player].item()
        vectors = self.arrays.balls.reshape(len(self.runs), -1, self._width)
        hers = vectors[:, first_urn : first_urn + urn_count * (rows + 1)].reshape(len(self.runs), urn_count, -1)
        weights: Reals = hers[:, :, self._width : self._width + types]  # each urn starts with its vector of sums
        return weights

    def _urn_used(self, player: int, state: Any, choices: Sequence[Any]) -> Any:
        """Given the choices before hers. It takes numbers or arrays."""
        p = self.parameters
        if player < p.senders:
            return state
        if player == p.senders:
            return np.ravel_multi_index(tuple(choices[:player]), [p.messages] * p.senders)
        return choices[player - 1]

    def _code(self) -> Integers:
        """[run, state, player]: the likeliest choice, given those before it."""
        states = np.arange(self.parameters.states)[None]
        choices: list[Integers] = []
        for player in range(len(self.arrays.players)):
            likeliest = self._weights(player).argmax(axis=2)
            choices.append(np.take_along_axis(likeliest, self._urn_used(player, states, choices), axis=1))
        return np.stack(choices, axis=2)

    def tables(self) -> dict[str, Columns]:
        return {"code": {"code": self._code(), "success": self.survey.success.round(DECIMALS)}}

    def _snapshot(self, snapshot: Snapshot, agents: Sequence[int] | None, run: int) -> TeamSnapshot:
        players = range(len(self.arrays.players))
        state = int(self.progress["last_state"][run])
        choices = tuple(self.arrays.last_choices.reshape(len(self.runs), -1)[run].tolist())
        used = tuple(int(self._urn_used(player, state, choices)) for player in players)
        return TeamSnapshot(
            **vars(snapshot),
            urns=tuple(self._weights(player)[run].copy() for player in players),
            code=self._code()[run],
            success=self.survey.success[run].copy(),
            play=Play(state, used, choices) if snapshot.step else None,
        )
