"""The loop that plays a block of signaling games."""

from collections.abc import Callable
from functools import cache

from tuisig.core.block import NEVER
from tuisig.core.compiling import inlined, kernel
from tuisig.core.simd.addresses import length_of
from tuisig.core.simd.vectors import as_vectors
from tuisig.models.signaling import any_rule, fixed, invention, training, turnover
from tuisig.models.signaling.dealing import deal_plays, seat
from tuisig.models.signaling.judging import may_stop
from tuisig.models.signaling.layout import DEALT, Game

# After an epoch, the runs that go on are packed into full lanes again. It must outlast the fetching of their urns.
EPOCH_STEPS_PER_AGENT = 128


@cache
def play_kernel(width: int, wide: bool, invents: bool, general: bool, renews: bool) -> Callable[[Game, int, int], bool]:
    """The kernel for vectors of one width, where fixed urns are one row or, if `wide`, several.

    Only a `general` one takes any rule, and only one that `renews` has turnover. The others compile sooner.
    """

    @kernel
    def play(game: Game, start: int, until: int) -> bool:
        """Takes all runs to a step. False means that `balls` must grow first, or that the rule has failed."""
        settings, vectors = game.settings[0], as_vectors(game.balls, width)
        message_rows = settings.message_rows if wide else 1
        action_rows = settings.action_rows if wide else 1
        may_end_early = settings.test_every != NEVER
        epoch = EPOCH_STEPS_PER_AGENT * max(settings.population, 4) if may_end_early else until - start
        goal, run, any_goes_on = min(start + epoch, until), 0, False
        while run < settings.runs:
            step = game.runs[run].steps
            if game.runs[run].converged or step >= goal:
                run, any_goes_on = run + 1, any_goes_on or not game.runs[run].converged
                if run == settings.runs and goal < until and any_goes_on:
                    goal, run, any_goes_on = min(goal + epoch, until), 0, False
                continue
            lanes = _gather(game, run)
            if invents and not _has_room(game, lanes):
                return False
            seat(game, lanes, goal - step)
            test_in = settings.test_every - (step - settings.links_since) % settings.test_every
            going, i = True, 0
            while going and step < goal:
                dealt_at, plays = step, min(goal - step, DEALT // lanes) * lanes
                deal_plays(game, step, plays)
                if not invents:
                    fixed.locate_urns(game, vectors, plays, message_rows, action_rows)
                for i in range(0, plays, lanes):
                    if invents:
                        if invention.play(game, i, lanes, action_rows):
                            going = _has_room(game, lanes)
                        if general:
                            training.learn_by_rule_file(game, i, lanes, step)
                    else:
                        fixed.draw(game, vectors, i, lanes, dealt_at, message_rows, action_rows)
                        if general:
                            any_rule.learn(game, vectors, i, lanes, step, message_rows, action_rows)
                        else:
                            fixed.learn(game, vectors, i, lanes, message_rows, action_rows)
                        if until - step <= settings.scored_steps:
                            fixed.score(game, i, lanes)
                    if renews:
                        turnover.renew(game, vectors, lanes, step)
                    step += 1
                    test_in -= 1
                    if test_in == 0:
                        test_in = settings.test_every
                        going &= _none_stops(game, lanes)
                    if not going:
                        break
            _leave(game, lanes, step, i)
        return not (general and game.learning[0].fault)

    return play


@inlined
def _gather(game: Game, first: int) -> int:
    """Fills the lanes with runs that are at the same step as the first."""
    lanes = 0
    for run in range(first, game.settings[0].runs):
        if game.runs[run].steps == game.runs[first].steps and not game.runs[run].converged:
            game.deal.run[lanes] = run
            lanes += 1
            if lanes == game.settings[0].lanes:
                break
    return lanes


@inlined
def _has_room(game: Game, lanes: int) -> bool:
    """Whether both partners in every lane could double their lexicons."""
    return bool(game.arena[0].used + 4 * lanes * game.arena[0].largest <= length_of(game, "balls"))


@inlined
def _none_stops(game: Game, lanes: int) -> bool:
    going = True
    for lane in range(lanes):
        if may_stop(game, game.deal.run[lane]):
            game.runs[game.deal.run[lane]].converged, going = True, False
    return going


@inlined
def _leave(game: Game, lanes: int, step: int, first: int) -> None:
    """Writes what the lanes hold back to their runs."""
    deal = game.deal
    for lane in range(lanes):
        run, i = game.runs[deal.run[lane]], first + lane
        run.steps = step
        run.wins += deal.wins[lane]
        run.sender, run.receiver = deal.sender[i] - deal.first_agent[i], deal.receiver[i] - deal.first_agent[i]
        run.state, run.said, run.action = deal.state[i], deal.said[lane], deal.action[lane]
        run.heard = deal.heard[lane] if game.settings[0].noise > 0 else run.said
        run.invented, run.known = deal.invented[lane], deal.known[lane]
