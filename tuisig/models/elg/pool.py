"""The pool of languages, and the running sums over its speakers."""

from tuisig.core.compiling import inlined
from tuisig.core.simd.vectors import Vector, count, lane_numbers, total, where, zero
from tuisig.core.streams import random_bits
from tuisig.models.elg.layout import Game, Shape, matrix, population_sums


@inlined
def empty_slot(game: Game, shape: Shape) -> int:
    """The slot that the next new language will take, with an empty matrix."""
    slot: int = game.free_slots[game.runs[0].free_count - 1]
    weights = matrix(game, shape, slot)[0]
    for cell in range(shape.objects * shape.vectors):
        weights[cell] = zero(weights)
    return slot


@inlined
def admit(game: Game, shape: Shape, slot: int, rounds: int) -> int:
    """Turns the empty slot, filled by so many rounds, into a language. Returns it, or its twin in the pool."""
    weights, by_column, by_row = matrix(game, shape, slot)
    misfits = 0  # rows and cells that a crisp matrix could not have
    for row in range(shape.objects):
        sums = weights[row * shape.vectors]
        for vector in range(1, shape.vectors):
            sums += weights[row * shape.vectors + vector]
        row_sum = total(sums)
        by_row[row] = 1 / max(row_sum, 1e-300)  # an empty row stays 0
        misfits |= row_sum > rounds
    own_payoff = zero(weights)
    for vector in range(shape.vectors):
        column, squares = zero(weights), zero(weights)
        for row in range(shape.objects):
            cells = weights[row * shape.vectors + vector]
            column += cells
            squares += cells * by_row[row] * cells
            misfits |= count((cells != 0.0) & (cells != rounds))
        by_column[vector] = where(column > 0.0, 1.0 / column, 0.0)
        own_payoff += squares * by_column[vector]
    if misfits == 0:
        twin = _twin(game, shape, slot, rounds)
        if twin != slot:
            return twin
    language = game.languages[slot]
    language.crisp_rounds = 0 if misfits else rounds
    language.own_payoff = total(own_payoff)
    language.fitness_bound = 0
    language.speaking_hash = language.mark = 0
    game.runs[0].free_count -= 1
    return slot


@inlined
def _twin(game: Game, shape: Shape, slot: int, rounds: int) -> int:
    """A living language with the same crisp matrix, or else the slot itself. A bucket holds just one slot."""
    weights = matrix(game, shape, slot)[0]
    digest = zero(weights)  # a polynomial hash, whose constants are arbitrary
    for cell in range(shape.objects * shape.vectors):
        digest = digest * 0.8137 + weights[cell]
    hashed = int(1e9 * total(digest * (lane_numbers(weights) + 0.37)))
    bucket = random_bits(hashed, 0) & (game.settings[0].buckets - 1)
    twin: int = game.crisp_slots[bucket]
    language = game.languages[twin]
    if language.speakers and language.crisp_rounds == rounds and is_equal(game, shape, slot, twin):
        return twin
    game.crisp_slots[bucket] = slot
    return slot


@inlined
def is_equal(game: Game, shape: Shape, one: int, other: int) -> bool:
    ones, others = matrix(game, shape, one)[0], matrix(game, shape, other)[0]
    differences = 0
    for cell in range(shape.objects * shape.vectors):
        differences |= count(ones[cell] != others[cell])
    return differences == 0


@inlined
def release(game: Game, slot: int) -> None:
    """One speaker less. To spare a branch, the slot is always written above the stack, which grows if it is free."""
    game.languages[slot].speakers -= 1
    game.free_slots[game.runs[0].free_count] = slot
    game.runs[0].free_count += game.languages[slot].speakers == 0


@inlined
def _shares(game: Game, shape: Shape, slot: int, row: int, vector: int, speakers: float) -> tuple[Vector, Vector]:
    """One vector of a language's P and of its Q, for so many speakers."""
    weights, by_column, by_row = matrix(game, shape, slot)
    cells = weights[row * shape.vectors + vector] * speakers
    return cells * by_row[row], cells * by_column[vector]


@inlined
def move_in_sums(game: Game, shape: Shape, old: int, new: int) -> None:
    """One speaker gives up a language for another."""
    run = game.runs[0]
    speaking, hearing = population_sums(game, shape)
    for row in range(shape.objects):
        for vector in range(shape.vectors):
            cell = row * shape.vectors + vector
            old_speaking, old_hearing = _shares(game, shape, old, row, vector, 1.0)
            new_speaking, new_hearing = _shares(game, shape, new, row, vector, 1.0)
            speaking[cell] = speaking[cell] - old_speaking + new_speaking
            hearing[cell] = hearing[cell] - old_hearing + new_hearing
    run.own_payoffs = run.own_payoffs - game.languages[old].own_payoff + game.languages[new].own_payoff


@inlined
def _add_to_sums(game: Game, shape: Shape, slot: int, speakers: float) -> None:
    speaking, hearing = population_sums(game, shape)
    for row in range(shape.objects):
        for vector in range(shape.vectors):
            spoken, heard = _shares(game, shape, slot, row, vector, speakers)
            speaking[row * shape.vectors + vector] += spoken
            hearing[row * shape.vectors + vector] += heard
    game.runs[0].own_payoffs += speakers * game.languages[slot].own_payoff


@inlined
def rebuild_sums(game: Game, shape: Shape) -> None:
    speaking = population_sums(game, shape)[0]
    for cell in range(2 * shape.objects * shape.vectors):
        speaking[cell] = zero(speaking)
    game.runs[0].own_payoffs = game.runs[0].drift = 0
    for slot in range(game.settings[0].slots):
        game.languages[slot].fitness_bound = 0
        if game.languages[slot].speakers:
            _add_to_sums(game, shape, slot, float(game.languages[slot].speakers))
