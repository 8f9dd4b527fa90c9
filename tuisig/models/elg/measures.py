"""The measures of the Evolutionary Language Game."""

from typing import NamedTuple

from tuisig.core.arrays import Record
from tuisig.core.compiling import inlined, kernel
from tuisig.core.kernel_block import Rows
from tuisig.core.simd.addresses import part_of
from tuisig.core.simd.integers import lowest_bit
from tuisig.core.simd.spans import Span
from tuisig.core.simd.vectors import as_bits, as_numbers, first, largest
from tuisig.core.streams import random_bits
from tuisig.core.tallies import clear, is_new, surprise
from tuisig.core.words import NO_WORD
from tuisig.models.elg.fitness import TOLERANCE, fitness_among_all, fitness_among_neighbours, is_absorbed
from tuisig.models.elg.layout import Game, Shape, matrix, shape_of
from tuisig.models.elg.sizes import WIDTH

ROUNDING_POINT = 0.318  # not a half, so that no simple fraction lies just where rounding to nine decimals turns


class Survey(NamedTuple):
    fitness: Span  # [agent], of the last run measured
    marks: Span  # [run, agent]: that of her language
    seen: Span  # a hash table of speaking matrices
    usage: Span  # [signal, and then silence]: a language's P, summed over the objects


@kernel
def measure(block: Game, survey: Survey, rows: Rows) -> bool:
    settings = block.settings[0]
    shape = shape_of(settings, 0, True, False)
    for index in range(settings.runs):
        game, row = part_of(block, index), rows.measured[index]
        if rows.watched[index]:
            _mark_agents(game, shape, survey.marks + index * settings.agents)
        if rows.wanted[index]:
            _measure_languages(game, shape, survey, row)
            _measure_agents(game, shape, survey, row)
            row.optimal = row.fitness >= settings.target - TOLERANCE
            row.absorbed = is_absorbed(game, shape)
            row.ostensions = game.runs[0].ostensions
    return True


@inlined
def _mark_agents(game: Game, shape: Shape, marks: Span) -> None:
    for agent in range(game.settings[0].agents):
        slot = game.agents[agent].language
        if game.languages[slot].mark == 0:
            game.languages[slot].mark = _note_likeliest(game, shape, slot)
        marks[agent] = game.languages[slot].mark


@inlined
def _measure_languages(game: Game, shape: Shape, survey: Survey, row: Record) -> None:
    settings = game.settings[0]
    clear(survey.seen, settings.buckets)
    distinct, information = 0, 0.0
    for slot in range(settings.slots):
        language = game.languages[slot]
        if language.speakers:
            if language.speaking_hash == 0:
                language.speaking_hash, language.information = _describe(game, shape, slot, survey.usage)
            language.fitness = fitness_among_all(game, shape, slot)
            distinct += is_new(survey.seen, settings.buckets, language.speaking_hash)
            information += language.speakers * language.information
    row.languages = distinct
    row.information = information / settings.agents


@inlined
def _measure_agents(game: Game, shape: Shape, survey: Survey, row: Record) -> None:
    settings = game.settings[0]
    all_fitness = best = p_mutation = 0.0
    k_learn = teachers = newcomers = 0
    for index in range(settings.agents):
        agent = game.agents[index]
        if shape.on_network:
            fitness = fitness_among_neighbours(game, shape, index)
        else:
            fitness = max(game.languages[agent.language].fitness, 0.0)  # running sums can round below 0
        survey.fitness[index] = fitness
        all_fitness += fitness
        best = max(best, fitness)
        k_learn += agent.k_learn
        teachers += agent.teachers
        p_mutation += agent.p_mutation
        newcomers += agent.is_newcomer
    row.fitness = all_fitness / settings.agents
    row.best_fitness = best
    row.veterans = settings.agents - newcomers
    row.mean_k_learn = k_learn / settings.agents
    row.mean_teachers = teachers / settings.agents
    row.mean_p_mutation = p_mutation / settings.agents


@inlined
def _describe(game: Game, shape: Shape, slot: int, usage: Span) -> tuple[int, float]:
    """A nonzero hash of P to nine decimals, and the bits that its signals carry. Silence is one more signal."""
    signals = game.settings[0].signals
    weights, _, by_row = matrix(game, shape, slot)
    clear(usage, signals + 1)
    hashed, entropy = 0, 0.0
    for row in range(shape.objects):
        cells = as_numbers(weights) + row * shape.vectors * WIDTH
        is_silent = True
        for vector in range(shape.vectors):
            used = as_bits(weights[row * shape.vectors + vector] > 0.0)  # a test of each cell could not be predicted
            while used:
                signal, used, is_silent = vector * WIDTH + lowest_bit(used), used & (used - 1), False
                probability = cells[signal] * by_row[row]
                hashed += random_bits(random_bits(row, signal + 1), int(probability * 1e9 + ROUNDING_POINT))
                entropy += surprise(probability)
                usage[signal] += probability
        if is_silent:
            usage[signals] += 1
    information = -entropy / shape.objects
    for signal in range(signals + 1):
        information += surprise(usage[signal] / shape.objects)
    return hashed | 1, max(information, 0.0)


@inlined
def _note_likeliest(game: Game, shape: Shape, slot: int) -> int:
    """Writes down each object's likeliest signal, the first if several tie, and returns a hash of them all."""
    weights, mark = matrix(game, shape, slot)[0], 0
    for row in range(shape.objects):
        likeliest, most = NO_WORD, 0.0
        for vector in range(shape.vectors):
            cells = weights[row * shape.vectors + vector]
            if largest(cells) > most:
                likeliest, most = vector * WIDTH + first(cells == largest(cells)), largest(cells)
        game.likeliest[slot * shape.objects + row] = likeliest
        mark = random_bits(mark, likeliest + 2)
    return mark
