"""A lesson: the student inherits genes, and samples a new matrix from its teachers."""

from tuisig.core.arrays import Record
from tuisig.core.compiling import inlined
from tuisig.core.simd.spans import Span
from tuisig.core.simd.vectors import count, lane_at, last, running_sums, shifted, uniforms, where
from tuisig.core.streams import GOLDEN, uniform
from tuisig.core.tallies import clear
from tuisig.models.elg import pool
from tuisig.models.elg.chance import below, chance, compiled_hazard, quiet_steps, take
from tuisig.models.elg.layout import WIDTH, Game, Shape, matrix
from tuisig.models.elg.parameters import GENE_RANGES
from tuisig.models.elg.selection import draw_teacher

K_LEARN, TEACHERS, P_MUTATION = (GENE_RANGES[gene] for gene in ("k_learn", "teachers", "p_mutation"))


@inlined
def teach(game: Game, shape: Shape, student: int, pupil: Record) -> None:
    """Makes `pupil` what the student will be. The population stays as it is."""
    settings, run = game.settings[0], game.runs[0]
    teachers, taught, others = 1, 0, 0
    while taught < teachers:
        game.teachers[taught] = draw_teacher(game, shape, student)
        teacher = game.agents[game.teachers[taught]]
        if taught == 0:
            inherit(pupil, teacher)
            if settings.evolves:
                _mutate(settings, run, pupil)
            teachers = 1 if settings.retain_last or pupil.k_learn == 0 else pupil.teachers
        # Teachers who speak the first one's language are sampled together with it.
        game.sources[others + 1] = teacher.language
        others += teacher.language != pupil.language
        taught += 1
    run.taught_by = teachers
    run.ostensions += pupil.k_learn * pupil.teachers * settings.steps_per_round
    rounds = 1 if settings.retain_last else pupil.k_learn
    if pupil.k_learn == 0:
        pupil.language = game.agents[student].language
    elif others or not is_copied(game, pupil.language, rounds * teachers, pupil.hazard):
        slot = pool.blank(game, shape)
        learnt, game.sources[0] = matrix(game, shape, slot)[0], pupil.language
        for source in range(others + 1):
            together = 1 if source else teachers - others
            _sample(game, shape, game.sources[source], learnt, rounds * together, pupil.hazard)
        pupil.language = pool.admit(game, shape, slot, rounds * teachers)
    game.languages[pupil.language].speakers += 1


@inlined
def is_copied(game: Game, language: int, rounds: int, step_hazard: float) -> bool:
    """Whether sampling would give the very same matrix. If so, the sampling steps count as taken."""
    run, needed = game.runs[0], rounds * game.settings[0].steps_per_round * step_hazard
    copied: bool = (game.languages[language].crisp == rounds) & (run.quiet >= needed)
    if copied:
        run.quiet -= needed
    return copied


@inlined
def inherit(heir: Record, agent: Record) -> None:
    heir.language, heir.k_learn, heir.teachers = agent.language, agent.k_learn, agent.teachers
    heir.p_mutation, heir.hazard = agent.p_mutation, agent.hazard


@inlined
def _mutate(settings: Record, run: Record, pupil: Record) -> None:
    if settings.evolve_k_learn:
        pupil.k_learn = min(max(pupil.k_learn + _mutation(settings, run), K_LEARN[0]), K_LEARN[1])
    if settings.evolve_teachers:
        pupil.teachers = min(max(pupil.teachers + _mutation(settings, run), TEACHERS[0]), TEACHERS[1])
    step = _mutation(settings, run) if settings.evolve_p_mutation else 0
    if step:
        pupil.p_mutation = min(max(pupil.p_mutation * (2 if step > 0 else 0.5), P_MUTATION[0]), P_MUTATION[1])
        pupil.hazard = compiled_hazard(pupil.p_mutation)


@inlined
def _mutation(settings: Record, run: Record) -> int:
    """1 or -1 with half the rate each, and otherwise 0."""
    roll = chance(run)
    return int(roll < settings.evolve_rate) - 2 * int(roll < settings.evolve_rate / 2)


@inlined
def _sample(game: Game, shape: Shape, teacher: int, learnt: Span, rounds: int, step_hazard: float) -> None:
    """Adds rounds from one teacher to a matrix."""
    settings, run = game.settings[0], game.runs[0]
    counts, _, by_row = matrix(game, shape, teacher)
    noisy = _add_noise(game, shape, learnt, rounds, step_hazard)
    if game.languages[teacher].crisp and not noisy:
        for cell in range(shape.objects * shape.chunks):
            learnt[cell] += where(counts[cell] > 0.0, rounds, 0.0)
        return
    # A row with one signal or none needs no random numbers. The others are listed, to spare a branch on each.
    mixed = 0
    for row in range(shape.objects):
        signals, clean = 0, rounds - game.garbled[row]
        for cell in range(row * shape.chunks, (row + 1) * shape.chunks):
            signals += count(counts[cell] > 0.0)
        for cell in range(row * shape.chunks, (row + 1) * shape.chunks):
            learnt[cell] += where(counts[cell] > 0.0, clean * (signals == 1), 0.0)
        game.mixed_rows[mixed] = row
        mixed += signals > 1
    for listed in range(mixed):
        row = game.mixed_rows[listed]
        taught, target = counts + row * shape.chunks, learnt + row * shape.chunks
        if settings.sampling_bernoulli:
            _try_cells(run, shape.chunks, taught, by_row[row], target, rounds)
        else:
            _draw_signals(run, shape.chunks, taught, target, rounds - game.garbled[row])
    if noisy:
        clear(game.garbled, shape.objects)


@inlined
def _add_noise(game: Game, shape: Shape, learnt: Span, rounds: int, step_hazard: float) -> bool:
    """Adds the stray signals of so many rounds. Tells whether any took the place of a draw from the teacher."""
    settings, run = game.settings[0], game.runs[0]
    steps = rounds * settings.steps_per_round
    step = first = quiet_steps(run, steps, step_hazard)
    while step < steps:
        row = step % shape.objects
        if settings.sampling_bernoulli:
            signal = step // shape.objects % settings.signals
        else:
            signal = below(run, settings.signals)
            game.garbled[row] += 1
        learnt[row * shape.chunks + (signal >> 3)] += where(lane_at(learnt, signal & 7), 1.0, 0.0)
        step += 1 + quiet_steps(run, steps - step - 1, step_hazard)
    return bool(settings.sampling_multinomial & (first < steps))


@inlined
def _try_cells(run: Record, chunks: int, taught: Span, factor: float, target: Span, rounds: int) -> None:
    """Hromada's loop: each cell gains 1 with the teacher's probability there."""
    for chunk in range(chunks):
        probabilities, gained, key = taught[chunk] * factor, target[chunk], take(run, rounds * WIDTH)
        for turn in range(rounds):
            gained += where(uniforms(key + turn * WIDTH * GOLDEN) < probabilities, 1.0, 0.0)
        target[chunk] = gained


@inlined
def _draw_signals(run: Record, chunks: int, taught: Span, target: Span, rounds: int) -> None:
    """Nowak's sampling: each round, the one signal whose stretch of the row a random point falls in."""
    whole, before, key = 0.0, 0.0, take(run, rounds)
    for chunk in range(chunks):
        whole += last(running_sums(taught[chunk]))
    for chunk in range(chunks):
        ends, gained = running_sums(taught[chunk]) + before, target[chunk]
        starts = shifted(ends, before)
        for turn in range(rounds):
            point = uniform(key, turn) * whole
            gained += where((starts <= point) & (ends > point), 1.0, 0.0)
        target[chunk], before = gained, last(ends)
