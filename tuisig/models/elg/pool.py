"""The pool of languages, and the running sums over its speakers."""

from tuisig.core.compiling import inlined
from tuisig.core.simd.vectors import count, lane_numbers, total, where, zero
from tuisig.core.streams import random_bits
from tuisig.models.elg.layout import Game, Shape, matrix, population_sums


@inlined
def blank(game: Game, shape: Shape) -> int:
    """The slot that the next new language will take, with an empty matrix."""
    slot: int = game.spare[game.runs[0].spare - 1]
    counts = matrix(game, shape, slot)[0]
    for cell in range(shape.objects * shape.chunks):
        counts[cell] = zero(counts)
    return slot


@inlined
def admit(game: Game, shape: Shape, slot: int, rounds: int) -> int:
    """Turns the blank slot, filled by so many rounds, into a language. Returns it, or its twin in the pool."""
    counts, by_column, by_row = matrix(game, shape, slot)
    irregular = 0
    for row in range(shape.objects):
        sums = counts[row * shape.chunks]
        for chunk in range(1, shape.chunks):
            sums += counts[row * shape.chunks + chunk]
        row_sum = total(sums)
        by_row[row] = 1 / max(row_sum, 1e-300)  # an empty row stays 0
        irregular |= row_sum > rounds
    own = zero(counts)
    for chunk in range(shape.chunks):
        column, squares = zero(counts), zero(counts)
        for row in range(shape.objects):
            cells = counts[row * shape.chunks + chunk]
            column += cells
            squares += cells * by_row[row] * cells
            irregular |= count((cells != 0.0) & (cells != rounds))
        by_column[chunk] = where(column > 0.0, 1.0 / column, 0.0)
        own += squares * by_column[chunk]
    twin = slot if irregular else _twin(game, shape, slot, rounds)
    if twin != slot:
        return twin
    language = game.languages[slot]
    language.crisp, language.own_payoff = 0 if irregular else rounds, total(own)
    language.assured, language.name = 0, 0
    game.runs[0].spare -= 1
    return slot


@inlined
def _twin(game: Game, shape: Shape, slot: int, rounds: int) -> int:
    """A living language with the same crisp matrix. Missing one costs only time, so buckets hold one each."""
    counts = matrix(game, shape, slot)[0]
    digest = zero(counts)
    for cell in range(shape.objects * shape.chunks):
        digest = digest * 0.8137 + counts[cell]
    place = random_bits(int(1e9 * total(digest * (lane_numbers(counts) + 0.37))), 0) & (game.settings[0].buckets - 1)
    twin: int = game.index[place]
    if game.languages[twin].speakers and game.languages[twin].crisp == rounds and is_equal(game, shape, slot, twin):
        return twin
    game.index[place] = slot
    return slot


@inlined
def is_equal(game: Game, shape: Shape, one: int, other: int) -> bool:
    ones, others, differences = matrix(game, shape, one)[0], matrix(game, shape, other)[0], 0
    for cell in range(shape.objects * shape.chunks):
        differences |= count(ones[cell] != others[cell])
    return differences == 0


@inlined
def release(game: Game, slot: int) -> None:
    """One speaker less. The slot goes on the stack in any case, but only counts if that was the last."""
    game.languages[slot].speakers -= 1
    game.spare[game.runs[0].spare] = slot
    game.runs[0].spare += game.languages[slot].speakers == 0


@inlined
def add_to_sums(game: Game, shape: Shape, slot: int, speakers: float) -> None:
    counts, by_column, by_row = matrix(game, shape, slot)
    speaking, hearing = population_sums(game, shape)
    for row in range(shape.objects):
        for chunk in range(shape.chunks):
            cell = row * shape.chunks + chunk
            cells = counts[cell] * speakers
            speaking[cell] += cells * by_row[row]
            hearing[cell] += cells * by_column[chunk]
    game.runs[0].own_payoffs += speakers * game.languages[slot].own_payoff


@inlined
def rebuild_sums(game: Game, shape: Shape) -> None:
    speaking = population_sums(game, shape)[0]
    for cell in range(2 * shape.objects * shape.chunks):
        speaking[cell] = zero(speaking)
    game.runs[0].own_payoffs = game.runs[0].drift = 0
    for slot in range(game.settings[0].slots):
        game.languages[slot].assured = 0
        if game.languages[slot].speakers:
            add_to_sums(game, shape, slot, float(game.languages[slot].speakers))
