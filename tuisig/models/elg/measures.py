"""The measures of the Evolutionary Language Game."""

from typing import NamedTuple

from tuisig.core.compiling import inlined, kernel
from tuisig.core.simd.spans import Span, spans
from tuisig.core.simd.vectors import as_numbers
from tuisig.core.streams import random_bits
from tuisig.core.tallies import clear, is_new, surprise
from tuisig.core.words import NO_WORD
from tuisig.models.elg.fitness import TOLERANCE, among_all, among_neighbours, is_absorbed
from tuisig.models.elg.layout import WIDTH, Game, Shape, matrix, of_run, shape_of


class Survey(NamedTuple):
    fitness: Span  # [agent], of the last run measured
    marks: Span  # [run, agent]: a hash of her likeliest signals
    seen: Span  # a hash table of languages
    heard: Span  # [signal]


@kernel
def measure(arrays: Game, found: Survey, measured: Span, wanted: Span) -> None:
    block, survey = spans(arrays), spans(found)
    settings = block.settings[0]
    shape = shape_of(settings, True)
    for index in range(len(measured)):
        game, row = of_run(block, index), measured[index]
        if not wanted[index]:
            continue
        clear(survey.seen, len(found.seen))
        languages, information = 0, 0.0
        for slot in range(settings.slots):
            language = game.languages[slot]
            if language.speakers:
                if language.name == 0:
                    language.name, language.information = _describe(game, shape, slot, survey.heard)
                    language.mark = _likeliest_signals(game, shape, slot)
                language.fitness = among_all(game, shape, slot)
                languages += is_new(survey.seen, len(found.seen), language.name)
                information += language.speakers * language.information
        fitness = best = p_mutation = 0.0
        k_learn = teachers = 0
        for member in range(settings.agents):
            agent = game.agents[member]
            own = (
                among_neighbours(game, shape, member)
                if settings.stores_links
                else game.languages[agent.language].fitness
            )
            survey.marks[index * settings.agents + member] = game.languages[agent.language].mark
            survey.fitness[member] = own = max(own, 0.0)
            fitness, best = fitness + own, max(best, own)
            k_learn, teachers, p_mutation = (
                k_learn + agent.k_learn,
                teachers + agent.teachers,
                p_mutation + agent.p_mutation,
            )
        row.fitness, row.best_fitness = fitness / settings.agents, best
        row.optimal, row.absorbed = row.fitness >= settings.target - TOLERANCE, is_absorbed(game, shape)
        row.languages, row.information = languages, information / settings.agents
        row.mean_k_learn, row.mean_teachers = k_learn / settings.agents, teachers / settings.agents
        row.mean_p_mutation, row.ostensions = p_mutation / settings.agents, game.runs[0].ostensions


@inlined
def _describe(game: Game, shape: Shape, slot: int, heard: Span) -> tuple[int, float]:
    """A hash of P to nine decimals, and the bits that its signals carry. Silence is one more signal."""
    signals = game.settings[0].signals
    counts, _, by_row = matrix(game, shape, slot)
    clear(heard, signals + 1)
    name, entropy = 0, 0.0
    for row in range(shape.objects):
        cells, silent = as_numbers(counts) + row * shape.chunks * WIDTH, True
        for signal in range(signals):
            if cells[signal] > 0:
                probability, silent = cells[signal] * by_row[row], False
                name += random_bits(
                    random_bits(row, signal + 1), int(probability * 1e9 + 0.318)
                )  # no simple fraction rounds there
                entropy += surprise(probability)
                heard[signal] += probability
        heard[signals] += silent
    information = -entropy / shape.objects
    for signal in range(signals + 1):
        information += surprise(heard[signal] / shape.objects)
    return name | 1, max(information, 0.0)


@inlined
def _likeliest_signals(game: Game, shape: Shape, slot: int) -> int:
    """As a hash."""
    counts, mark = as_numbers(matrix(game, shape, slot)[0]), 0
    for row in range(shape.objects):
        cells, best, most = counts + row * shape.chunks * WIDTH, NO_WORD, 0.0
        for signal in range(game.settings[0].signals):
            best, most = (signal, cells[signal]) if cells[signal] > most else (best, most)
        mark = random_bits(mark, best + 2)
    return mark
