"""Payoffs and fitness (Nowak, Plotkin and Krakauer 1999)."""

from tuisig.core.compiling import inlined, subroutine
from tuisig.core.simd.vectors import count, largest, maximum, total, zero
from tuisig.models.elg.layout import Game, Shape, matrix, population_sums

TOLERANCE = 1e-9  # fitnesses closer than this are equal


@inlined
def payoff(game: Game, shape: Shape, own: int, other: int) -> float:
    """What one language earns with another."""
    counts, by_column, by_row = matrix(game, shape, own)
    others, others_by_column, others_by_row = matrix(game, shape, other)
    speaks, hears = zero(counts), zero(counts)
    for row in range(shape.objects):
        for chunk in range(shape.chunks):
            shared = counts[row * shape.chunks + chunk] * others[row * shape.chunks + chunk]
            speaks += shared * by_row[row] * others_by_column[chunk]
            hears += shared * others_by_row[row] * by_column[chunk]
    return float(total(speaks + hears) / 2 if game.settings[0].payoff_symmetric else total(speaks))


@inlined
def among_all(game: Game, shape: Shape, slot: int) -> float:
    """A language's fitness on the complete network, from the population's sums."""
    settings = game.settings[0]
    counts, by_column, by_row = matrix(game, shape, slot)
    speaking, hearing = population_sums(game, shape)
    speaks, hears = zero(counts), zero(counts)
    for chunk in range(shape.chunks):
        heard = zero(counts)
        for row in range(shape.objects):
            cell = row * shape.chunks + chunk
            speaks += counts[cell] * by_row[row] * hearing[cell]
            heard += counts[cell] * speaking[cell]
        hears += heard * by_column[chunk]
    earned = total((speaks + hears) * 0.5 if settings.payoff_symmetric else speaks)
    return float((earned - game.languages[slot].own_payoff) * settings.per_other)


@subroutine
def among_neighbours(game: Game, shape: Shape, agent: int) -> float:
    own, earned = game.agents[agent].language, 0.0
    for link in range(game.starts[agent], game.starts[agent + 1]):
        other = game.agents[game.receivers[link]].language
        earned += game.languages[own].own_payoff if other == own else payoff(game, shape, own, other)
    return float(earned / (game.starts[agent + 1] - game.starts[agent]))


@subroutine
def fitness(game: Game, shape: Shape, agent: int) -> float:
    if game.settings[0].stores_links:
        return among_neighbours(game, shape, agent)
    return among_all(game, shape, game.agents[agent].language)


@subroutine
def share_of_network_fitness(game: Game, shape: Shape, agent: int) -> float:
    """The part of the sum of all fitnesses that depends on an agent's language."""
    own, share = game.agents[agent].language, among_neighbours(game, shape, agent)
    for link in range(game.starts[agent], game.starts[agent + 1]):
        neighbour = game.receivers[link]
        degree = game.starts[neighbour + 1] - game.starts[neighbour]
        share += payoff(game, shape, game.agents[neighbour].language, own) / degree
    return share


@inlined
def mean_among_all(game: Game, shape: Shape) -> float:
    speaking, hearing = population_sums(game, shape)
    products = zero(speaking)
    for cell in range(shape.objects * shape.chunks):
        products += speaking[cell] * hearing[cell]
    return float((total(products) - game.runs[0].own_payoffs) / game.settings[0].links)


@inlined
def lower_ceiling(game: Game, shape: Shape) -> None:
    """Nobody earns more than by always saying what is best understood, and hearing what is most often meant."""
    settings, run = game.settings[0], game.runs[0]
    speaking, hearing = population_sums(game, shape)
    speaks = hears = 0.0
    for row in range(shape.objects):
        best = hearing[row * shape.chunks]
        for chunk in range(1, shape.chunks):
            best = maximum(best, hearing[row * shape.chunks + chunk])
        speaks += largest(best)
    for chunk in range(shape.chunks):
        best = speaking[chunk]
        for row in range(1, shape.objects):
            best = maximum(best, speaking[row * shape.chunks + chunk])
        hears += total(best)
    run.ceiling = ((speaks + hears) / 2 if settings.payoff_symmetric else speaks) * settings.per_other
    run.ceiling_drift = run.drift


@inlined
def is_absorbed(game: Game, shape: Shape) -> bool:
    """All share one P of 0s and 1s just when each cell of the sum of all P is 0 or N."""
    speaking, between = population_sums(game, shape)[0], 0
    for cell in range(shape.objects * shape.chunks):
        between |= count((speaking[cell] > 1e-7) & (speaking[cell] < game.settings[0].agents - 1e-7))
    return between == 0
