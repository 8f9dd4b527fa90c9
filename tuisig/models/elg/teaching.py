"""A lesson: the student draws teachers, inherits genes, and samples a new matrix from them."""

from tuisig.core.arrays import Record
from tuisig.core.compiling import inlined
from tuisig.models.elg import pool
from tuisig.models.elg.chance import compiled_hazard_of, next_uniform
from tuisig.models.elg.layout import Game, Shape, matrix
from tuisig.models.elg.parameters import GENE_RANGES
from tuisig.models.elg.sampling import sample, sample_mixed_rows
from tuisig.models.elg.selection import draw_teacher
from tuisig.models.elg.sizes import MOST_WAITING_ROWS

K_LEARN, TEACHERS, P_MUTATION = (GENE_RANGES[gene] for gene in ("k_learn", "teachers", "p_mutation"))


@inlined
def teach(game: Game, shape: Shape, student: int, successor: Record) -> None:
    """Makes `successor` what the student will be. The population stays as it is."""
    settings, run = game.settings[0], game.runs[0]
    teachers, others = _draw_teachers(game, shape, student, successor)
    run.teacher_count = teachers
    run.ostensions += successor.k_learn * successor.teachers * settings.ostensions_per_round
    rounds = 1 if settings.retain_last else successor.k_learn
    if successor.k_learn == 0:
        successor.language = game.agents[student].language
    elif others or not try_copying(game, successor.language, rounds * teachers, successor.hazard):
        slot = pool.empty_slot(game, shape)
        learnt = matrix(game, shape, slot)[0]
        game.sources[0] = successor.language
        listed = 0
        for source in range(others + 1):
            speakers = teachers - others if source == 0 else 1
            listed = sample(game, shape, game.sources[source], learnt, rounds * speakers, successor.hazard, listed)
            if source == others or listed > MOST_WAITING_ROWS:
                sample_mixed_rows(game, shape, learnt, listed)
                listed = 0
        successor.language = pool.admit(game, shape, slot, rounds * teachers)
    game.languages[successor.language].speakers += 1


@inlined
def _draw_teachers(game: Game, shape: Shape, student: int, successor: Record) -> tuple[int, int]:
    """Gives the successor the first teacher's language and genes, which say how many more to draw.

    Returns the number of teachers, and how many of them speak another language. Those languages are listed
    in `sources` from 1 on. The rest are sampled together with the first teacher.
    """
    settings = game.settings[0]
    teachers, drawn, others = 1, 0, 0
    while drawn < teachers:
        game.last_teachers[drawn] = draw_teacher(game, shape, student)
        teacher = game.agents[game.last_teachers[drawn]]
        if drawn == 0:
            inherit(successor, teacher)
            if settings.evolves:
                _mutate(settings, game.runs[0], successor)
            if successor.k_learn > 0 and not settings.retain_last:
                teachers = successor.teachers
        game.sources[others + 1] = teacher.language  # written in any case, to spare a branch
        others += teacher.language != successor.language
        drawn += 1
    return teachers, others


@inlined
def try_copying(game: Game, language: int, rounds: int, hazard: float) -> bool:
    """Whether sampling would give the very same matrix. If so, its ostensions use up their wait for noise."""
    run = game.runs[0]
    wait = rounds * game.settings[0].ostensions_per_round * hazard
    is_copied: bool = (game.languages[language].crisp_rounds == rounds) & (run.noise_wait >= wait)
    if is_copied:
        run.noise_wait -= wait
    return is_copied


@inlined
def inherit(heir: Record, agent: Record) -> None:
    heir.language, heir.k_learn, heir.teachers = agent.language, agent.k_learn, agent.teachers
    heir.p_mutation, heir.hazard = agent.p_mutation, agent.hazard


@inlined
def _mutate(settings: Record, run: Record, successor: Record) -> None:
    if settings.evolve_k_learn:
        successor.k_learn = min(max(successor.k_learn + _mutation(settings, run), K_LEARN[0]), K_LEARN[1])
    if settings.evolve_teachers:
        successor.teachers = min(max(successor.teachers + _mutation(settings, run), TEACHERS[0]), TEACHERS[1])
    direction = _mutation(settings, run) if settings.evolve_p_mutation else 0
    if direction:
        factor = 2.0 if direction > 0 else 0.5
        successor.p_mutation = min(max(successor.p_mutation * factor, P_MUTATION[0]), P_MUTATION[1])
        successor.hazard = compiled_hazard_of(successor.p_mutation)


@inlined
def _mutation(settings: Record, run: Record) -> int:
    """1 or -1 with half the rate each, and otherwise 0."""
    roll = next_uniform(run)
    direction = -1 if roll < settings.evolve_rate / 2 else 1
    return direction if roll < settings.evolve_rate else 0
