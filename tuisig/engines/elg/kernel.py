"""The loop that runs a block of Evolutionary Language Games."""

import math
from collections.abc import Callable
from functools import cache

from tuisig.engines.compiling import inlined, kernel, subroutine
from tuisig.engines.elg import pool
from tuisig.engines.elg.chance import below, chance, compiled_hazard, take
from tuisig.engines.elg.fitness import (
    TOLERANCE,
    among_neighbours,
    is_absorbed,
    lower_ceiling,
    mean_among_all,
    share_of_network_fitness,
)
from tuisig.engines.elg.layout import WIDTH, Game, Shape, matrix, of_run, shape_of
from tuisig.engines.elg.teaching import inherit, is_copied, teach
from tuisig.engines.spans import Record, spans
from tuisig.engines.streams import uniforms, word
from tuisig.engines.vectors import lanes_below, where

SLACK = 0.06  # of the ceiling: beyond this, rejected teachers cost more than working it out again


@kernel
def start(arrays: Game, stream: int, first: int) -> None:
    """Gives every agent a random matrix."""
    block = spans(arrays)
    rules = block.rules[0]
    shape = shape_of(rules, True)
    for index in range(rules.runs):
        game = of_run(block, index)
        run = game.runs[0]
        run.key = word(stream, first + index)
        run.random = word(run.key, -1)
        run.quiet = -math.log(chance(run))
        run.spare = rules.slots
        for slot in range(rules.slots):
            game.spare[slot] = rules.slots - 1 - slot
        for slot in range(rules.agents):
            counts = matrix(game, shape, slot)[0]
            for row in range(shape.objects):
                for chunk in range(shape.chunks):
                    is_signal = lanes_below(counts, rules.signals - chunk * WIDTH)
                    counts[row * shape.chunks + chunk] = where(is_signal, uniforms(take(run, WIDTH)), 0.0)
            agent = game.agents[slot]
            agent.language, agent.k_learn, agent.teachers = (
                pool.admit(game, shape, slot, 0),
                rules.k_learn,
                rules.teachers,
            )
            agent.p_mutation, agent.hazard = rules.p_mutation, compiled_hazard(rules.p_mutation)
            game.languages[slot].speakers = 1
        pool.rebuild_sums(game, shape)


@cache
def teacher(wide: bool) -> Callable[[Game, int], None]:
    """The kernel for matrices whose rows are one vector or, if `wide`, several."""

    @kernel
    def run_lessons(arrays: Game, until: int) -> None:
        block = spans(arrays)
        rules = block.rules[0]
        shape = shape_of(rules, wide)
        students = rules.agents if rules.update_generation else 1
        for index in range(rules.runs):
            game = of_run(block, index)
            run = game.runs[0]
            step = run.steps
            test_in = rules.test_every - step % rules.test_every
            while step < until and not run.converged:
                if step & (rules.rebuild_every - 1) == 0 or step == rules.links_since:
                    _rebuild(game, shape)
                # The last step is always played out, so that there is a lesson to show.
                if step + 1 == until or not _is_idle(game, students):
                    for pupil in range(students):
                        run.random = word(run.key, step * students + pupil)
                        run.student = pupil if rules.update_generation else below(run, rules.agents)
                        teach(game, shape, run.student, game.pupils[pupil])
                    for pupil in range(students):
                        _replace(game, shape, pupil if rules.update_generation else run.student, game.pupils[pupil])
                step += 1
                test_in -= 1
                if test_in == 0:
                    test_in = rules.test_every
                    run.converged = _may_stop(game, shape)
            run.steps = step

    return run_lessons


@inlined
def _is_idle(game: Game, students: int) -> bool:
    """Whether all speak one language that this lesson would copy, whoever taught whom."""
    rules, anyone = game.rules[0], game.agents[0]
    if game.languages[anyone.language].speakers < rules.agents or rules.evolves or students > 1:
        return False
    rounds = anyone.k_learn * anyone.teachers
    if not is_copied(game, anyone.language, 1 if rules.retain_last else rounds, anyone.hazard):
        return False
    game.runs[0].ostensions += rounds * rules.steps_per_round
    return True


@inlined
def _replace(game: Game, shape: Shape, student: int, pupil: Record) -> None:
    rules, run = game.rules[0], game.runs[0]
    old, new = game.agents[student].language, pupil.language
    run.changed = old != new
    if old != new and rules.tracks_network:
        run.network_fitness -= share_of_network_fitness(game, shape, student)
    game.agents[student].language = new
    if rules.evolves:
        inherit(game.agents[student], pupil)
    if old != new:
        if rules.tracks_network:
            run.network_fitness += share_of_network_fitness(game, shape, student)
        pool.add_to_sums(game, shape, old, -1.0)
        pool.add_to_sums(game, shape, new, 1.0)
        run.drift += rules.optimum * rules.per_other  # all that one agent can add to a fitness, or take
        if run.drift - run.ceiling_drift > SLACK * run.ceiling:
            lower_ceiling(game, shape)
    pool.release(game, old)


@subroutine
def _rebuild(game: Game, shape: Shape) -> None:
    """Clears the rounding errors that running sums gather."""
    pool.rebuild_sums(game, shape)
    lower_ceiling(game, shape)
    game.runs[0].network_fitness = 0
    for agent in range(game.rules[0].agents * game.rules[0].tracks_network):
        game.runs[0].network_fitness += among_neighbours(game, shape, agent)


@inlined
def _may_stop(game: Game, shape: Shape) -> bool:
    rules = game.rules[0]
    if rules.stop_absorbed:
        return is_absorbed(game, shape)
    mean = game.runs[0].network_fitness / rules.agents if rules.stores_links else mean_among_all(game, shape)
    return bool(mean >= rules.target - TOLERANCE)
