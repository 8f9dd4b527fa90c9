"""Agents who have had no lesson yet."""

from tuisig.core.arrays import Array, Record
from tuisig.core.compiling import inlined, kernel
from tuisig.core.simd.addresses import part_of
from tuisig.core.simd.vectors import as_numbers, lanes_below, uniforms, where
from tuisig.core.streams import random_bits
from tuisig.models.elg import pool
from tuisig.models.elg.chance import compiled_hazard_of, next_exponential, reserve
from tuisig.models.elg.layout import Game, Shape, matrix, shape_of
from tuisig.models.elg.sizes import WIDTH

START = -1  # the position in a run's stream that comes before the first lesson's
BLANK = -1


@kernel
def start(block: Game, given: Array, languages: Array) -> None:
    """Makes each run's first population.

    `languages` has shares as [language, object, signal]. `given` says which each [run, agent] has, or is BLANK.
    """
    settings = block.settings[0]
    shape = shape_of(settings, 0, True, False)
    for index in range(settings.runs):
        game = part_of(block, index)
        run = game.runs[0]
        run.stream = random_bits(run.key, START)
        run.noise_wait = next_exponential(run)
        run.free_count = settings.slots
        for slot in range(settings.slots):
            game.free_slots[slot] = settings.slots - 1 - slot
        for which in range(len(languages)):
            _give_language(game, shape, given[index], which, languages[which])
        for agent in range(settings.agents):
            if given[index, agent] == BLANK:
                make_blank(game, shape, game.agents[agent])
        pool.rebuild_sums(game, shape)


@inlined
def _give_language(game: Game, shape: Shape, given: Array, which: int, shares: Array) -> None:
    """Its rows weigh as much as a lesson's, so that a lesson can copy a language of full conviction as it is."""
    settings = game.settings[0]
    rounds = max(settings.kept_rounds, 1)
    slot = pool.empty_slot(game, shape)
    weights = as_numbers(matrix(game, shape, slot)[0])
    for row in range(shape.objects):
        for signal in range(settings.signals):
            weights[row * shape.vectors * WIDTH + signal] = rounds * shares[row, signal]
    language = pool.admit(game, shape, slot, rounds)
    for agent in range(settings.agents):
        if given[agent] == which:
            game.agents[agent].language = language
            game.languages[language].speakers += 1
            _give_first_genes(settings, game.agents[agent])


@inlined
def make_blank(game: Game, shape: Shape, agent: Record) -> None:
    """Gives an agent a matrix of uniform random numbers, and the experiment's values as her genes."""
    settings, run = game.settings[0], game.runs[0]
    slot = pool.empty_slot(game, shape)
    weights = matrix(game, shape, slot)[0]
    for row in range(shape.objects):
        for vector in range(shape.vectors):
            is_signal = lanes_below(weights, settings.signals - vector * WIDTH)
            weights[row * shape.vectors + vector] = where(is_signal, uniforms(reserve(run, WIDTH)), 0.0)
    agent.language = pool.admit(game, shape, slot, 0)
    game.languages[agent.language].speakers += 1
    _give_first_genes(settings, agent)


@inlined
def _give_first_genes(settings: Record, agent: Record) -> None:
    agent.k_learn, agent.teachers = settings.k_learn, settings.teachers
    agent.p_mutation, agent.hazard = settings.p_mutation, compiled_hazard_of(settings.p_mutation)
