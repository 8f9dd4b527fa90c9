"""The loop that runs a block of Evolutionary Language Games."""

import math
from collections.abc import Callable
from functools import cache

from tuisig.core.arrays import Record
from tuisig.core.compiling import inlined, kernel, subroutine
from tuisig.core.simd.spans import spans
from tuisig.core.simd.vectors import lanes_below, uniforms, where
from tuisig.core.streams import random_bits
from tuisig.models.elg import pool
from tuisig.models.elg.chance import below, chance, compiled_hazard, take
from tuisig.models.elg.fitness import (
    TOLERANCE,
    among_neighbours,
    is_absorbed,
    lower_ceiling,
    mean_among_all,
    share_of_network_fitness,
)
from tuisig.models.elg.layout import WIDTH, Game, Shape, matrix, of_run, shape_of
from tuisig.models.elg.teaching import inherit, is_copied, teach

SLACK = 0.06  # of the ceiling: beyond this, rejected teachers cost more than working it out again


@kernel
def start(arrays: Game) -> None:
    """Gives every agent a random matrix."""
    block = spans(arrays)
    settings = block.settings[0]
    shape = shape_of(settings, True)
    for index in range(settings.runs):
        game = of_run(block, index)
        run = game.runs[0]
        run.random = random_bits(run.key, -1)
        run.quiet = -math.log(chance(run))
        run.spare = settings.slots
        for slot in range(settings.slots):
            game.spare[slot] = settings.slots - 1 - slot
        for slot in range(settings.agents):
            counts = matrix(game, shape, slot)[0]
            for row in range(shape.objects):
                for chunk in range(shape.chunks):
                    is_signal = lanes_below(counts, settings.signals - chunk * WIDTH)
                    counts[row * shape.chunks + chunk] = where(is_signal, uniforms(take(run, WIDTH)), 0.0)
            agent = game.agents[slot]
            agent.language, agent.k_learn, agent.teachers = (
                pool.admit(game, shape, slot, 0),
                settings.k_learn,
                settings.teachers,
            )
            agent.p_mutation, agent.hazard = settings.p_mutation, compiled_hazard(settings.p_mutation)
            game.languages[slot].speakers = 1
        pool.rebuild_sums(game, shape)


@cache
def lesson_kernel(wide: bool) -> Callable[[Game, int], None]:
    """The kernel for matrices whose rows are one vector or, if `wide`, several."""

    @kernel
    def run_lessons(arrays: Game, until: int) -> None:
        block = spans(arrays)
        settings = block.settings[0]
        shape = shape_of(settings, wide)
        students = settings.agents if settings.update_generation else 1
        for index in range(settings.runs):
            game = of_run(block, index)
            run = game.runs[0]
            step = run.steps
            test_in = settings.test_every - step % settings.test_every
            while step < until and not run.converged:
                if step & (settings.rebuild_every - 1) == 0 or step == settings.links_since:
                    _rebuild(game, shape)
                # The last step is always played out, so that there is a lesson to show.
                if step + 1 == until or not _is_idle(game, students):
                    for pupil in range(students):
                        run.random = random_bits(run.key, step * students + pupil)
                        run.student = pupil if settings.update_generation else below(run, settings.agents)
                        teach(game, shape, run.student, game.pupils[pupil])
                    for pupil in range(students):
                        _replace(game, shape, pupil if settings.update_generation else run.student, game.pupils[pupil])
                step += 1
                test_in -= 1
                if test_in == 0:
                    test_in = settings.test_every
                    run.converged = _may_stop(game, shape)
            run.steps = step

    return run_lessons


@inlined
def _is_idle(game: Game, students: int) -> bool:
    """Whether all speak one language that this lesson would copy, whoever taught whom."""
    settings, anyone = game.settings[0], game.agents[0]
    if game.languages[anyone.language].speakers < settings.agents or settings.evolves or students > 1:
        return False
    rounds = anyone.k_learn * anyone.teachers
    if not is_copied(game, anyone.language, 1 if settings.retain_last else rounds, anyone.hazard):
        return False
    game.runs[0].ostensions += rounds * settings.steps_per_round
    return True


@inlined
def _replace(game: Game, shape: Shape, student: int, pupil: Record) -> None:
    settings, run = game.settings[0], game.runs[0]
    old, new = game.agents[student].language, pupil.language
    run.changed = old != new
    if old != new and settings.tracks_network:
        run.network_fitness -= share_of_network_fitness(game, shape, student)
    game.agents[student].language = new
    if settings.evolves:
        inherit(game.agents[student], pupil)
    if old != new:
        if settings.tracks_network:
            run.network_fitness += share_of_network_fitness(game, shape, student)
        pool.add_to_sums(game, shape, old, -1.0)
        pool.add_to_sums(game, shape, new, 1.0)
        run.drift += settings.optimum * settings.per_other  # all that one agent can add to a fitness, or take
        if run.drift - run.ceiling_drift > SLACK * run.ceiling:
            lower_ceiling(game, shape)
    pool.release(game, old)


@subroutine
def _rebuild(game: Game, shape: Shape) -> None:
    """Clears the rounding errors that running sums gather."""
    pool.rebuild_sums(game, shape)
    lower_ceiling(game, shape)
    game.runs[0].network_fitness = 0
    for agent in range(game.settings[0].agents * game.settings[0].tracks_network):
        game.runs[0].network_fitness += among_neighbours(game, shape, agent)


@inlined
def _may_stop(game: Game, shape: Shape) -> bool:
    settings = game.settings[0]
    if settings.stop_absorbed:
        return is_absorbed(game, shape)
    mean = game.runs[0].network_fitness / settings.agents if settings.stores_links else mean_among_all(game, shape)
    return bool(mean >= settings.target - TOLERANCE)
