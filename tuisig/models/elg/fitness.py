"""Payoffs and fitness (Nowak, Plotkin and Krakauer 1999)."""

from tuisig.core.compiling import inlined, subroutine
from tuisig.core.simd.vectors import count, largest, maximum, total, zero
from tuisig.models.elg.layout import Game, Shape, matrix, population_sums

TOLERANCE = 1e-9  # fitnesses closer than this are equal
SUM_ROUNDING = 1e-7  # a running sum this near to a whole number is that number


@inlined
def payoff(game: Game, shape: Shape, own: int, other: int) -> float:
    """What one language earns with another."""
    weights, by_column, by_row = matrix(game, shape, own)
    others, others_by_column, others_by_row = matrix(game, shape, other)
    speaks, hears = zero(weights), zero(weights)
    for row in range(shape.objects):
        for vector in range(shape.vectors):
            shared = weights[row * shape.vectors + vector] * others[row * shape.vectors + vector]
            speaks += shared * by_row[row] * others_by_column[vector]
            hears += shared * others_by_row[row] * by_column[vector]
    if game.settings[0].payoff_symmetric:
        return float(total(speaks + hears) / 2)
    return float(total(speaks))


@inlined
def fitness_among_all(game: Game, shape: Shape, slot: int) -> float:
    """A language's fitness on the complete network, from the population's sums less the agent herself."""
    settings = game.settings[0]
    weights, by_column, by_row = matrix(game, shape, slot)
    speaking, hearing = population_sums(game, shape)
    speaks, hears = zero(weights), zero(weights)
    for vector in range(shape.vectors):
        heard = zero(weights)
        for row in range(shape.objects):
            cell = row * shape.vectors + vector
            speaks += weights[cell] * by_row[row] * hearing[cell]
            heard += weights[cell] * speaking[cell]
        hears += heard * by_column[vector]
    earned = total((speaks + hears) * 0.5 if settings.payoff_symmetric else speaks)
    return float((earned - game.languages[slot].own_payoff) * settings.per_other)


@subroutine
def fitness_among_neighbours(game: Game, shape: Shape, agent: int) -> float:
    """An agent's mean payoff on a network."""
    own, earned = game.agents[agent].language, 0.0
    for link in range(game.starts[agent], game.starts[agent + 1]):
        other = game.agents[game.receivers[link]].language
        earned += game.languages[own].own_payoff if other == own else payoff(game, shape, own, other)
    return float(earned / (game.starts[agent + 1] - game.starts[agent]))


@subroutine
def fitness(game: Game, shape: Shape, agent: int) -> float:
    if shape.on_network:
        return fitness_among_neighbours(game, shape, agent)
    return fitness_among_all(game, shape, game.agents[agent].language)


@subroutine
def share_of_network_fitness(game: Game, shape: Shape, agent: int) -> float:
    """The part of the sum of all fitnesses that depends on an agent's language."""
    own, share = game.agents[agent].language, fitness_among_neighbours(game, shape, agent)
    for link in range(game.starts[agent], game.starts[agent + 1]):
        neighbour = game.receivers[link]
        degree = game.starts[neighbour + 1] - game.starts[neighbour]
        share += payoff(game, shape, game.agents[neighbour].language, own) / degree
    return share


@inlined
def mean_fitness_among_all(game: Game, shape: Shape) -> float:
    speaking, hearing = population_sums(game, shape)
    products = zero(speaking)
    for cell in range(shape.objects * shape.vectors):
        products += speaking[cell] * hearing[cell]
    return float((total(products) - game.runs[0].own_payoffs) / game.settings[0].links)


@inlined
def renew_ceiling(game: Game, shape: Shape) -> None:
    """An upper bound on fitness, for rejection sampling.

    Nobody earns more than by always saying what is best understood, and hearing what is most often meant.
    """
    settings, run = game.settings[0], game.runs[0]
    speaking, hearing = population_sums(game, shape)
    speaks = hears = 0.0
    for row in range(shape.objects):
        best = hearing[row * shape.vectors]
        for vector in range(1, shape.vectors):
            best = maximum(best, hearing[row * shape.vectors + vector])
        speaks += largest(best)
    for vector in range(shape.vectors):
        best = speaking[vector]
        for row in range(1, shape.objects):
            best = maximum(best, speaking[row * shape.vectors + vector])
        hears += total(best)
    run.ceiling = ((speaks + hears) / 2 if settings.payoff_symmetric else speaks) * settings.per_other
    run.drift_at_ceiling = run.drift


@inlined
def is_absorbed(game: Game, shape: Shape) -> bool:
    """All share one P of 0s and 1s just when each cell of the sum of all P is 0 or N."""
    speaking, agents = population_sums(game, shape)[0], game.settings[0].agents
    between = 0
    for cell in range(shape.objects * shape.vectors):
        between |= count((speaking[cell] > SUM_ROUNDING) & (speaking[cell] < agents - SUM_ROUNDING))
    return between == 0
