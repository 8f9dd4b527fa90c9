"""Rounds of sampling: what a student takes down from one teacher's matrix, with noise."""

from tuisig.core.arrays import Record
from tuisig.core.compiling import inlined
from tuisig.core.simd.spans import Span
from tuisig.core.simd.vectors import count, lane_at, last, running_sums, shifted, uniforms, where
from tuisig.core.streams import GOLDEN, uniform
from tuisig.core.tallies import clear
from tuisig.models.elg.chance import next_below, reserve, skip_to_noise
from tuisig.models.elg.layout import Game, Shape, matrix
from tuisig.models.elg.sizes import WIDTH


@inlined
def sample(game: Game, shape: Shape, language: int, learnt: Span, rounds: int, hazard: float) -> None:
    """Adds rounds from a teacher of this language to the matrix `learnt`."""
    settings, run = game.settings[0], game.runs[0]
    weights, _, by_row = matrix(game, shape, language)
    has_strays = _add_noise(game, shape, learnt, rounds, hazard)
    if game.languages[language].crisp_rounds and not has_strays:
        for cell in range(shape.objects * shape.vectors):
            learnt[cell] += where(weights[cell] > 0.0, rounds, 0.0)
        return
    # A row with one signal or none needs no random numbers. The others are listed, to spare a branch on each.
    mixed = 0
    for row in range(shape.objects):
        signals = 0
        for cell in range(row * shape.vectors, (row + 1) * shape.vectors):
            signals += count(weights[cell] > 0.0)
        certain_draws = rounds - game.stray_draws[row] if signals == 1 else 0
        for cell in range(row * shape.vectors, (row + 1) * shape.vectors):
            learnt[cell] += where(weights[cell] > 0.0, certain_draws, 0.0)
        game.mixed_rows[mixed] = row
        mixed += signals > 1
    for listed in range(mixed):
        row = game.mixed_rows[listed]
        taught, target = weights + row * shape.vectors, learnt + row * shape.vectors
        if settings.sampling_bernoulli:
            _try_cells(run, shape.vectors, taught, by_row[row], target, rounds)
        else:
            _draw_signals(run, shape.vectors, taught, target, rounds - game.stray_draws[row])
    if has_strays:
        clear(game.stray_draws, shape.objects)


@inlined
def _add_noise(game: Game, shape: Shape, learnt: Span, rounds: int, hazard: float) -> bool:
    """Adds the stray signals of so many rounds. Tells whether any took the place of a draw from the teacher."""
    settings, run = game.settings[0], game.runs[0]
    ostensions = rounds * settings.ostensions_per_round
    struck = first_struck = skip_to_noise(run, ostensions, hazard)
    while struck < ostensions:
        row = struck % shape.objects
        if settings.sampling_bernoulli:
            signal = struck // shape.objects % settings.signals
        else:
            signal = next_below(run, settings.signals)
            game.stray_draws[row] += 1
        learnt[row * shape.vectors + signal // WIDTH] += where(lane_at(learnt, signal % WIDTH), 1.0, 0.0)
        struck += 1 + skip_to_noise(run, ostensions - struck - 1, hazard)
    return bool(settings.sampling_multinomial & (first_struck < ostensions))


@inlined
def _try_cells(run: Record, vectors: int, taught: Span, factor: float, target: Span, rounds: int) -> None:
    """Hromada's loop: each cell gains 1 with the teacher's probability there."""
    for vector in range(vectors):
        probabilities, gained = taught[vector] * factor, target[vector]
        key = reserve(run, rounds * WIDTH)
        for turn in range(rounds):
            gained += where(uniforms(key + turn * WIDTH * GOLDEN) < probabilities, 1.0, 0.0)
        target[vector] = gained


@inlined
def _draw_signals(run: Record, vectors: int, taught: Span, target: Span, rounds: int) -> None:
    """Nowak's sampling: each round, the one signal whose stretch of the row a random point falls in."""
    key = reserve(run, rounds)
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
