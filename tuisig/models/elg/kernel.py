"""The loop that runs a block of Evolutionary Language Games."""

from collections.abc import Callable
from functools import cache

from tuisig.core.arrays import Record
from tuisig.core.compiling import inlined, kernel, subroutine
from tuisig.core.simd.addresses import part_of
from tuisig.core.streams import random_bits
from tuisig.models.elg import pool
from tuisig.models.elg.births import make_blank
from tuisig.models.elg.chance import next_below
from tuisig.models.elg.fitness import (
    TOLERANCE,
    fitness_among_neighbours,
    is_absorbed,
    mean_fitness_among_all,
    renew_ceiling,
    share_of_network_fitness,
)
from tuisig.models.elg.layout import Game, Shape, shape_of
from tuisig.models.elg.teaching import inherit, teach, try_copying
from tuisig.population.membership import NOBODY, leaver

CEILING_SLACK = 0.06  # once drift has added this share, rejected teachers cost more than a new ceiling


@cache
def lesson_kernel(objects: int, wide: bool, is_plain: bool, has_turnover: bool) -> Callable[[Game, int, int], bool]:
    """The kernel for matrices whose rows are one vector or, if `wide`, several.

    A plain game has one lesson to a step, on the complete network. With 0 `objects` it serves any number of them.
    """

    @kernel
    def run_lessons(block: Game, start: int, until: int) -> bool:
        settings = block.settings[0]
        shape = shape_of(settings, objects, wide, is_plain)
        for index in range(settings.runs):
            game = part_of(block, index)
            run = game.runs[0]
            if run.tracks_network != settings.tracks_network:  # the stop rule may have been edited
                _sum_network_fitness(game, shape)
            step, key = run.steps, run.key
            next_test = step - step % settings.test_every + settings.test_every
            while step < until and not run.converged:
                if step & (settings.rebuild_every - 1) == 0 or step == settings.links_since:
                    _rebuild(game, shape)
                is_tested = step + 1 == next_test
                leaving = NOBODY
                if has_turnover:
                    leaving = leaver(key, step, settings.turnover, game.learners, 0, settings.learners)
                # The last lesson of a slice is always given, so that there is one to show.
                if step + 1 == until or leaving != NOBODY or not _skip_if_idle(game, shape, is_tested):
                    _give_lessons(game, shape, step, is_tested or step + 1 == until)
                    if has_turnover and leaving != NOBODY:
                        _bring_newcomer(game, shape, leaving)
                    if is_tested:
                        run.converged = _may_stop(game, shape)
                if is_tested:
                    next_test += settings.test_every
                step += 1
            run.steps = step
        return True

    return run_lessons


@inlined
def _skip_if_idle(game: Game, shape: Shape, is_tested: bool) -> bool:
    """A lesson is idle if all speak one language that it would copy, whoever taught whom, and the run goes on."""
    settings, anyone = game.settings[0], game.agents[0]
    if game.languages[anyone.language].speakers < settings.agents or settings.evolves or shape.by_generation:
        return False
    if is_tested and _may_stop(game, shape):
        return False
    if not try_copying(game, anyone.language, settings.kept_rounds, anyone.hazard):
        return False
    game.runs[0].ostensions += anyone.k_learn * anyone.teachers * settings.ostensions_per_round
    return True


@inlined
def _give_lessons(game: Game, shape: Shape, step: int, may_be_last: bool) -> None:
    """All of a step's students learn from the population as it was before."""
    settings, run = game.settings[0], game.runs[0]
    students = settings.students if shape.by_generation else 1
    for turn in range(students):
        run.stream = random_bits(run.key, step * students + turn)
        run.student = turn if shape.by_generation else next_below(run, settings.agents)
        teach(game, shape, run.student, game.successors[turn])
    for turn in range(students):
        student = turn if shape.by_generation else run.student
        agent, successor = game.agents[student], game.successors[turn]
        if may_be_last:
            run.changed = agent.learns and not pool.is_equal(game, shape, agent.language, successor.language)
        if agent.learns:
            _replace(game, shape, student, successor)
        else:
            pool.release(game, successor.language)


@subroutine
def _bring_newcomer(game: Game, shape: Shape, leaving: int) -> None:
    make_blank(game, shape, game.successors[0])
    _replace(game, shape, leaving, game.successors[0])
    game.agents[leaving].is_newcomer = True


@inlined
def _replace(game: Game, shape: Shape, agent: int, successor: Record) -> None:
    """Puts a successor in an agent's place, and keeps the sums up to date."""
    settings, run = game.settings[0], game.runs[0]
    old, new = game.agents[agent].language, successor.language
    tracks_network = shape.on_network and settings.tracks_network
    if old != new and tracks_network:
        run.network_fitness -= share_of_network_fitness(game, shape, agent)
    game.agents[agent].language = new
    if settings.evolves:
        inherit(game.agents[agent], successor)
    if old != new:
        if tracks_network:
            run.network_fitness += share_of_network_fitness(game, shape, agent)
        pool.move_in_sums(game, shape, old, new)
        run.drift += settings.optimum * settings.per_other  # all that one agent can add to a fitness, or take
        if run.drift - run.drift_at_ceiling > CEILING_SLACK * run.ceiling:
            renew_ceiling(game, shape)
    pool.release(game, old)


@subroutine
def _rebuild(game: Game, shape: Shape) -> None:
    """Clears the rounding errors that running sums gather."""
    pool.rebuild_sums(game, shape)
    renew_ceiling(game, shape)
    _sum_network_fitness(game, shape)


@subroutine
def _sum_network_fitness(game: Game, shape: Shape) -> None:
    settings, run = game.settings[0], game.runs[0]
    run.tracks_network = settings.tracks_network
    run.network_fitness = 0
    if settings.tracks_network:
        for agent in range(settings.agents):
            run.network_fitness += fitness_among_neighbours(game, shape, agent)


@inlined
def _may_stop(game: Game, shape: Shape) -> bool:
    settings = game.settings[0]
    if settings.stop_absorbed:
        return is_absorbed(game, shape)
    run = game.runs[0]
    mean = run.network_fitness / settings.agents if shape.on_network else mean_fitness_among_all(game, shape)
    return bool(mean >= settings.target - TOLERANCE)
