"""The measures of the Evolutionary Language Game."""

from typing import NamedTuple

from tuisig.engines.compiling import inlined, kernel
from tuisig.engines.elg.fitness import TOLERANCE, among_all, among_neighbours, is_absorbed
from tuisig.engines.elg.layout import WIDTH, Game, Shape, matrix, of_run, shape_of
from tuisig.engines.spans import Span, spans
from tuisig.engines.streams import word
from tuisig.engines.tallies import clear, is_new, surprise
from tuisig.engines.vectors import as_numbers


class Survey(NamedTuple):
    fitness: Span  # [agent], of the last run measured
    seen: Span  # a hash table of languages
    heard: Span  # [signal]


@kernel
def measure(arrays: Game, found: Survey, measured: Span, since: int) -> None:
    block, survey = spans(arrays), spans(found)
    rules = block.rules[0]
    shape = shape_of(rules, True)
    for index in range(len(measured)):
        game, row = of_run(block, index), measured[index]
        if game.runs[0].steps < since:
            continue
        clear(survey.seen, len(found.seen))
        languages, information = 0, 0.0
        for slot in range(rules.slots):
            language = game.languages[slot]
            if language.speakers:
                if language.name == 0:
                    language.name, language.information = _describe(game, shape, slot, survey.heard)
                language.fitness = among_all(game, shape, slot)
                languages += is_new(survey.seen, len(found.seen), language.name)
                information += language.speakers * language.information
        fitness = best = p_mutation = 0.0
        k_learn = teachers = 0
        for member in range(rules.agents):
            agent = game.agents[member]
            own = (
                among_neighbours(game, shape, member) if rules.stores_links else game.languages[agent.language].fitness
            )
            survey.fitness[member] = own = max(own, 0.0)
            fitness, best = fitness + own, max(best, own)
            k_learn, teachers, p_mutation = (
                k_learn + agent.k_learn,
                teachers + agent.teachers,
                p_mutation + agent.p_mutation,
            )
        row.fitness, row.best_fitness = fitness / rules.agents, best
        row.optimal, row.absorbed = row.fitness >= rules.target - TOLERANCE, is_absorbed(game, shape)
        row.languages, row.information = languages, information / rules.agents
        row.mean_k_learn, row.mean_teachers = k_learn / rules.agents, teachers / rules.agents
        row.mean_p_mutation, row.ostensions = p_mutation / rules.agents, game.runs[0].ostensions


@inlined
def _describe(game: Game, shape: Shape, slot: int, heard: Span) -> tuple[int, float]:
    """A hash of P to nine decimals, and the bits that its signals carry. Silence is one more signal."""
    signals = game.rules[0].signals
    counts, _, by_row = matrix(game, shape, slot)
    clear(heard, signals + 1)
    name, doubt = 0, 0.0
    for row in range(shape.objects):
        cells, silent = as_numbers(counts) + row * shape.chunks * WIDTH, True
        for signal in range(signals):
            if cells[signal] > 0:
                probability, silent = cells[signal] * by_row[row], False
                name += word(word(row, signal + 1), int(probability * 1e9 + 0.318))  # no simple fraction rounds there
                doubt += surprise(probability)
                heard[signal] += probability
        heard[signals] += silent
    information = -doubt / shape.objects
    for signal in range(signals + 1):
        information += surprise(heard[signal] / shape.objects)
    return name | 1, max(information, 0.0)
