"""Rounds of sampling: what a student takes down from her teachers' matrices, with noise."""

from tuisig.core.compiling import inlined
from tuisig.core.simd.integers import choose
from tuisig.core.simd.spans import Span
from tuisig.core.simd.vectors import count, lane_at, last, running_sums, shifted, uniforms, where
from tuisig.core.streams import GOLDEN, uniform
from tuisig.models.elg.chance import next_below, reserve, skip_to_noise
from tuisig.models.elg.layout import Game, Shape, matrix
from tuisig.models.elg.sizes import WIDTH


@inlined
def sample(game: Game, shape: Shape, language: int, learnt: Span, rounds: int, hazard: float, listed: int) -> int:
    """Adds rounds from a teacher of this language to the matrix `learnt`, except in her rows of several signals.

    Only those need random numbers. They join the `listed` ones that wait for `sample_mixed_rows`, which spares
    a branch on each row and each teacher. Returns how many wait now.
    """
    weights = matrix(game, shape, language)[0]
    numbers_per_draw = shape.vectors * WIDTH if game.settings[0].sampling_bernoulli else 1
    _add_noise(game, shape, learnt, rounds, hazard)
    key, numbers = reserve(game.runs[0], 0), 0  # how many to reserve is known after the loop
    for row in range(shape.objects):
        draws = rounds - game.stray_draws[row]
        game.stray_draws[row] = 0
        signals = 0
        for cell in range(row * shape.vectors, (row + 1) * shape.vectors):
            signals += count(weights[cell] > 0.0)
        is_mixed = signals > 1
        random_draws = choose(is_mixed, draws, 0)
        for cell in range(row * shape.vectors, (row + 1) * shape.vectors):
            learnt[cell] += where(weights[cell] > 0.0, draws - random_draws, 0.0)
        mixed = game.mixed_rows[listed]
        mixed.language, mixed.row, mixed.draws = language, row, draws
        mixed.key = key + numbers * GOLDEN
        numbers += random_draws * numbers_per_draw
        listed += is_mixed
    reserve(game.runs[0], numbers)
    return listed


@inlined
def sample_mixed_rows(game: Game, shape: Shape, learnt: Span, listed: int) -> None:
    for index in range(listed):
        mixed = game.mixed_rows[index]
        weights, _, by_row = matrix(game, shape, mixed.language)
        taught, target = weights + mixed.row * shape.vectors, learnt + mixed.row * shape.vectors
        if game.settings[0].sampling_bernoulli:
            _try_cells(mixed.key, shape.vectors, taught, by_row[mixed.row], target, mixed.draws)
        else:
            _draw_signals(mixed.key, shape.vectors, taught, target, mixed.draws)


@inlined
def _add_noise(game: Game, shape: Shape, learnt: Span, rounds: int, hazard: float) -> None:
    """Adds the stray signals of so many rounds, and counts those that take the place of a draw from the teacher."""
    settings, run = game.settings[0], game.runs[0]
    ostensions = rounds * settings.ostensions_per_round
    struck = skip_to_noise(run, ostensions, hazard)
    while struck < ostensions:
        row = struck % shape.objects
        if settings.sampling_bernoulli:
            signal = struck // shape.objects % settings.signals
        else:
            signal = next_below(run, settings.signals)
            game.stray_draws[row] += 1
        learnt[row * shape.vectors + signal // WIDTH] += where(lane_at(learnt, signal % WIDTH), 1.0, 0.0)
        struck += 1 + skip_to_noise(run, ostensions - struck - 1, hazard)


@inlined
def _try_cells(key: int, vectors: int, taught: Span, factor: float, target: Span, rounds: int) -> None:
    """Hromada's loop: each cell gains 1 with the teacher's probability there."""
    for vector in range(vectors):
        probabilities, gained = taught[vector] * factor, target[vector]
        for turn in range(rounds):
            position = (vector * rounds + turn) * WIDTH
            gained += where(uniforms(key + position * GOLDEN) < probabilities, 1.0, 0.0)
        target[vector] = gained


@inlined
def _draw_signals(key: int, vectors: int, taught: Span, target: Span, rounds: int) -> None:
    """Nowak's sampling: each round, the one signal whose stretch of the row a random point falls in."""
    row_sum = before = 0.0
    for vector in range(vectors):
        row_sum += last(running_sums(taught[vector]))
    for vector in range(vectors):
        ends, gained = running_sums(taught[vector]) + before, target[vector]
        starts = shifted(ends, before)
        for turn in range(rounds):
            point = uniform(key, turn) * row_sum
            gained += where((starts <= point) & (ends > point), 1.0, 0.0)
        target[vector] = gained
        before = last(ends)
