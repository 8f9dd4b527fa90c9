"""The loop that plays a block of teams. Each stage of a play is done for all lanes, which the processor overlaps."""

from collections.abc import Callable
from functools import cache

import numpy as np

from tuisig.core.compiling import inlined, kernel, subroutine
from tuisig.core.simd.spans import Span
from tuisig.core.simd.vectors import as_vectors
from tuisig.core.streams import GOLDEN, uniform
from tuisig.models.team.layout import DEALT, Game
from tuisig.rules import urns
from tuisig.rules.updates import LANES, Role, learn


@cache
def play_kernel(width: int, wide: bool) -> Callable[[Game, int, int], bool]:
    """The kernel for vectors of one width, where an urn's weights are one vector or, if `wide`, several."""

    @kernel
    def play(game: Game, start: int, until: int) -> bool:
        """Takes the runs that have not stopped from one step to another. False means that the rule has failed."""
        vectors, going = as_vectors(game.balls, width), 0
        for run in range(game.settings[0].runs):
            game.going[going] = run
            going += not game.runs[run].converged
        for first in range(0, going, LANES):
            runs, lanes = game.going + first, min(going - first, LANES)
            turns = min(DEALT // lanes, until - start)
            _seat(game, runs, lanes, turns)
            for dealt_at in range(start, until, turns):
                _deal(game, dealt_at, turns * lanes)
                for turn in range(min(turns, until - dealt_at)):
                    states = game.deal.state + turn * lanes
                    _choose(game, vectors, states, turn * lanes, lanes, wide)
                    if game.settings[0].piles_up:
                        _pile_up(game, vectors, states, lanes)
                    else:
                        _learn(game, vectors, states, lanes, dealt_at + turn, wide)
            _leave(game, runs, lanes, until, (until - start - 1) % turns)
        return not game.learning[0].fault

    return play


@subroutine
def _seat(game: Game, runs: Span, lanes: int, turns: int) -> None:
    """Gives each run a lane."""
    settings, deal = game.settings[0], game.deal
    for lane in range(lanes):
        key = game.learning.key[lane] = game.runs[runs[lane]].key
        deal.first_urn[lane] = runs[lane] * settings.run_vectors
        deal.wins[lane] = 0
        for turn in range(turns):
            deal.key[turn * lanes + lane] = key + turn * settings.numbers_per_play * GOLDEN


@subroutine
def _deal(game: Game, step: int, plays: int) -> None:
    """A play's random numbers are one for the state, and then one for each player."""
    settings, deal = game.settings[0], game.deal
    position, states = step * settings.numbers_per_play, settings.states
    for i in range(plays):
        deal.state[i] = np.int32(uniform(deal.key[i], position) * states)
    for player in range(settings.players):
        chances = (game.draws + player).chance
        for i in range(plays):
            chances[i] = uniform(deal.key[i], position + 1 + player)


@inlined
def _choose(game: Game, vectors: Span, states: Span, dealt: int, lanes: int, wide: bool) -> None:
    """Each player in turn draws from her urn for what she sees or hears."""
    settings, deal = game.settings[0], game.deal
    for player in range(settings.players):
        draws, first_urn = game.draws + player, game.players[player].first_urn
        rows = game.players[player].rows if wide else 1
        cues = states if player < settings.senders else deal.heard
        # A later sender's message is one more digit of what is heard. Anyone else's takes its place.
        base = settings.messages if 0 < player < settings.senders else 0
        for lane in range(lanes):
            urn = deal.first_urn[lane] + first_urn + cues[lane] * (rows + 1)
            choice = urns.draw(vectors + urn, rows, draws.chance[dealt + lane])
            draws.urn[lane], draws.choice[lane] = urn, choice
            deal.heard[lane] = deal.heard[lane] * base + choice


@inlined
def _pile_up(game: Game, vectors: Span, states: Span, lanes: int) -> None:
    """Plain Roth-Erev. Adding no balls after a failure costs less than leaving its lane out."""
    players, reward = game.settings[0].players, game.settings[0].reward
    actions = (game.draws + (players - 1)).choice
    for lane in range(lanes):
        won = actions[lane] == states[lane]
        game.deal.wins[lane] += won
        balls = reward if won else 0.0
        for player in range(players):
            draws = game.draws + player
            urns.pile_on(vectors + draws.urn[lane], draws.choice[lane], balls)


@inlined
def _learn(game: Game, vectors: Span, states: Span, lanes: int, step: int, wide: bool) -> None:
    """Any other rule."""
    learning, receiver = game.learning, game.settings[0].players - 1
    actions = (game.draws + receiver).choice
    for lane in range(lanes):
        won = actions[lane] == states[lane]
        game.deal.wins[lane] += won
        learning.payoff[lane] = 1.0 if won else 0.0
    for index in range(receiver + 1):
        player, draws = game.players[index], game.draws + index
        for lane in range(lanes):
            learning.urn[lane], learning.chosen[lane] = draws.urn[lane], draws.choice[lane]
            learning.first_urn[lane] = game.deal.first_urn[lane] + player.first_urn
        role = Role(player.rows if wide else 1, player.types, player.urns, index < receiver, index)
        learn(game, vectors, lanes, role, step)


@subroutine
def _leave(game: Game, runs: Span, lanes: int, step: int, last_turn: int) -> None:
    """Writes what the lanes hold back to their runs."""
    players = game.settings[0].players
    for lane in range(lanes):
        run = game.runs[runs[lane]]
        run.steps = step
        run.wins += game.deal.wins[lane]
        run.last_state = game.deal.state[last_turn * lanes + lane]
        for player in range(players):
            game.last_choices[runs[lane] * players + player] = (game.draws + player).choice[lane]
