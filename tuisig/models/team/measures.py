"""The measures of a team, from the exact chances of each way that a state can take to the receiver."""

import math
from typing import NamedTuple

from tuisig.core.compiling import inlined, kernel
from tuisig.core.kernel_block import Rows
from tuisig.core.simd.spans import Span
from tuisig.core.tallies import clear, surprise
from tuisig.models.team.layout import Game


class Survey(NamedTuple):
    success: Span  # [run, state]: the chance that a play in this state succeeds
    # Scratch space, by the urn of the player who hears next.
    heard: Span  # the chance that she uses it, in the state in hand
    passed_on: Span
    usage: Span  # the same for the receiver, over all states


@kernel
def measure(game: Game, survey: Survey, rows: Rows) -> bool:
    states, receiver = game.settings[0].states, game.settings[0].players - 1
    urns = game.players[receiver].urns
    for run in range(game.settings[0].runs):
        if not rows.wanted[run]:
            continue
        clear(survey.usage, urns)
        all_success = entropy_given_state = entropy = 0.0
        for state in range(states):
            _follow(game, survey, run, state)
            success = 0.0
            for urn in range(urns):
                success += survey.heard[urn] * _chance(game, run, receiver, urn, state)
                survey.usage[urn] += survey.heard[urn] / states
                entropy_given_state += surprise(survey.heard[urn]) / states
            survey.success[run * states + state] = success
            all_success += success
        for urn in range(urns):
            entropy += surprise(survey.usage[urn])
        row, progress = rows.measured[run], game.runs[run]
        row.success_rate = progress.wins / progress.steps if progress.steps else math.nan
        row.expected_success = all_success / states
        row.information = max(entropy - entropy_given_state, 0.0)
    return True


@inlined
def _follow(game: Game, survey: Survey, run: int, state: int) -> None:
    """Leaves in `heard` the chance that the receiver uses each of his urns in this state."""
    senders, messages = game.settings[0].senders, game.settings[0].messages
    survey.heard[0] = 1.0
    urns = 1
    for player in range(game.settings[0].players - 1):
        is_sender = player < senders
        next_urns = urns * messages if is_sender else messages
        clear(survey.passed_on, next_urns)
        for urn in range(urns):
            cue = state if is_sender else urn
            first = urn * messages if is_sender else 0
            for message in range(messages):
                survey.passed_on[first + message] += survey.heard[urn] * _chance(game, run, player, cue, message)
        urns = next_urns
        for urn in range(urns):
            survey.heard[urn] = survey.passed_on[urn]


@inlined
def _chance(game: Game, run: int, player: int, urn: int, choice: int) -> float:
    """An urn's weights follow its total, which ends its vector of sums."""
    settings, layout = game.settings[0], game.players[player]
    weights = (run * settings.run_vectors + layout.first_urn + urn * (layout.rows + 1) + 1) * settings.width
    return float(game.balls[weights + choice] / game.balls[weights - 1])
